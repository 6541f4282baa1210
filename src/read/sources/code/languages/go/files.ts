// `go:embed`, `embed.FS`, `os.ReadFile` and the decoders: the ways to load a file of the repository.

import { minimatch } from 'minimatch';
import { posix } from 'node:path';
import { attributeArguments } from '../../evaluator/attributes.ts';
import { evaluate } from '../../evaluator/expressions.ts';
import { parseData, type DataSyntax } from '../../library/data.ts';
import { fileText, filesBelow, folderEntries } from '../../library/files.ts';
import { givenPath, joinedPath, joinPaths, pathObjects, ROOT, type GivenPath } from '../../library/paths.ts';
import {
  list,
  nameOf,
  native,
  NOTHING,
  originOf,
  primitive,
  record,
  stringOf,
  text,
  type Class,
  type Dict,
  type EvaluatedCall,
  type Native,
  type Value,
} from '../../values.ts';
import type { Builtin } from '../types.ts';
import { remarshalled } from './schema.ts';

function withoutError(value: Value | undefined): Value | undefined {
  return value && { ...list([value, NOTHING]), results: true };
}

function fileSystem(folder: GivenPath | undefined): Native | undefined {
  if (!folder) return undefined;
  const self: Native = {
    kind: 'native',
    member: (name) => native((call) => withoutError(inFolder(name, folder, call.args[0], call))),
  };
  pathObjects.set(self, folder);
  return self;
}

/** What a function of `io/fs` gives for a name in the folder. */
function inFolder(
  action: string,
  folder: GivenPath | undefined,
  name: Value | undefined,
  call: EvaluatedCall,
): Value | undefined {
  const path = joinedPath([folder, givenPath(name)]);
  if (action === 'ReadFile') return fileText(path, call);
  if (action === 'Sub') return fileSystem(path);
  const pattern = stringOf(name);
  if (action === 'Glob' && pattern !== undefined) {
    const files = filesBelow(folder, call)?.filter(minimatch.filter(pattern, { nobrace: true, noext: true }));
    return files && list(files.map((file) => text(file)));
  }
  const entries = action === 'ReadDir' ? folderEntries(path, call) : undefined;
  const made = entries?.map(({ name: own, isFolder }) =>
    record({ Name: native(() => text(own)), IsDir: native(() => primitive(isFolder)) }),
  );
  return made && list(made);
}

const ZERO_VALUES = new Map<string, () => Value>([
  ['string', () => text('')],
  ['bool', () => primitive(false)],
  ['[]', () => list([])],
]);

function structOf(data: Dict, type: Class, syntax: DataSyntax, enclosing: Class[] = []): Dict {
  const made: Dict = { ...data, entries: new Map(), keys: undefined, type };
  for (const field of type.node.fields) {
    const tag = (key: string): string | undefined =>
      stringOf(attributeArguments(field, key, type.scope)?.[0])?.split(',')[0];
    const fieldType = field.type && evaluate(field.type, type.scope);
    const wanted = (tag(syntax) || tag('json') || field.name).toLowerCase();
    if (!wanted && fieldType?.kind === 'class' && !enclosing.includes(fieldType)) {
      const embedded = structOf(data, fieldType, syntax, [...enclosing, type]);
      for (const entry of embedded.entries) made.entries.set(...entry);
    }
    const [, given] = [...data.entries].find(([key]) => key.toLowerCase() === wanted) ?? [];
    const value = given ? typed(given, fieldType, syntax) : ZERO_VALUES.get(nameOf(fieldType))?.();
    if (field.name) made.entries.set(field.name, value ?? NOTHING);
  }
  return made;
}

/** Decoded data as a value of the type: a struct has its fields' names, and not the data's keys. */
function typed(data: Value, type: Value | undefined, syntax: DataSyntax): Value {
  if (type?.kind === 'class') return data.kind === 'dict' ? structOf(data, type, syntax) : data;
  if (type?.kind !== 'unknown') return data;
  const inner = (item: Value): Value => typed(item, type.args?.[0], syntax);
  if (type.name === '*') return inner(data);
  if (data.kind === 'list') return { ...data, items: data.items.map(inner) };
  if (data.kind !== 'dict' || /^(any|RawMessage)$/.test(nameOf(type))) return data;
  if (type.name !== 'map') return { ...data, type };
  return { ...data, entries: new Map([...data.entries].map(([key, item]) => [key, inner(item)])) };
}

/** What `Unmarshal` leaves in its target. It is lowered with the function, the data and the target's type. */
const decoded: Builtin = (call) => {
  const [decoder, source] = call.args;
  const syntax = (['yaml', 'toml', 'json'] as const).find((name) => originOf(decoder).includes(name));
  if (!syntax) return undefined;
  // What was marshalled is still held as its value.
  const data = source?.kind === 'dict' ? remarshalled(source, call.run) : parseData(source, syntax, call);
  return data && typed(data, call.types[0], syntax);
};

function besideCaller({ at }: EvaluatedCall): GivenPath {
  return { path: ROOT + posix.dirname(at.file.path) };
}

export const FILE_FUNCTIONS: Record<string, Builtin> = {
  'go:embed': (call) => inFolder('ReadFile', besideCaller(call), call.args[0], call),
  'go:embed.FS': (call) => fileSystem(besideCaller(call)),
  'go:decoded': decoded,
  'path.Join path/filepath.Join': joinPaths,
  'os.DirFS': ({ args }) => fileSystem(givenPath(args[0])),
  'os.ReadFile os.ReadDir io/ioutil.ReadFile': (call) =>
    withoutError(inFolder(call.name, { path: '' }, call.args[0], call)),
  'io/fs.ReadFile io/fs.ReadDir io/fs.Sub io/fs.Glob': (call) =>
    withoutError(inFolder(call.name, givenPath(call.args[0]), call.args[1], call)),
};
