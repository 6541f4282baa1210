import { toolsMatching } from '../toolset/globs.ts';
import type { Evidence, Side } from './evidence.ts';
import type { ToolsetReview } from './types.ts';

function profileChanges({ base, head, renamed }: Evidence): ToolsetReview['profiles'] {
  const offered = ({ tools, settings }: Side, profile: string): string[] => {
    const globs = new Map(Object.entries(settings.profiles)).get(profile) ?? [];
    return toolsMatching(tools, globs).map(({ name }) => name);
  };
  return [...new Set([base, head].flatMap(({ settings }) => Object.keys(settings.profiles)))]
    .map((profile) => {
      const before = offered(base, profile);
      const after = offered(head, profile);
      const current = (name: string): string => renamed.get(name) ?? name;
      return {
        profile,
        gained: after.filter((name) => !before.some((old) => current(old) === name)),
        lost: before.filter((name) => !after.includes(current(name))),
      };
    })
    .filter(({ gained, lost }) => gained.length + lost.length > 0);
}

function responseChanges({ base, head }: Evidence): ToolsetReview['responses'] {
  const size = ({ contract }: Side, file: string): number =>
    contract.responses.find((each) => each.file === file)?.tokens ?? 0;
  const tools = new Map(
    [...base.contract.responses, ...head.contract.responses].map(({ file, tool }) => [file, tool]),
  );
  return [...tools]
    .map(([file, tool]) => ({ tool, file, base: size(base, file), head: size(head, file) }))
    .filter((sizes) => sizes.base !== sizes.head);
}

/** The part of the evidence that a reader of the review gets. */
export function summarize(evidence: Evidence): ToolsetReview {
  const { head, changes, prompts, routing, overlaps, tokens } = evidence;
  return {
    name: head.name,
    failOn: head.settings.failOn,
    tools: head.tools.map(({ name, description, file, line }) => ({ name, description, file, line })),
    cases: head.cases.length,
    changes,
    prompts,
    profiles: profileChanges(evidence),
    routing,
    overlaps: overlaps.filter(({ flagged, state }) => flagged || state === 'resolved'),
    tokens,
    responses: responseChanges(evidence),
  };
}
