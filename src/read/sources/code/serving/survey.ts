// Most files are only looked over, so that an edit to one does not make a cached reading stale.

import { posix } from 'node:path';
import { fact, MATCHES, SPECIFIERS } from '../../reuse/facts.ts';
import { languageOf } from '../languages/index.ts';
import type { Language } from '../languages/types.ts';
import type { Project } from '../project.ts';
import { OFFERS_TOOLS } from './entries.ts';
import { codeOf, mentionsIn } from './mentions.ts';

interface Signs {
  offersTools: boolean;
  /** It finds code without naming it. */
  discovers: boolean;
  /** The words that may be the names of modules that it loads. */
  moduleWords: string[];
}

export interface Survey extends Signs {
  language: Language;
  specifiers: string[];
}

const IMPORT_LINE = /^[ \t]*(?:import|from|export \*|\} from) .*|\b(?:require|import|import_module)\(.*/gm;

const SIGNS = fact('signs of serving', (text, language): Signs => {
  const file = { path: `file${language.extensions[0]}`, text, language };
  const pattern = language.links?.discovery;
  const found = pattern ? [...text.matchAll(new RegExp(pattern, 'g'))] : [];
  const discovers = found.some(({ 0: written, index }) => codeOf(file)[index] === written[0]);
  const strings = discovers ? mentionsIn(file).names.map(({ value }) => value) : [];
  const words = [...(text.match(IMPORT_LINE) ?? []), ...strings].join(' ').match(/[\w-]+/g);
  return { offersTools: OFFERS_TOOLS.test(text), discovers, moduleWords: [...new Set(words)] };
});

export function isSource(path: string): boolean {
  const language = languageOf(path);
  return language?.links !== undefined && !language.typesOnlyFile?.test(path);
}

/** The source files that have been read so far. */
export function surveyFiles(project: Project): Map<string, Survey> {
  const surveys = new Map<string, Survey>();
  for (const path of [...project.asked].filter(isSource)) {
    const language = languageOf(path);
    const signs = language && !project.isUnreadable(path) && project.learn(SIGNS, path, language);
    if (signs)
      surveys.set(path, { ...signs, language, specifiers: project.learn(SPECIFIERS, path, language) ?? [] });
  }
  return surveys;
}

export function someFileMatches(
  files: Iterable<[string, Survey]>,
  pattern: string,
  project: Project,
): boolean {
  return [...files].some(([path, { language }]) => project.learn(MATCHES, path, language, pattern));
}

/** Reads these files too. Says whether any was new. */
export async function readAlso(paths: readonly string[], project: Project): Promise<boolean> {
  const fresh = paths.filter((path) => !project.asked.has(path));
  for (const path of fresh) project.request(path);
  await project.fetch(fresh);
  return fresh.length > 0;
}

/** Whether a manifest names a function of this module as a command, which imports the module and then calls that. */
export async function isCommandModule(path: string, project: Project): Promise<boolean> {
  const manifests = (languageOf(path)?.packageManifests ?? []).flatMap((name) =>
    project.filesAbove(path, name),
  );
  await readAlso(manifests, project);
  const { name, dir } = posix.parse(path);
  const module = name === '__init__' ? posix.basename(dir) : name;
  return manifests.some((manifest) => {
    const text = project.want(manifest);
    return typeof text === 'string' && text.includes(`${module}:`);
  });
}
