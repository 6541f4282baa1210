import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import { isObject, type Json, type JsonObject } from '../../../../../model/json.ts';
import type { Project } from '../../project.ts';

export const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  const plain = specifier.replace(/\?raw$/, '');
  const guesses = plain.startsWith('.')
    ? [posix.join(posix.dirname(from), plain)]
    : [...aliased(plain, from, project), ...inWorkspace(plain, from, project)];
  const file = guesses.flatMap(spellings).find((path) => project.files.has(path));
  return file === undefined ? undefined : [file];
}

const IMPORTABLE_EXTENSION = /\.([cm]?[jt]sx?|json|md|txt)$/;

function spellings(path: string): string[] {
  const stem = path.replace(/\.[cm]?jsx?$|\/$/, '');
  const exact = IMPORTABLE_EXTENSION.test(path) ? [path] : [];
  return [
    ...exact,
    ...EXTENSIONS.map((end) => stem + end),
    ...EXTENSIONS.map((end) => posix.join(stem, `index${end}`)),
    `${path}.json`,
  ];
}

const settings = (): Map<string, JsonObject> => new Map();

function json(path: string, project: Project): JsonObject {
  const known = project.derived(settings);
  const text = known.has(path) ? undefined : project.text(path);
  if (text !== undefined) known.set(path, objectOf(parse(text)));
  return known.get(path) ?? {};
}

function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/** The strings in a target of `paths`, `exports` or `imports`, under any conditions. */
function targets(value: Json | undefined): string[] {
  return typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(targets)
      : [];
}

function mapped(specifier: string, map: Json | undefined, folder: string): string[] {
  return Object.entries(objectOf(map)).flatMap(([pattern, target]) => {
    const [prefix = '', suffix] = pattern.split('*');
    const matches =
      suffix === undefined
        ? specifier === pattern
        : specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const middle = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    return matches
      ? targets(target).map((path) =>
          posix.join(
            folder,
            path.replace('*', () => middle),
          ),
        )
      : [];
  });
}

function aliased(specifier: string, from: string, project: Project): string[] {
  const configs = new Set([
    ...project.filesAbove(from, 'tsconfig.json'),
    ...project.filesAbove(from, 'jsconfig.json'),
  ]);
  const guesses: string[] = [];
  for (const path of configs) {
    const config = json(path, project);
    const { baseUrl, paths } = objectOf(config['compilerOptions']);
    const base = posix.join(posix.dirname(path), typeof baseUrl === 'string' ? baseUrl : '.');
    guesses.push(...mapped(specifier, paths, base), ...(baseUrl ? [posix.join(base, specifier)] : []));
    for (const other of [...targets(config['extends']), ...targets(config['references'])]) {
      const related = posix.join(posix.dirname(path), other.endsWith('.json') ? other : `${other}.json`);
      if (project.files.has(related)) configs.add(related);
    }
  }
  const [manifest] = specifier.startsWith('#') ? project.filesAbove(from, 'package.json') : [];
  return manifest
    ? [
        ...guesses,
        ...mapped(specifier, json(manifest, project)['imports'], posix.dirname(manifest)).flatMap(withSource),
      ]
    : guesses;
}

/** The last build folder in a path, with a module format's folder below it. */
const BUILD_FOLDER = /(^|\/)(?:dist|build|lib|out)(?:\/(?:esm|cjs|src))?\/(?!.*\/(?:dist|build)\/)/;

/** A package points at its build, and git holds its source. */
function withSource(path: string): string[] {
  const source = path.replace(/\.d\.([cm]?)ts$/, '.$1js');

  return [source.replace(BUILD_FOLDER, '$1src/'), source.replace(BUILD_FOLDER, '$1'), source];
}

function manifests(project: Project): string[] {
  return [...project.files.keys()].filter(
    (path) => posix.basename(path) === 'package.json' && !path.includes('node_modules/'),
  );
}

const PACKAGE_AND_SUBPATH = /^((?:@[^/]+\/)?[^/]+)(.*)$/;
const LOCAL_VERSION = /^(workspace:|file:|link:|\*$)/;

function inWorkspace(specifier: string, from: string, project: Project): string[] {
  const [, name = '', rest = ''] = PACKAGE_AND_SUBPATH.exec(specifier) ?? [];
  const [own] = project.filesAbove(from, 'package.json');
  const version = own && objectOf(json(own, project)['dependencies'])[name];
  const isLocal = typeof version === 'string' && LOCAL_VERSION.test(version);
  const manifest = project
    .derived(manifests)
    .filter(
      (path) =>
        isLocal || path === own || (path.includes('/') && name.endsWith(posix.basename(posix.dirname(path)))),
    )
    .filter((path) => json(path, project)['name'] === name)[0];
  if (!manifest) return [];
  const { exports, main, module } = json(manifest, project);
  const folder = posix.dirname(manifest);
  const entries = rest
    ? []
    : [main, module, isObject(exports) && '.' in exports ? null : exports].flatMap(targets);
  const declared = [
    ...mapped(`.${rest}`, exports, folder),
    ...entries.map((path) => posix.join(folder, path)),
  ];
  return [...declared.flatMap(withSource), posix.join(folder, 'src', rest), posix.join(folder, rest)];
}

const IMPORT_SPECIFIER = /(?:from |import[ (]|require\()['"]([^'"\n]+)/g;
const EXPORTS_ANY_NAME = /export \*|module\.exports|export =/;

export function specifiersIn(text: string): string[] {
  return Array.from(text.matchAll(IMPORT_SPECIFIER), ([, specifier = '']) => specifier);
}

export function mayExport(text: string, name: string): boolean {
  return name === 'default' || text.includes(name) || EXPORTS_ANY_NAME.test(text);
}
