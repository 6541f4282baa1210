import type { Store } from '../../../host/types.ts';
import { cached } from '../../../model/memo.ts';
import type { Tool } from '../../../model/tool.ts';
import { toolsDigest } from '../definition.ts';
import { classify } from './classify.ts';
import type { ResolvedRouter } from './resolve.ts';

const MESSAGES = [{ role: 'user', content: 'Hello' }] as const;

/** What tools add to a request, by the provider's own count. Undefined: the provider gave no count. */
export function tokenCounter(
  router: ResolvedRouter,
  store: Store,
): (tools: readonly Tool[]) => Promise<number | undefined> {
  const load = async (key: string, tools: readonly Tool[]): Promise<number | undefined> => {
    const known = await store.get(key);
    if (typeof known === 'number' || known === null) return known ?? undefined;
    try {
      const model = await router.connect();
      const tokens = await model.count?.({ system: '', messages: MESSAGES, tools, steps: [] });
      await store.set(key, tokens ?? null);
      return tokens;
    } catch (error) {
      // A gateway that lacks the endpoint is not asked again. One that is only down is.
      const { kind } = classify(error, tools, router);
      if (kind === 'other' || kind === 'rejected') await store.set(key, null);
      return undefined;
    }
  };
  const counts = new Map<string, Promise<number | undefined>>();
  const count = (tools: readonly Tool[]): Promise<number | undefined> => {
    const key = `counts/${router.identity()}/${toolsDigest(tools)}`;
    return cached(counts, key, () => load(key, tools));
  };
  return async (tools) => {
    const bare = await count([]);
    const whole = bare === undefined ? undefined : await count(tools);
    return bare === undefined || whole === undefined || !(whole > bare) ? undefined : whole - bare;
  };
}
