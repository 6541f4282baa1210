import type { Revision } from '../../../host/revision/types.ts';
import type { Definitions } from '../types.ts';

/** A result, with all that it was worked out from. */
export interface Evaluation {
  found: Definitions;
  /** The files that were not read in full, each with the reason. */
  passedOver: Map<string, string>;
  files: Revision['files'];
  candidates: string[];
  read: string[];
  included: Map<string, boolean>;
}

const KEPT = 8;
const recent: Evaluation[] = [];

/** Files whose coming or going can change where an import leads, or which package a tool is in. */
const STRUCTURAL = /\.([cm]?[jt]sx?|py|go|mod|json|toml|lock|txt|md)$/;

function hasSameLayout(a: Revision['files'], b: Revision['files']): boolean {
  return [...a.keys()].every((path) => b.has(path) || !STRUCTURAL.test(path));
}

/** The result for another revision, if this one differs in nothing that went into it. That is most pull requests. */
export function recall(
  { files }: Revision,
  candidates: string[],
  include: (path: string) => boolean,
): Evaluation | undefined {
  return recent.find(
    (known) =>
      known.candidates.join('\0') === candidates.join('\0') &&
      known.read.every((path) => known.files.get(path) === files.get(path)) &&
      [...known.included].every(([path, answer]) => include(path) === answer) &&
      hasSameLayout(known.files, files) &&
      hasSameLayout(files, known.files),
  );
}

export function remember(outcome: Evaluation): Evaluation {
  recent.unshift(outcome);
  recent.splice(KEPT);
  return outcome;
}
