import { posix } from 'node:path';
import { groupBy } from '../../../../model/collections.ts';
import { InputError } from '../../../../model/errors.ts';
import { cached, once } from '../../../../model/memo.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import type { Run } from '../evaluator/run.ts';
import { languageOf } from '../languages/index.ts';
import { fact, type Fact } from '../reuse/facts.ts';
import type { Site } from '../tree.ts';
import { entryParts, OFFERS_TOOLS } from './entries.ts';
import { filesLeadingTo, stemOf } from './files.ts';
import { codeOf, mentionsIn } from './mentions.ts';
import { Names } from './names.ts';
import { outlineOf, partsAround, type Outline, type Part } from './outline.ts';
import { reachRules, sitesOf } from './places.ts';
import { reach } from './reach.ts';
import { factOf } from './texts.ts';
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
}

/** Exports that a host calls. */
const HOSTED_NAME = /^(%default|%exports\..*|main|handler|lambda_handler|GET|POST|ALL|fetch|app)$/;
const ADDS_TO_SERVER = /^(tool|add_tool|resource|prompt|custom_route)$/;

async function outlinesOf(
  paths: Iterable<string>,
  occurrences: readonly Occurrence[],
  { project }: Run,
): Promise<Map<string, Outline>> {
  const functions = new Set(
    occurrences.flatMap(({ candidate }) => candidate.frames.flatMap(({ node }) => node ?? [])),
  );
  const opened = groupBy(functions, ({ at }) => at.file.path);
  const outlines = new Map<string, Outline>();
  for (const path of paths) {
    const language = languageOf(path);
    if (!language?.links) continue;
    await project.loadParser(language);
    const { file, module } = project.parsed(path, language) ?? {};
    if (file && module && !(module instanceof InputError))
      outlines.set(path, outlineOf(file, module, opened.get(path) ?? []));
  }
  return outlines;
}

/** Whether the file finds code without naming it, and does not only speak of that. */
function discovers(outline: Outline | undefined): boolean {
  const pattern = outline?.file.language.links?.discovery;
  if (!pattern) return false;
  const found = [...outline.file.text.matchAll(new RegExp(pattern, 'g'))];
  return found.some(({ 0: text, index }) => codeOf(outline.file)[index] === text[0]);
}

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

const MAY_DISCOVER = fact('may discover', (text, { links }) => links?.discovery?.test(text) ?? false);
const MAY_OFFER = fact('may offer', (text) => OFFERS_TOOLS.test(text));
const READS_MEMBER = fact(
  'reads member',
  (text, _, name) => /^\w+$/.test(name) && new RegExp(`\\.${name}\\b`).test(text),
);

/** `sources` are the files that may be a part of the program. */
export async function traceProgram(
  occurrences: readonly Occurrence[],
  sources: readonly string[],
  isProduct: (path: string) => boolean,
  run: Run,
): Promise<Trace> {
  const declaring = new Set(occurrences.flatMap(sitesOf).map(({ file }) => file.path));
  const matching = (test: Fact<boolean>): string[] =>
    sources.filter((path) => isProduct(path) && factOf(test, path, run.project));
  const suspects = matching(MAY_DISCOVER);
  const paths = filesLeadingTo([...declaring, ...suspects, ...matching(MAY_OFFER)], sources, run.project);
  const outlines = await outlinesOf(paths, occurrences, run);
  const loaders = suspects.filter((path) => discovers(outlines.get(path)));
  const names = new Names(outlines, run.project);
  const graph = new Graph(names, run.project);
  addNamedModules(graph, names, loaders, declaring);

  const elsewhere = sources.filter((path) => !paths.has(path));
  const membersRead = new Map<string, boolean>();
  const rules = {
    ...reachRules(occurrences, outlines, run),
    isReadElsewhere: (member: string): boolean =>
      cached(membersRead, member, () =>
        elsewhere.some((path) => factOf(READS_MEMBER, path, run.project, member)),
      ),
  };
  const entries = entryParts(graph, declaring, isProduct);
  const reached = reach(graph, entries, rules);
  const isHosted = (part: Part): boolean =>
    part.kind === 'module' || (part.parent?.kind === 'module' && isHostedExport(part, outlines));
  const running = once(() => reach(graph, [...entries].filter(isHosted), rules));
  const innermost = (site: Site): Part | undefined => {
    const outline = outlines.get(site.file.path);
    return outline && partsAround(outline, site).at(-1);
  };
  const isAmong = (live: ReadonlySet<Part>, occurrence: Occurrence): boolean =>
    sitesOf(occurrence)
      .map(innermost)
      .every((part) => !part || live.has(part));
  const parents = new Set([...run.collector.mounts.values()].flat().map(({ parent }) => parent));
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
      const isLoose = server?.kind === 'unknown' && server.args && parents.size > 0 && !parents.has(server);
      const holder = isLoose ? innermost(server.at) : undefined;
      return holder?.kind === 'value' && !handedOn().has(holder);
    },
    opaque: [...loaders, ...[...paths].filter((path) => isProduct(path) && !outlines.has(path))],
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
