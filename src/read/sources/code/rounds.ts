import type { Definitions } from '../types.ts';
import { functionsToFollow } from './callers.ts';
import { collect } from './collect.ts';
import { declarations } from './definitions/declarations.ts';
import { readOccurrences } from './definitions/occurrences.ts';
import { withDigests } from './digests/index.ts';
import { Run } from './evaluator/run.ts';
import { explore, isMarked } from './explore.ts';
import { languageOf } from './languages/index.ts';
import type { Language } from './languages/types.ts';
import { CODE_LIMITS } from './limits.ts';
import { Project } from './project.ts';
import { fact, MATCHES, type Fact } from './reuse/facts.ts';
import type { RecordedRevision } from './reuse/recorded.ts';
import { serving } from './serving/index.ts';
import { written } from './tree.ts';

type Include = (path: string) => boolean;

/** It is stored in the cache as it is, so it holds plain data only. */
export interface Evaluation {
  found: Definitions;
  /** The files that were not read in full, each with the reason. */
  passedOver: Map<string, string>;
}

const MARKED = fact('marked', isMarked);

/** Evaluates again and again, until no file is missing and no caller is left that could fill a gap. */
export async function readCandidates(
  revision: RecordedRevision,
  candidates: string[],
  include: Include,
): Promise<Evaluation> {
  const project = new Project(revision);
  for (const path of candidates) project.request(path);
  await project.fetch();

  const roots = new Map<string, Language>();
  const followed = new Set<string>();
  await addRoots(roots, candidates, project, MARKED);
  for (let round = 1, steps = 0, callers = 0; ; round++) {
    const run = new Run(project, new Set(roots.keys()));
    const skipped = explore(run, roots, wordPattern(followed));
    const declared = declarations(readOccurrences(run)).filter(
      ({ tool, occurrences }) =>
        include(tool.file) || occurrences.some(({ candidate }) => include(candidate.at.file.path)),
    );
    // Reading agents and instructions may ask for files too.
    collect(run, declared, revision, include);
    steps += run.steps;
    let isSettled = !(await project.fetch());
    if (isSettled && callers < CODE_LIMITS.callers) {
      for (const name of functionsToFollow(run, declared, callers++ === 0)) followed.add(name);
      const pattern = wordPattern(followed);
      const rootsBefore = roots.size;
      await addRoots(roots, candidates, project, MATCHES, pattern.source);
      isSettled = roots.size === rootsBefore && !skipped.some((at) => pattern.test(written(at)));
    }
    if (!isSettled && round < CODE_LIMITS.rounds && steps < CODE_LIMITS.steps) continue;
    const found = collect(
      run,
      declared,
      revision,
      include,
      await serving(declared, { run, include, revision }),
    );
    const passedOver = new Map([...project.passedOver, ...run.passedOver]);
    found.notices.unshift(...passedOver.values());
    if (!isSettled)
      found.notices.push(
        'Some imports were not followed: the code is too large, or they are nested too deeply.',
      );
    const traced = await withDigests({ run, declared, found, candidates, include });
    const dependsOn = [...project.asked];
    return { found: { ...traced, dependsOn }, passedOver };
  }
}

/** Matches any of the names as a whole word, and nothing if there are none. */
function wordPattern(names: Set<string>): RegExp {
  return new RegExp(names.size > 0 ? `\\b(?:${[...names].join('|')})\\b` : '^(?!)');
}

/** Makes a root of each candidate that `matches`, and reads what it imports. */
async function addRoots(
  roots: Map<string, Language>,
  candidates: string[],
  project: Project,
  matches: Fact<boolean>,
  about?: string,
): Promise<void> {
  const added: string[] = [];
  for (const path of candidates.filter((one) => !roots.has(one))) {
    const language = languageOf(path);
    if (!language || !project.learn(matches, path, language, about)) continue;
    await project.loadParser(language);
    roots.set(path, language);
    added.push(path);
    for (const name of language.versionFiles ?? [])
      for (const manifest of project.filesAbove(path, name).slice(0, 1)) project.want(manifest);
  }
  await project.fetch(added);
}
