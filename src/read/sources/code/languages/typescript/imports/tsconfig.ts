import { posix } from 'node:path';
import type { Project } from '../../../project.ts';
import { mapped, objectOf, settingsIn, targets } from './settings.ts';
import { inWorkspace } from './workspace.ts';

/** Stands for the folder of the config that is used, also in one that it extends. */
const CONFIG_DIR = /^\$\{configDir\}/;

/** The config file that `extends` or `references` names: by its path, its folder, or a workspace package. */
function namedConfig(name: string, from: string, project: Project): string[] {
  const paths = [
    posix.join(posix.dirname(from), name),
    ...(name.startsWith('.') ? [] : inWorkspace(name, from, project)),
  ];
  return paths
    .flatMap((path) => [path, `${path}.json`, posix.join(path, 'tsconfig.json')])
    .filter((path) => path.endsWith('.json') && project.files.has(path))
    .slice(0, 1);
}

/** A config and all that it extends. An option is taken from the first of them that has it. */
function lineage(path: string, project: Project, seen: Set<string> = new Set()): string[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const parents = targets(settingsIn(path, project)['extends']).flatMap((name) =>
    namedConfig(name, path, project),
  );
  return [path, ...parents.toReversed().flatMap((parent) => lineage(parent, project, seen))];
}

function aliasedBy(config: string, specifier: string, project: Project): string[] {
  const configs = lineage(config, project).map((path) => {
    const { baseUrl, paths } = objectOf(settingsIn(path, project)['compilerOptions']);
    return { folder: posix.dirname(path), baseUrl: targets(baseUrl)[0], paths };
  });
  const inFolder = (folder: string, path: string): string =>
    posix.join(CONFIG_DIR.test(path) ? posix.dirname(config) : folder, path.replace(CONFIG_DIR, '.'));
  const [base] = configs.flatMap(({ folder, baseUrl }) =>
    baseUrl === undefined ? [] : inFolder(folder, baseUrl),
  );
  return [
    ...configs.flatMap(({ folder, paths }) =>
      mapped(specifier, paths).map((path) => inFolder(base ?? folder, path)),
    ),
    ...(base === undefined ? [] : [posix.join(base, specifier)]),
  ];
}

/** Where `paths` and `baseUrl` lead. Which config includes the file is not worked out: the nearest is tried first. */
export function aliased(specifier: string, from: string, project: Project): string[] {
  const above = ['tsconfig.json', 'jsconfig.json'].flatMap((name) => project.filesAbove(from, name));
  const configs = new Set(above);
  for (const config of configs) {
    for (const name of targets(settingsIn(config, project)['references']))
      for (const referenced of namedConfig(name, config, project)) configs.add(referenced);
  }
  return [...configs].flatMap((config) => aliasedBy(config, specifier, project));
}
