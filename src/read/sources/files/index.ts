import { posix } from 'node:path';
import { distinctFiles } from '../../../host/revision/links.ts';
import { hasExtension } from '../../../host/revision/search.ts';
import type { Revision } from '../../../host/revision/types.ts';
import { InputError } from '../../../model/errors.ts';
import { parseDocument } from '../../documents/parse.ts';
import type { Document } from '../../documents/types.ts';
import type { Definitions, FileSelection, Source } from '../types.ts';
import { entriesOf, isBareTool, isNearlyTool, isSurelyTool } from './entries.ts';
import { mergeNamesakes } from './namesakes.ts';
import { toolsIn, type ToolList } from './tools.ts';

export const DATA_EXTENSIONS = ['.json', '.jsonc', '.yaml', '.yml', '.snap'];

/** Words that hardly any other file has. Some lack their first letter, to match it in either case. */
const SURE_MARKERS = [
  'nputSchema',
  'input_schema',
  'unctionDeclarations',
  'function_declarations',
  'toolSpec',
];
const MARKERS = [...SURE_MARKERS, 'parameters', '"function"', 'type: function'];
const SCHEMA_KEY = new RegExp(`(${SURE_MARKERS.join('|')})["”']?\\s*:`);
/** A line whose value is a Jinja, Helm or Handlebars tag. */
const TEMPLATE = /^[\s-]*("?[\w.-]+"?:\s*)?\{[{%]/m;
const TOOLS_WORD = /(^|[^a-z])(tools|functions)([^a-z]|$)/i;

function isNamedForTools(path: string): boolean {
  return TOOLS_WORD.test(posix.parse(path).name);
}

/** Whether a glob that ends in a data extension takes the file in. */
function isGlobbed(path: string, { globOf }: FileSelection): boolean {
  return hasExtension(globOf?.(path) ?? '', DATA_EXTENSIONS);
}

const IN_TOOLS_FOLDER = /(^|\/)tools\/[^/]+$/i;

/** Whether the path alone suggests tools, so that weaker signs in the content are enough. */
function isLikely(path: string, selection: FileSelection): boolean {
  return (
    selection.expected.has(path) ||
    isNamedForTools(path) ||
    IN_TOOLS_FOLDER.test(path) ||
    isGlobbed(path, selection)
  );
}

function holdsTools(document: Document, likely: boolean): boolean {
  const { entries } = entriesOf(document.value);
  if (entries.some(isSurelyTool)) return true;
  return likely && entries.length > 0 && (entries.every(isBareTool) || entries.some(isNearlyTool));
}

/** Templates and test runners' snapshots have our extensions too, and fail to parse for good reason. */
function isBrokenToolFile(document: Document, text: string): boolean {
  if (document.file.endsWith('.snap') && !/^\s*[[{]/.test(text)) return false;
  return !TEMPLATE.test(text) && (holdsTools(document, false) || SCHEMA_KEY.test(text));
}

interface ParsedToolFile {
  text: string;
  document: Document;
  list?: ToolList;
}

/** The last parse of each path, since most files are the same on both sides. */
const lastParsed = new Map<string, ParsedToolFile>();

function parsedOnce(path: string, text: string): ParsedToolFile {
  const last = lastParsed.get(path);
  const parsed = last?.text === text ? last : { text, document: parseDocument(path, text) };
  lastParsed.set(path, parsed);
  return parsed;
}

async function readFile(
  revision: Revision,
  path: string,
  selection: FileSelection,
): Promise<ToolList | undefined> {
  const named = selection.named.has(path);
  const expected = named || selection.expected.has(path);
  const likely = named || isLikely(path, selection);
  const text = await revision.read(path).catch(async (error: unknown) => {
    if (
      expected ||
      isNamedForTools(path) ||
      isGlobbed(path, selection) ||
      (await revision.search(SURE_MARKERS, DATA_EXTENSIONS)).includes(path)
    )
      throw error;
    return '';
  });
  const parsed = parsedOnce(path, text);
  const { document } = parsed;
  if (document.fault) {
    if (expected || isBrokenToolFile(document, text)) throw document.fault;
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
export async function readToolFiles(revision: Revision, selection: FileSelection): Promise<Definitions> {
  const marked = new Set(await revision.search(MARKERS, DATA_EXTENSIONS));
  const isCandidate = (path: string): boolean =>
    hasExtension(path, DATA_EXTENSIONS) &&
    (marked.has(path) || isLikely(path, selection)) &&
    selection.include(path);
  const paths = [...revision.files.keys()]
    .filter((path) => selection.named.has(path) || isCandidate(path))
    .toSorted();
  const all = await Promise.all(paths.map((path) => readFile(revision, path, selection)));
  const withTools = new Map(paths.flatMap((path, index) => (all[index] ? [[path, all[index]]] : [])));
  const lists = distinctFiles(revision, [...withTools.keys()]).map((path) => withTools.get(path));
  return {
    tools: lists.flatMap((list) => list?.tools ?? []),
    instructions: lists.flatMap((list) => list?.instructions ?? []),
    agents: [],
    notices: [],
    dependsOn: paths,
  };
}

export const toolFiles: Source = {
  // A file may be stale, so it gives way to the code that it was made from.
  precedence: 10,
  wantsFile: () => true,
  read: ({ revision, selection }) => readToolFiles(revision, selection),
  mergeNamesakes,
};
