import { posix } from 'node:path';
import type { Revision } from '../../../../host/revision/types.ts';
import { InputError } from '../../../../model/errors.ts';
import { pathKind } from '../../path-kind.ts';
import type { Manifest } from './types.ts';

export const NAMES_MCP: RegExp = /mcp|modelcontextprotocol/i;

const PLAIN_WORD = /^[\w@.][\w@./-]*$/;
const STARTS_PUBLISHED_PACKAGE =
  /\b(?:spawn|exec|run|call|Popen|system)\w*\(\s*\[?\s*["'`](?:npx|bunx|pnpx|uvx|pipx|docker|(?:pnpm|yarn) dlx)\b/;
/** From the likeliest name of a server among several programs to the least likely. */
const SERVER_NAMES = [/stdio/i, /mcp[-_]?(server)?$/i, /(^|[-_/])server$/i, /mcp/i];

/** Whether a name or path means only itself to a shell, to YAML and to Markdown, and stays in the repository. */
export function isPlain(word: string): boolean {
  return PLAIN_WORD.test(word) && !word.split('/').includes('..');
}

/** Empty for a file that is missing or cannot be read: a proposal is advice, and never fails. */
export function textOf(revision: Revision, path: string): Promise<string> {
  return revision.read(path).catch((error: unknown) => {
    if (error instanceof InputError) return '';
    throw error;
  });
}

/** The folder and those above it, nearest first. */
export function foldersFrom(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersFrom(parent)];
}

export function inFolder(folder: string, command: string): string {
  return folder === '.' ? command : `cd ${folder} && ${command}`;
}

/** The package's own source files that hold one of the words. */
export async function sourcesWith(
  { revision, folder }: Manifest,
  words: readonly string[],
  extensions: readonly string[],
): Promise<string[]> {
  const prefix = folder === '.' ? '' : `${folder}/`;
  return (await revision.search(words, extensions)).filter(
    (path) => path.startsWith(prefix) && pathKind(path.slice(prefix.length)) === 'product',
  );
}

/** A launcher for a published package is the same server on both sides, and would pass for ever. */
export function startsPublishedPackage(source: string): boolean {
  return STARTS_PUBLISHED_PACKAGE.test(source);
}

/** The only program, or else the one whose name says that it is the server. */
export function likeliestServer(names: readonly string[]): string | undefined {
  if (names.length === 1) return names[0];
  const shortestFirst = names.toSorted((a, b) => a.length - b.length);
  return SERVER_NAMES.map((pattern) => shortestFirst.find((name) => pattern.test(name))).find(Boolean);
}
