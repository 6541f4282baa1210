import type { Agent } from '../providers/remote/endpoint.ts';
import type { Side } from '../review/evidence.ts';
import type { Revision } from '../revision/types.ts';
import { hash } from '../text/hash.ts';

const DATA_FILE = /\.(?:jsonc?|ya?ml|snap)$/i;

/**
 * Where a `command:` router runs. Any file there may be part of the agent, so a cached pick holds only while
 * all are unchanged, apart from those whose content reaches the agent in the request.
 */
export function agentIn(revision: Revision | undefined, side: Side): Agent | undefined {
  if (!revision?.folder) return undefined;
  return {
    folder: revision.folder.bind(revision),
    version: () => {
      const inRequest = new Set([
        ...side.cases.map(({ file }) => file),
        ...side.tools.map(({ file }) => file).filter((file) => DATA_FILE.test(file)),
        side.system?.span?.file,
      ]);
      return hash(
        [...revision.files]
          .filter(([path]) => !inRequest.has(path))
          .map((file) => file.join(' '))
          .toSorted(),
      );
    },
  };
}
