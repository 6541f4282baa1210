import type { RouterSpec } from '../../model/router-spec.ts';
import { canonical } from '../../model/text/hash.ts';

/** For each of the head's routers, the different one that the base runs on, if the pull request changes it. */
export function replacedRouters(
  base: readonly RouterSpec[],
  head: readonly RouterSpec[],
): Map<RouterSpec, RouterSpec> {
  const behaviour = ({
    apiKey: _key,
    apiKeyEnv: _variable,
    timeoutMs: _timeout,
    ...spec
  }: RouterSpec): string => canonical(spec);
  const missingFrom =
    (others: readonly RouterSpec[]) =>
    (spec: RouterSpec): boolean =>
      !others.some((other) => behaviour(other) === behaviour(spec));
  // `auto` was never the model in production: naming one for the first time changes nothing for users.
  const dropped = base.filter(missingFrom(head)).filter(({ use }) => use !== 'auto');
  const added = head.filter(missingFrom(base));
  const replaced = new Map<RouterSpec, RouterSpec>();
  for (const sameModelOnly of [true, false]) {
    for (const spec of added.filter((one) => !replaced.has(one))) {
      const index = dropped.findIndex(({ use }) => !sameModelOnly || use === spec.use);
      for (const old of index < 0 ? [] : dropped.splice(index, 1)) replaced.set(spec, old);
    }
  }
  return replaced;
}
