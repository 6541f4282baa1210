import { posix } from 'node:path';
import { hasExtension } from '../../../host/revision/search.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import { parseDocument } from '../../documents/parse.ts';
import type { Document } from '../../documents/types.ts';
import type { Definitions } from '../types.ts';
import { entriesOf, isBareTool, isNearlyTool, isSurelyTool } from './entries.ts';
import { toolsIn, type ToolList } from './tools.ts';

export const DATA_EXTENSIONS = ['.json', '.jsonc', '.yaml', '.yml', '.snap'];

const SURE_MARKERS = [
  'nputSchema',
  'input_schema',
  'unctionDeclarations',
  'function_declarations',
  'toolSpec',
];
const MARKERS = [...SURE_MARKERS, 'parameters', '"function"', 'type: function'];
const SCHEMA_KEY = new RegExp(`(${SURE_MARKERS.join('|')})["”']?\\s*:`);
const TEMPLATE = /^[\s-]*("?[\w.-]+"?:\s*)?\{[{%]/m;

export interface FileScope {
  include: (path: string) => boolean;
  /** Files that the user named one by one: each must be a tool file. */
  named: ReadonlySet<string>;
  /** Files that hold tools on the other side: each must parse. */
  expected: ReadonlySet<string>;
  /** Whether a glob that ends in a data extension takes the file in. */
  globbed?: (path: string) => boolean;
}

function isNamedForTools(path: string): boolean {
  return /(^|[^a-z])(tools|functions)([^a-z]|$)/i.test(posix.parse(path).name);
}

function isLikely(path: string, scope: FileScope): boolean {
  const inToolsFolder = /(^|\/)tools\/[^/]+$/i.test(path);
  return scope.expected.has(path) || isNamedForTools(path) || inToolsFolder || Boolean(scope.globbed?.(path));
}

function holdsTools(document: Document, likely: boolean): boolean {
  const { entries } = entriesOf(document.value);
  if (entries.some(isSurelyTool)) return true;
  return likely && entries.length > 0 && (entries.every(isBareTool) || entries.some(isNearlyTool));
}

/** Templates and test runners' snapshots have our extensions too, and fail to parse for good reason. */
function wasMeantForTools(document: Document, text: string): boolean {
  if (document.file.endsWith('.snap') && !/^\s*[[{]/.test(text)) return false;
  return !TEMPLATE.test(text) && (holdsTools(document, false) || SCHEMA_KEY.test(text));
}

interface ParsedToolFile {
  text: string;
  document: Document;
  list?: ToolList;
}

/** The last reading of each path, since most files are the same on both sides. */
const lastParsed = new Map<string, ParsedToolFile>();

function parsedOnce(path: string, text: string): ParsedToolFile {
  const last = lastParsed.get(path);
  const parsed = last?.text === text ? last : { text, document: parseDocument(path, text) };
  lastParsed.set(path, parsed);
  return parsed;
}

async function readFile(revision: Revision, path: string, scope: FileScope): Promise<ToolList | undefined> {
  const named = scope.named.has(path);
  const expected = named || scope.expected.has(path);
  const likely = named || isLikely(path, scope);
  const text = await revision.read(path).catch(async (error: unknown) => {
    if (
      expected ||
      isNamedForTools(path) ||
      scope.globbed?.(path) ||
      (await revision.search(SURE_MARKERS, DATA_EXTENSIONS)).includes(path)
    )
      throw error;
    return '';
  });
  const parsed = parsedOnce(path, text);
  const { document } = parsed;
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
  if (holdsTools(document, likely) || (named && entriesOf(document.value).listed))
    return (parsed.list ??= toolsIn(document));
  if (!named) return undefined;
  throw new InputError(
    'No tool was found in this file.',
    'It should hold a list of tools, each with a `name`, a `description` and a schema.',
    { file: path, line: 1 },
  );
}

/** Tools in JSON, JSONC and YAML files, found by their content. */
export async function readToolFiles(revision: Revision, scope: FileScope): Promise<Definitions> {
  const marked = new Set(await revision.search(MARKERS, DATA_EXTENSIONS));
  const isCandidate = (path: string): boolean =>
    hasExtension(path, DATA_EXTENSIONS) && (marked.has(path) || isLikely(path, scope)) && scope.include(path);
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
