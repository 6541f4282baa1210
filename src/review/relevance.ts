import { changedFiles } from '../host/revision/search.ts';
import type { ToolsetDiff } from '../model/change.ts';
import type { ToolsetSide } from '../model/evidence.ts';
import { canonical } from '../model/text/hash.ts';
import type { Revisions } from '../read/sides/load-tools.ts';
import type { ToolsetSides } from '../read/sides/load.ts';
import { editsAgent } from '../route/agent.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const USES_TOOLSHIFT = /^[\s-]*uses:\s*["']?\S*\btoolshift\b/im;

/** All that decides a pick, apart from the definitions and prompts. */
function routingInputs({ cases, settings }: ToolsetSide): string {
  const { routers, embeddingModel, profiles, lookups, context, exposure } = settings;
  const requests = cases
    .map(({ id, expect, args, forbid, blocking }) => canonical([id, expect, args, forbid, blocking]))
    .toSorted();
  return canonical([requests, routers, embeddingModel, profiles, lookups, context, exposure]);
}

export function mayReroute(
  { base, head }: ToolsetSides,
  { changes, prompts }: ToolsetDiff,
  revisions: Revisions,
): boolean {
  const agentEdited = head.settings.routers.some((spec) =>
    editsAgent(spec, { side: base, revision: revisions.base }, { side: head, revision: revisions.head }),
  );
  return changes.length + prompts.length > 0 || agentEdited || routingInputs(base) !== routingInputs(head);
}

export function contractDiffers(base: ToolsetSide, head: ToolsetSide): boolean {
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
