// Node's, Deno's and Bun's ways to load a file of the repository.

import { posix } from 'node:path';
import { parseData, type DataSyntax } from '../../library/data.ts';
import { exists, fileText, filesBelow, folderEntries, type FolderEntry } from '../../library/files.ts';
import { givenPath, joinedPath, joinPaths, ROOT } from '../../library/paths.ts';
import { isTrue, list, native, primitive, record, stringOf, text, type Value } from '../../values.ts';
import type { Builtin } from '../types.ts';

const read: Builtin = (call) => fileText(givenPath(call.args[0]), call);

function parser(syntax: DataSyntax): Builtin {
  return (call) => parseData(call.args[0], syntax, call);
}

const readJson: Builtin = (call) => parseData(read(call), 'json', call);

/** `require` with a specifier that is worked out, or under another name. Only data is loaded this way. */
const required: Builtin = (call) => {
  const path = stringOf(call.args[0]);
  if (!path?.endsWith('.json') || !/^[./]/.test(path)) return undefined;
  const whole = joinedPath([{ path: ROOT + posix.dirname(call.at.file.path) }, { path }]);
  return parseData(fileText(whole, call), 'json', call);
};

function dirent({ name, isFolder }: FolderEntry): Value {
  return record({
    name,
    isFile: native(() => primitive(!isFolder)),
    isDirectory: native(() => primitive(isFolder)),
  });
}

const readFolder: Builtin = (call) => {
  const [path, options] = call.args;
  const has = (option: string): boolean => options?.kind === 'dict' && isTrue(options.entries.get(option));
  const names = has('recursive') && !has('withFileTypes') && filesBelow(givenPath(path), call);
  if (has('recursive')) return names ? list(names.map((name) => text(name))) : undefined;
  const entries = folderEntries(givenPath(path), call);
  return entries && list(entries.map((entry) => (has('withFileTypes') ? dirent(entry) : text(entry.name))));
};

function ofName(part: (name: string, suffix?: string) => string): Builtin {
  return ({ args: [path, suffix] }) => {
    const name = stringOf(path);
    return name === undefined ? undefined : text(part(name, stringOf(suffix)));
  };
}

/** The origins of a function of `fs`, in its blocking form and with a promise. */
function inFs(name: string): string {
  return ['fs', 'fs-extra', 'graceful-fs']
    .flatMap((fs) => [`${fs}.${name}Sync`, `${fs}.promises.${name}`])
    .concat(`fs/promises.${name}`, `fs-extra.${name}`)
    .join(' ');
}

export const FILE_FUNCTIONS: Record<string, Builtin> = {
  'path.join path.resolve path.posix.join': joinPaths,
  'path.dirname': ({ args }) => joinPaths({ args: [...args, text('..')] }),
  'path.basename': ofName((name, suffix) => posix.basename(name, suffix)),
  'path.extname': ofName((name) => posix.extname(name)),
  URL: ({ args: [path, base] }) =>
    path && base && joinPaths({ args: [base, text(stringOf(base)?.endsWith('/') ? '.' : '..'), path] }),
  'require module.createRequire()': required,
  'require.resolve': ({ args: [path], at }) =>
    path && stringOf(path)?.startsWith('.')
      ? joinPaths({ args: [text(ROOT + at.file.path), text('..'), path] })
      : undefined,
  [`${inFs('readFile')} Deno.readTextFile Deno.readTextFileSync`]: read,
  [`${inFs('readJson')} ${inFs('readJSON')}`]: readJson,
  [inFs('readdir')]: readFolder,
  'fs.existsSync fs-extra.existsSync': (call) => exists(givenPath(call.args[0]), call),
  'Bun.file': (call) => record({ text: native(() => read(call)), json: native(() => readJson(call)) }),
  'JSON.parse json5.parse jsonc-parser.parse': parser('json'),
  'yaml.parse js-yaml.load js-yaml.safeLoad @std/yaml.parse Bun.YAML.parse': parser('yaml'),
  'smol-toml.parse toml.parse @iarna/toml.parse @std/toml.parse Bun.TOML.parse': parser('toml'),
};
