import { posix } from 'node:path';
import type { Revision } from '../../host/revision/types.ts';
import { PACKAGE_MANIFESTS } from './packages.ts';

const SITE_GENERATORS = ['docusaurus', 'astro', 'next', 'nuxt', 'svelte', 'vocs', 'rspress', 'eleventy'];
const SCRIPT_EXTENSIONS = ['js', 'mjs', 'cjs', 'ts', 'mts'];
/** Files that make their folder a web site. */
const SITE_FILES = [
  ...[...SITE_GENERATORS.map((name) => `${name}.config`), '.vitepress/config', 'gatsby-config'].flatMap(
    (stem) => SCRIPT_EXTENSIONS.map((extension) => `${stem}.${extension}`),
  ),
  'mkdocs.yml',
  'conf.py',
  'source/conf.py',
  'hugo.toml',
  'hugo.yaml',
  '_config.yml',
  'docs.json',
  'mint.json',
];
/** Folders whose children are the packages of a monorepo. */
const WORKSPACES = /(?:^|\/)(?:packages|apps|servers|services|libs|modules|plugins|crates)$/;
/** Where a Go module keeps its own packages. */
const GO_SOURCE = /(?:^|\/)(?:cmd|internal|pkg)\//;
const DOCS = /^docs?$/i;

/** Whether a folder with a name like `docs` or `build` is a package of the program. `path` is a file below it. */
export function isProgramFolder(folder: string, path: string, files: Revision['files']): boolean {
  const has = (name: string): boolean => files.has(posix.join(folder, name));
  if (SITE_FILES.some(has)) return false;
  if (path.endsWith('.py') && (has('__init__.py') || has('../__init__.py'))) return true;
  if (path.endsWith('.go') && GO_SOURCE.test(folder)) return true;
  // Build output often holds a copy of the manifest, and a web site has its own.
  const mayBePackage = DOCS.test(posix.basename(folder)) || WORKSPACES.test(posix.dirname(folder));
  return mayBePackage && PACKAGE_MANIFESTS.some(has);
}
