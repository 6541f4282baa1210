import { posix } from 'node:path';
import type { Revision } from '../host/revision/types.ts';
import type { ToolsetSide } from '../model/evidence.ts';
import type { RouterSpec } from '../model/router-spec.ts';
import { hash } from '../model/text/hash.ts';
import type { AgentFiles } from './routers/remote/endpoint.ts';

const COMMAND = 'command:';
const DATA_FILE = /\.(?:jsonc?|ya?ml|snap)$/i;

/** A side, and the files that it was read from. */
export interface Checkout {
  side: ToolsetSide;
  revision?: Revision;
}

/** Where a `command:` router runs. Any file there may be part of the agent, so a cached pick holds only while all do. */
export function agentIn(checkout: Checkout): AgentFiles | undefined {
  const { revision } = checkout;
  return (
    revision?.folder && {
      folder: revision.folder.bind(revision),
      version: () => digest(checkout, () => true),
    }
  );
}

/** Whether the sides differ in a file or folder that a router's command names. */
export function editsAgent({ use }: RouterSpec, base: Checkout, head: Checkout): boolean {
  if (!use.startsWith(COMMAND) || !base.revision || !head.revision) return false;
  const words = use
    .slice(COMMAND.length)
    .split(/[\s"'=;&|]+/)
    .filter(Boolean);
  const paths = words.map((word) => posix.normalize(word).replace(/\/$/, ''));
  const named = (file: string): boolean => paths.some((path) => file === path || file.startsWith(`${path}/`));
  return digest(base, named) !== digest(head, named);
}

/** It leaves out the files whose content reaches the agent in the request. */
function digest({ side, revision }: Checkout, counts: (file: string) => boolean): string {
  const inRequest = new Set([
    ...side.cases.map(({ file }) => file),
    ...side.tools.map(({ file }) => file).filter((file) => DATA_FILE.test(file)),
    side.system?.span?.file,
  ]);
  const files = [...(revision?.files ?? [])].filter(([file]) => counts(file) && !inRequest.has(file));
  return hash(files.map((entry) => entry.join(' ')).toSorted());
}
