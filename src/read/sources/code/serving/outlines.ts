import { groupBy } from '../../../../model/collections.ts';
import { InputError } from '../../../../model/errors.ts';
import { MATCHES } from '../../reuse/facts.ts';
import type { Occurrence } from '../definitions/occurrences.ts';
import { languageOf } from '../languages/index.ts';
import type { Project } from '../project.ts';
import { written, type Site } from '../tree.ts';
import { OFFERS_TOOLS } from './entries.ts';
import type { FilesOfInterest } from './files.ts';
import { encloses, outlineOf, type Outline } from './outline.ts';
import { sitesOf } from './places.ts';

function anyWord(names: ReadonlySet<string>): RegExp {
  return new RegExp(names.size > 0 ? `\\b(?:${[...names].join('|')})\\b` : '^(?!)');
}

/** Matches the top-level names that lead to a tool or a server, in the languages where no import shows their use. */
function leadingNames(outlines: Iterable<Outline>, sites: ReadonlyMap<string, Site[]>): RegExp {
  const parts = [...outlines]
    .filter(({ file }) => file.language.links?.ownName)
    .flatMap(({ top }) => top.children);
  let leading = parts.filter(
    (part) =>
      sites.get(part.file.path)?.some((site) => encloses(part, site)) || OFFERS_TOOLS.test(written(part)),
  );
  for (let names = new Set<string>(); ;) {
    const before = names.size;
    names = new Set([...names, ...leading.flatMap(({ name, receiver }) => [name, receiver ?? []].flat())]);
    const pattern = anyWord(names);
    if (names.size === before) return pattern;
    leading = parts.filter((part) => pattern.test(written(part)));
  }
}

/** `paths` are the files that matter. One that cannot be parsed has no outline. */
export async function outlinesOf(
  { certain, neighbours }: FilesOfInterest,
  occurrences: readonly Occurrence[],
  project: Project,
): Promise<{ outlines: Map<string, Outline>; paths: Set<string> }> {
  const frames = occurrences.flatMap(({ candidate }) => candidate.frames);
  const opened = groupBy(new Set(frames.flatMap(({ node }) => node ?? [])), ({ at }) => at.file.path);
  const sites = groupBy(occurrences.flatMap(sitesOf), ({ file }) => file.path);
  const outlines = new Map<string, Outline>();
  const paths = new Set<string>();
  for (let next = certain; next.length > 0;) {
    for (const path of next) {
      const language = languageOf(path);
      if (!language?.links) continue;
      paths.add(path);
      await project.loadParser(language);
      const { file, module } = project.parsed(path, language) ?? {};
      if (file && module && !(module instanceof InputError))
        outlines.set(path, outlineOf(file, module, opened.get(path) ?? []));
    }
    const { source } = leadingNames(neighbours.length > 0 ? outlines.values() : [], sites);
    next = neighbours.filter((path) => {
      const language = languageOf(path);
      return language && !paths.has(path) && project.learn(MATCHES, path, language, source);
    });
  }
  return { outlines, paths };
}
