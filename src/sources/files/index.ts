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

const SURE_MARKERS = [
  'nputSchema',
  'input_schema',
  'unctionDeclarations',
  'function_declarations',
  'toolSpec',
];
const MARKERS = [...SURE_MARKERS, 'parameters', '"function"', 'type: function'];
const SCHEMA_KEY = new RegExp(`(${SURE_MARKERS.join('|')})["”']\\s*:`);
const TEMPLATE = /(^|:)\s*\{[{%]/m;

export interface FileScope {
  include: (path: string) => boolean;
  /** Files that the user named one by one: each must be a tool file. */
  named: ReadonlySet<string>;
  /** Files that hold tools on the other side: each must parse. */
  expected: ReadonlySet<string>;
}

function isNamedForTools(path: string): boolean {
  const { dir, name } = posix.parse(path);
  return /(^|[^a-z])(tools|functions)([^a-z]|$)/i.test(name) || /^tools$/i.test(posix.basename(dir));
}

function holdsTools(document: Document, likely: boolean): boolean {
  const { entries } = entriesOf(document.value);
  return entries.some(isSurelyTool) || (likely && entries.length > 0 && entries.every(isBareTool));
}

/** Templates and test runners' snapshots have our extensions too, and fail to parse for good reason. */
function wasMeantForTools(document: Document, text: string): boolean {
  if (TEMPLATE.test(text)) return false;
  return holdsTools(document, false) || (syntaxOf(document.file, text) === 'json' && SCHEMA_KEY.test(text));
}

async function readFile(revision: Revision, path: string, scope: FileScope): Promise<ToolList | undefined> {
  const named = scope.named.has(path);
  const expected = named || scope.expected.has(path);
  const likely = expected || isNamedForTools(path);
  const text = await revision.read(path).catch(async (error: unknown) => {
    if (likely || (await revision.search(SURE_MARKERS, DATA_EXTENSIONS)).includes(path)) throw error;
    return '';
  });
  const document = parseDocument(path, text);
  if (document.fault) {
    if (expected || wasMeantForTools(document, text)) throw document.fault;
    return undefined;
  }
  if (expected && !text.trim()) {
    throw new InputError('This tool file is empty.', 'Restore its tools, or delete it.', {
      file: path,
      line: 1,
    });
  }
  if (holdsTools(document, likely) || (named && entriesOf(document.value).listed)) return toolsIn(document);
  if (!named) return undefined;
  throw new InputError(
    'No tool was found in this file.',
    'It should hold a list of tools, each with a `name`, a `description` and a schema.',
    { file: path, line: 1 },
  );
}

/** Tools in JSON, JSONC and YAML files, found by their content. */
export async function readToolFiles(revision: Revision, scope: FileScope): Promise<Found> {
  const marked = new Set(await revision.search(MARKERS, DATA_EXTENSIONS));
  const isCandidate = (path: string): boolean =>
    hasExtension(path, DATA_EXTENSIONS) &&
    (marked.has(path) || scope.expected.has(path) || isNamedForTools(path)) &&
    scope.include(path);
  const paths = [...revision.files.keys()]
    .filter((path) => scope.named.has(path) || isCandidate(path))
    .toSorted();
  const lists = await Promise.all(paths.map((path) => readFile(revision, path, scope)));
  return {
    tools: lists.flatMap((list) => list?.tools ?? []),
    instructions: lists.flatMap((list) => list?.instructions ?? []),
    agents: [],
    notices: [],
  };
}
