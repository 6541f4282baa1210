import type { Case } from '../../model/case.ts';
import { InputError } from '../../model/errors.ts';
import { listed } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { CaseFile } from './parse.ts';

/** A toolset that may take cases. */
export interface CandidateToolset {
  name: string;
  /** Its package's folder. */
  folder: string;
  /** Its tools on either side. */
  tools: ReadonlySet<string>;
  /** Those that it has on this side. */
  present: ReadonlySet<string>;
  files: ReadonlySet<string>;
  /** Its files were found by their names, not chosen by the user. */
  discovers: boolean;
  profiles: readonly string[];
}

const SAMPLE_FOLDER = /(^|\/)(examples?|samples|_*fixtures_*|testdata)\//i;

function knows(taker: CandidateToolset, { expect }: Case): boolean {
  return expect.some((name) => taker.tools.has(name));
}

/** Those that have the expected tool; among them the nearest to the file, then those that most of the file is about. */
function takersOf(routingCase: Case, votes: ReadonlyMap<CandidateToolset, number>): CandidateToolset[] {
  const nearness = ({ folder }: CandidateToolset): number =>
    routingCase.file.startsWith(`${folder}/`) ? folder.length : 0;
  const { expect } = routingCase;
  const criteria: ((taker: CandidateToolset) => number)[] = [
    ({ present }) => Number(expect.some((name) => present.has(name))),
    (taker) => Number(knows(taker, routingCase)),
    nearness,
    // A message for no tool concerns every toolset that the file is about.
    (taker) => Math.min(votes.get(taker) ?? 0, expect.length === 0 ? 1 : Infinity),
  ];
  return criteria.reduce(
    (takers, score) => {
      const best = Math.max(...takers.map(score));
      return takers.filter((taker) => score(taker) === best);
    },
    [...votes.keys()],
  );
}

function namedTaker(
  { toolset = '', file, line }: Case,
  takers: readonly CandidateToolset[],
): CandidateToolset {
  const names = takers.map(({ name }) => name);
  const taker = takers.find(({ name }) => name === toolset);
  if (taker) return taker;
  throw new InputError(
    `There is no toolset \`${toolset}\`.`,
    didYouMean(toolset, names, `Use ${listed(names, 'or')}.`),
    { file, line },
  );
}

function fitted(routingCase: Case, { tools, profiles }: CandidateToolset): Case {
  const { profile, file, line } = routingCase;
  if (profile !== undefined && !profiles.includes(profile)) {
    throw new InputError(
      `There is no profile \`${profile}\`.`,
      didYouMean(profile, profiles, 'Add it under `profiles:` in toolshift.yml.'),
      { file, line },
    );
  }
  const respelt = (name: string): string => {
    const alike = tools.has(name)
      ? []
      : [...tools].filter((tool) => tool.toLowerCase() === name.toLowerCase());
    return alike.length === 1 ? (alike[0] ?? name) : name;
  };
  return { ...routingCase, expect: routingCase.expect.map(respelt), forbid: routingCase.forbid.map(respelt) };
}

/** Each case of one file, with the name of a toolset that runs it. */
export function assignCases(
  { file, cases }: CaseFile,
  takers: readonly CandidateToolset[],
): [string, Case][] {
  const votes = new Map(
    takers
      .filter(({ files }) => files.has(file))
      .map((taker) => [taker, cases.filter((each) => knows(taker, each)).length]),
  );
  // The cases of an example whose tools were passed over are not this toolset's.
  const strangers = cases.filter(
    (each) => each.expect.length > 0 && !takers.some((taker) => knows(taker, each)),
  );
  const isExample =
    SAMPLE_FOLDER.test(file) &&
    [...votes].every(([{ discovers }, known]) => discovers && known <= strangers.length);
  if (isExample && strangers.length > 0) return [];
  return cases.flatMap((routingCase) => {
    const chosen =
      routingCase.toolset === undefined ? takersOf(routingCase, votes) : [namedTaker(routingCase, takers)];
    return chosen.map((taker): [string, Case] => [taker.name, fitted(routingCase, taker)]);
  });
}

/** Tells apart cases that make the same request. */
export function withDistinctIds(cases: readonly Case[]): Case[] {
  const seen = new Map<string, number>();
  return cases.map((routingCase) => {
    const count = (seen.get(routingCase.id) ?? 0) + 1;
    seen.set(routingCase.id, count);
    return count > 1 ? { ...routingCase, id: `${routingCase.id}-${count}` } : routingCase;
  });
}
