import { posix } from 'node:path';
import type { Project } from '../../project.ts';
import { aliased } from './imports/tsconfig.ts';
import { inImportMap, inWorkspace } from './imports/workspace.ts';

export const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
export const TEXT_IMPORT: RegExp = /\?raw$/;

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  const plain = specifier.replace(TEXT_IMPORT, '');
  const guesses = plain.startsWith('.')
    ? [posix.join(posix.dirname(from), plain)]
    : [aliased, inImportMap, inWorkspace].flatMap((guess) => guess(plain, from, project));
  const file = [...new Set(guesses)].flatMap(spellings).find((path) => project.files.has(path));
  return file === undefined ? undefined : [file];
}

const IMPORTABLE_EXTENSION = /\.([cm]?[jt]sx?|jsonc?|ya?ml|toml|md|txt|prompt)$/;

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

const IMPORT_SPECIFIER = /(?:from |import[ (]|require\()['"]([^'"\n]+)/g;
const EXPORTS_ANY_NAME = /export \*|module\.exports|export =/;

export function specifiersIn(text: string): string[] {
  return Array.from(text.matchAll(IMPORT_SPECIFIER), ([, specifier = '']) => specifier);
}

export function mayExport(text: string, name: string): boolean {
  return name === 'default' || text.includes(name) || EXPORTS_ANY_NAME.test(text);
}
