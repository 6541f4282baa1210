import { posix } from 'node:path';
import { languageOf } from '../languages/index.ts';
import type { Project } from '../project.ts';
import type { Fact } from '../reuse/facts.ts';

export function isSource(path: string): boolean {
  const language = languageOf(path);
  return language?.links !== undefined && !language.typesOnlyFile?.test(path);
}

/** The source files that have been read so far. */
export function sourcesRead(project: Project): string[] {
  return [...project.asked].filter(
    (path) => isSource(path) && project.request(path) && !project.isUnreadable(path),
  );
}

/** Most files lead to no tool. Taking only facts from them keeps an edit there from voiding the cached reading. */
export function factOf<T>(fact: Fact<T>, path: string, project: Project, about?: string): T | undefined {
  const language = languageOf(path);
  return language && project.learn(fact, path, language, about);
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
