import { posix } from 'node:path';
import { groupBy } from '../../../../model/collections.ts';
import { once } from '../../../../model/memo.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Run } from '../evaluator/run.ts';
import type { Site } from '../tree.ts';
import { entryParts } from './entries.ts';
import { filesOfInterest, stemOf } from './files.ts';
import { mentionsIn } from './mentions.ts';
import { Names } from './names.ts';
import { partsAround, type Outline, type Part } from './outline.ts';
import { outlinesOf } from './outlines.ts';
import { placeMade, reachRules, sitesOf } from './places.ts';
import { reach } from './reach.ts';
import { someFileMatches, surveyFiles } from './survey.ts';
import { Graph } from './uses.ts';

/** What following the names in a program shows. */
export interface Trace {
  /** Whether code that leads to a server or a model uses it. */
  isReached(occurrence: Occurrence): boolean;
  /** The same, without the functions that only a test or another program could call. */
  isRun: (occurrence: Occurrence) => boolean;
  /** Whether it is on a server that is made in a variable, and that nothing starts or mounts as it does others. */
  isOnIdleServer(occurrence: Occurrence): boolean;
  isInUse(site: Site): boolean;
  /** The files that the program starts from. */
  entries: string[];
  /** The files that find code without naming it, or that could not be parsed. */
  opaque: string[];
  importersOf(path: string): string[];
  /** The files whose code in use names the declaration at this site. */
  usersOf(site: Site): string[];
}

/** Exports that a host calls. */
const HOSTED_NAME = /^(%default|%exports\..*|main|handler|lambda_handler|GET|POST|ALL|fetch|app)$/;
const ADDS_TO_SERVER = /^(tool|add_tool|resource|prompt|custom_route)$/;

/** Where a file loads modules by names that it works out, each of its strings may be such a name. */
function addNamedModules(
  graph: Graph,
  names: Names,
  loaders: readonly string[],
  declaring: Set<string>,
): void {
  const byStem = groupBy(declaring, stemOf);
  for (const outline of loaders.flatMap((path) => names.outlines.get(path) ?? [])) {
    const stems = mentionsIn(outline.file).names.flatMap(({ value }) => [
      stemOf(value),
      posix.extname(value).slice(1),
    ]);
    const named = stems.flatMap((stem) => byStem.get(stem) ?? []);
    const parts = named.flatMap((path) => names.outlines.get(path)?.top.children ?? []);
    graph.usesOf(outline.top).parts.push(...parts.map((part) => ({ part })));
  }
}

/** Follows the names in the files that have been read so far. */
export async function traceProgram(
  occurrences: readonly Occurrence[],
  isProduct: (path: string) => boolean,
  run: Run,
): Promise<Trace> {
  const { project } = run;
  const declaring = new Set(occurrences.flatMap(sitesOf).map(({ file }) => file.path));
  const surveys = surveyFiles(project);
  const files = filesOfInterest(declaring, surveys, project);
  const { outlines, paths } = await outlinesOf(files, occurrences, project);
  const loaders = [...surveys]
    .filter(([path, { discovers }]) => discovers && isProduct(path))
    .map(([path]) => path);
  const names = new Names(outlines, project);
  const graph = new Graph(names, project);
  addNamedModules(graph, names, loaders, declaring);

  const others = [...surveys].filter(([path]) => !paths.has(path));
  const rules = {
    ...reachRules(occurrences, outlines, run),
    isReadElsewhere: (member: string): boolean =>
      someFileMatches(others, `\\.${member.replaceAll('$', '\\$')}\\b`, project),
  };
  const toolClasses = occurrences.flatMap(({ candidate: { value } }) =>
    value?.kind === 'dict' && value.type?.kind === 'class' ? [value.type.node] : [],
  );
  const entries = entryParts(graph, declaring, new Set(toolClasses), isProduct);
  const reached = reach(graph, entries, rules);
  const isHosted = (part: Part): boolean =>
    part.kind === 'module' || (part.parent?.kind === 'module' && isHostedExport(part, outlines));
  const running = once(() => reach(graph, [...entries].filter(isHosted), rules));
  const innermost = (site: Site): Part | undefined => {
    const outline = outlines.get(site.file.path);
    return outline && partsAround(outline, site).at(-1);
  };
  // Every file of tools is evaluated, so a registry is seen to hold even those of a file that is never loaded.
  const modulesOf = ({ name, descriptionSites }: Occurrence): (Part | undefined)[] =>
    [...name.pieces, ...descriptionSites].map(({ file }) =>
      declaring.has(file.path) ? outlines.get(file.path)?.top : undefined,
    );
  const isAmong = (live: ReadonlySet<Part>, occurrence: Occurrence): boolean =>
    [...sitesOf(occurrence).map(innermost), ...modulesOf(occurrence)].every(
      (part) => !part || live.has(part),
    );
  // A tool's server differs from its owner if that is mounted.
  const parents = new Set(
    occurrences
      .filter(({ server, candidate }) => candidate.owner && server !== candidate.owner)
      .map(({ server }) => server),
  );
  const handedOn = once(() => {
    const uses = [...reached].flatMap((part) => graph.usesOf(part).parts);
    return new Set(uses.filter(({ member }) => !ADDS_TO_SERVER.test(member ?? '')).map(({ part }) => part));
  });
  return {
    isReached: (occurrence) => isAmong(reached, occurrence),
    isRun: (occurrence) => isAmong(running(), occurrence),
    isInUse: (site) => reached.has(innermost(site) as Part),
    entries: [...new Set([...entries].map(({ file }) => file.path))],
    isOnIdleServer: ({ server }) => {
      const at = parents.size > 0 && !parents.has(server) ? placeMade(server) : undefined;
      const holder = at && innermost(at);
      return holder?.kind === 'value' && !handedOn().has(holder);
    },
    opaque: [...loaders, ...[...paths].filter((path) => isProduct(path) && !outlines.has(path))],
    usersOf: (site) => {
      const used = innermost(site);
      const users = [...reached].filter((user) => graph.usesOf(user).parts.some(({ part }) => part === used));
      return users.filter((user) => user !== used && isProduct(user.file.path)).map(({ file }) => file.path);
    },
    importersOf: (path) =>
      graph.parts
        .filter((part) => graph.usesOf(part).imports.some(({ file }) => file.path === path))
        .map(({ file }) => file.path),
  };
}

function isHostedExport({ name, file }: Part, outlines: ReadonlyMap<string, Outline>): boolean {
  const exports = [...(outlines.get(file.path)?.module.exports ?? [])];
  const names = [name, ...exports.filter(([, local]) => local === name).map(([exported]) => exported)];
  return names.some((one) => one === 'default' || HOSTED_NAME.test(one));
}
