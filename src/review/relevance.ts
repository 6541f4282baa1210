import type { ToolsetDiff } from '../diff/types.ts';
import { changedFiles } from '../revision/search.ts';
import { canonical } from '../text/hash.ts';
import type { Side } from './evidence.ts';
import type { Revisions } from './load-tools.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const USES_TOOLSHIFT = /^[\s-]*uses:\s*["']?\S*\btoolshift\b/im;

/** All that decides a pick, apart from the definitions and prompts. */
function routingInputs({ cases, settings }: Side): string {
  const { routers, embeddingModel, profiles, lookups, context, exposure } = settings;
  const requests = cases
    .map(({ id, expect, args, forbid }) => canonical([id, expect, args, forbid]))
    .toSorted();
  return canonical([requests, routers, embeddingModel, profiles, lookups, context, exposure]);
}

export function mayReroute(base: Side, head: Side, { changes, prompts }: ToolsetDiff): boolean {
  return changes.length + prompts.length > 0 || routingInputs(base) !== routingInputs(head);
}

/** Any file may be part of the user's own agent. */
export function routesByCommand({ settings }: Side): boolean {
  return settings.routers.some(({ use }) => use.startsWith('command:'));
}

export function contractDiffers(base: Side, head: Side): boolean {
  return canonical(base.contract) !== canonical(head.contract);
}

export async function addsWorkflow({ base, head }: Revisions): Promise<boolean> {
  for (const path of changedFiles(base, head).filter((changed) => WORKFLOW.test(changed))) {
    const [before = '', after = ''] = await Promise.all(
      [base, head].map((side) => side.read(path).catch(() => '')),
    );
    if (USES_TOOLSHIFT.test(after) && !USES_TOOLSHIFT.test(before)) return true;
  }
  return false;
}
