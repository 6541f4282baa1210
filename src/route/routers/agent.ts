import { posix } from 'node:path';
import type { Revision } from '../../host/revision/types.ts';
import type { ToolsetSide } from '../../model/evidence.ts';
import { commandOf, type RouterSpec } from '../../model/router-spec.ts';
import { hash } from '../../model/text/hash.ts';
import type { AgentFiles } from './remote/resolve.ts';

const DATA_FILE = /\.(?:jsonc?|ya?ml|snap)$/i;

/** A side, and the files that it was read from. */
export interface SideInRevision {
  side: ToolsetSide;
  revision?: Revision;
}

/** Where a `command:` router runs. Any file there may be part of the agent, so a cached pick holds only while all do. */
export function agentIn(checkout: SideInRevision): AgentFiles | undefined {
  const { revision } = checkout;
  return (
    revision?.folder && {
      folder: revision.folder.bind(revision),
      version: () => digest(checkout, () => true),
    }
  );
}

/** Whether the sides differ in a file or folder that a router's command names. */
export function editsAgent(spec: RouterSpec, base: SideInRevision, head: SideInRevision): boolean {
  const command = commandOf(spec);
  if (command === undefined || !base.revision || !head.revision) return false;
  const words = command.split(/[\s"'=;&|]+/).filter(Boolean);
  const paths = words.map((word) => posix.normalize(word).replace(/\/$/, ''));
  const named = (file: string): boolean => paths.some((path) => file === path || file.startsWith(`${path}/`));
  return digest(base, named) !== digest(head, named);
}

/** A hash of the files that count, less those whose content reaches the agent in the request anyway. */
function digest({ side, revision }: SideInRevision, counts: (file: string) => boolean): string {
  const inRequest = new Set([
    ...side.cases.map(({ file }) => file),
    ...side.tools.map(({ file }) => file).filter((file) => DATA_FILE.test(file)),
    side.system?.span?.file,
  ]);
  const files = [...(revision?.files ?? [])].filter(([file]) => counts(file) && !inRequest.has(file));
  return hash(files.map((entry) => entry.join(' ')).toSorted());
}
