import { posix } from 'node:path';
import { hasExtension } from '../../../host/revision/search.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { PACKAGE_MANIFESTS } from '../packages.ts';
import type { Definitions } from '../types.ts';
import { CODE_EXTENSIONS, LANGUAGES } from './languages/index.ts';
import { TEXT_EXTENSIONS } from './library/files.ts';

export type CodeDefinitions = Definitions & { dependsOn: readonly string[] };

/** A result, with all that it was worked out from. */
export interface Evaluation {
  found: CodeDefinitions;
  /** The files that were not read in full, each with the reason. */
  passedOver: Map<string, string>;
  files: Revision['files'];
  candidates: string[];

  /** What `include` answered for each path that it was asked about. */
  included: Map<string, boolean>;
}

const KEPT_EVALUATIONS = 8;
const recent: Evaluation[] = [];

/** Whether the file's coming or going can change where an import leads, or which package a tool is in. */
function affectsLayout(path: string): boolean {
  const name = posix.basename(path);
  return (
    hasExtension(path, [...CODE_EXTENSIONS, ...TEXT_EXTENSIONS]) ||
    PACKAGE_MANIFESTS.includes(name) ||
    LANGUAGES.some(
      ({ imports, versionFiles }) => imports.configFile?.test(path) || versionFiles?.includes(name),
    )
  );
}

function hasSameLayout(a: Revision['files'], b: Revision['files']): boolean {
  return [...a.keys()].every((path) => b.has(path) || !affectsLayout(path));
}

/** The result for another revision, if this one differs in nothing that went into it. That is most pull requests. */
export function reusableEvaluation(
  { files, linked }: Revision,
  candidates: string[],
  include: (path: string) => boolean,
): Evaluation | undefined {
  // An import's result does not record the links that it went through.
  if (linked) return undefined;
  return recent.find(
    (known) =>
      known.candidates.join('\0') === candidates.join('\0') &&
      known.found.dependsOn.every((path) => known.files.get(path) === files.get(path)) &&
      [...known.included].every(([path, answer]) => include(path) === answer) &&
      hasSameLayout(known.files, files) &&
      hasSameLayout(files, known.files),
  );
}

export function keepEvaluation(evaluation: Evaluation): Evaluation {
  recent.unshift(evaluation);
  recent.splice(KEPT_EVALUATIONS);
  return evaluation;
}
