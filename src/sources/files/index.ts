import { posix } from 'node:path';
import { parseDocument, syntaxOf } from '../../documents/parse.ts';
import type { Document } from '../../documents/types.ts';
import { InputError } from '../../errors.ts';
import { hasExtension } from '../../revision/search.ts';
import type { Revision } from '../../revision/types.ts';
import type { Found } from '../types.ts';
import { entriesOf, isBareTool, isSurelyTool } from './entries.ts';
import { toolsIn, type ToolList } from './shapes.ts';

export const DATA_EXTENSIONS = ['.json', '.jsonc', '.yaml', '.yml', '.snap'];

const MARKERS = [
  'nputSchema',
  'input_schema',
  'parameters',
  'unctionDeclarations',
  'function_declarations',
  'toolSpec',
  '"function"',
  'type: function',
];
const SCHEMA_KEY = /["“](inputSchema|input_schema|toolSpec|functionDeclarations)["”]\s*:/;

export interface FileScope {
  include: (path: string) => boolean;
  /** Files that the user named one by one: each must be a tool file. */
  named: ReadonlySet<string>;
  /** Files that hold tools on the other side, or that a glob of data files matches: each must parse. */
  expected: (path: string) => boolean;
}

function isNamedForTools(path: string): boolean {
  return (
    /(^|[^a-z])(tools?|functions)([^a-z]|$)/i.test(posix.basename(path)) ||
    /^tools$/i.test(posix.basename(posix.dirname(path)))
  );
}

function holdsTools(document: Document, likely: boolean): boolean {
  const { entries } = entriesOf(document.value);
  return entries.some(isSurelyTool) || (likely && entries.length > 0 && entries.every(isBareTool));
}

async function readFile(revision: Revision, path: string, scope: FileScope): Promise<ToolList | undefined> {
  const named = scope.named.has(path);
  const expected = named || scope.expected(path);
  const text = await revision.read(path).catch((error: unknown) => {
    if (expected || isNamedForTools(path)) throw error;
    return '';
  });
  const document = parseDocument(path, text);
  const found = holdsTools(document, expected || isNamedForTools(path));
  if (document.fault) {
    // Templates and test runners' snapshots have the same extensions, and are no concern of ours.
    const meant = found || (syntaxOf(path, text) === 'json' && SCHEMA_KEY.test(text));
    if (expected || (meant && !/\{\{|\{%/.test(text))) throw document.fault;
    return undefined;
  }
  if (found) return toolsIn(document);
  if (!named) return undefined;
  if (entriesOf(document.value).listed && text.trim()) return toolsIn(document);
  throw new InputError(
    'No tool was found in this file.',
    'It should hold a list of tools, each with a `name`, a `description` and a schema.',
    { file: path, line: 1 },
  );
}

/** Tools in JSON, JSONC and YAML files, found by their content. */
export async function readToolFiles(revision: Revision, scope: FileScope): Promise<Found> {
  const marked = new Set(await revision.search(MARKERS, DATA_EXTENSIONS));
  const paths = [...revision.files.keys()]
    .filter(
      (path) =>
        scope.named.has(path) ||
        (hasExtension(path, DATA_EXTENSIONS) &&
          (marked.has(path) || isNamedForTools(path) || scope.expected(path)) &&
          scope.include(path)),
    )
    .toSorted();
  const lists = await Promise.all(paths.map((path) => readFile(revision, path, scope)));
  return {
    tools: lists.flatMap((list) => list?.tools ?? []),
    instructions: lists.flatMap((list) => list?.instructions ?? []),
    agents: [],
    notices: [],
  };
}
