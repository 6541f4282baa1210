import { parse } from 'jsonc-parser';
import { posix } from 'node:path';
import { isObject, type Json } from '../../../../model/json.ts';
import type { ProposedServer } from '../../../../model/proposed-server.ts';
import { pathKind } from '../../path-kind.ts';
import {
  NAMES_MCP,
  foldersFrom,
  inFolder,
  isPlain,
  likeliestServer,
  startsPublishedPackage,
  textOf,
} from './support.ts';
import type { Launcher, Manifest } from './types.ts';

interface PackageManager {
  lockfile: string;
  install: string;
  build: string;
}

interface Entry {
  /** From the package's folder. */
  file: string;
  args: string;
}

const MANAGERS: readonly PackageManager[] = [
  { lockfile: 'package-lock.json', install: 'npm ci', build: 'npm run build' },
  {
    lockfile: 'pnpm-lock.yaml',
    install: 'pnpm install --frozen-lockfile',
    build: 'pnpm run build',
  },
  { lockfile: 'yarn.lock', install: 'yarn install', build: 'yarn run build' },
  { lockfile: 'bun.lock', install: 'bun install', build: 'bun run build' },
  { lockfile: 'bun.lockb', install: 'bun install', build: 'bun run build' },
];
const WITHOUT_LOCKFILE = { install: 'npm install', build: 'npm run build' };
/** A script that does nothing but run one file. Captures the file and its plain arguments. */
const RUNS_ONE_FILE = /^(?:node|tsx|ts-node|bun(?: run)?)(?: --[\w-]+)* (\S+\.[cm]?[jt]s)((?: [\w=-]+)*)$/;
const TYPESCRIPT = /\.[cm]?ts$/;
/** A package that only picks the published binary for the machine depends on one for each platform. */
const PLATFORM_PACKAGE = /(?:linux|darwin|win32|windows)-(?:x64|amd64|arm64)/;

function textsIn(value: Json | undefined): Map<string, string> {
  const entries = Object.entries(isObject(value) ? value : {});
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

function fieldsOf(text: string): Record<string, Json | undefined> {
  const fields: unknown = parse(text);
  return isObject(fields) ? fields : {};
}

function dependenciesOf({ text }: Manifest): Map<string, string> {
  const { dependencies, devDependencies } = fieldsOf(text);
  return new Map([...textsIn(dependencies), ...textsIn(devDependencies)]);
}

function scriptEntry(script = ''): Entry[] {
  const [, file, args = ''] = RUNS_ONE_FILE.exec(script) ?? [];
  return file ? [{ file, args }] : [];
}

function fileEntry(file: Json | undefined): Entry[] {
  return typeof file === 'string' ? [{ file, args: '' }] : [];
}

/** `bin` goes before `start`: it is what clients start on stdio, where `start` often serves HTTP. */
function entriesOf({ bin, main, scripts, exports, types }: Record<string, Json | undefined>): Entry[] {
  const [programs, named] = [textsIn(bin), textsIn(scripts)];
  return [
    ...scriptEntry(named.get('start:stdio') ?? named.get('stdio')),
    ...fileEntry(isObject(bin) ? programs.get(likeliestServer([...programs.keys()]) ?? '') : bin),
    ...scriptEntry(named.get('start')),
    // In a library, or beside a `start` that runs something else, `main` is not the program.
    ...(exports || types || named.has('start') ? [] : fileEntry(main)),
  ];
}

/** Installs where the lockfile is. A workspace is built from its root, so that its other packages are too. */
async function setupOf({ revision, folder, text }: Manifest): Promise<string | undefined> {
  const locks = foldersFrom(folder).flatMap((root) => MANAGERS.map((manager) => ({ root, ...manager })));
  const { root, install, build } = locks.find((lock) =>
    revision.files.has(posix.join(lock.root, lock.lockfile)),
  ) ?? { root: folder, ...WITHOUT_LOCKFILE };
  const own = fieldsOf(text);
  const atRoot = fieldsOf(await textOf(revision, posix.join(root, 'package.json')));
  if (textsIn(atRoot.scripts).has('build')) return inFolder(root, `${install} && ${build}`);
  if (textsIn(own.scripts).has('build')) {
    return inFolder(root, `${install} && ${inFolder(posix.relative(root, folder) || '.', build)}`);
  }
  return own.dependencies || own.devDependencies || root !== folder ? inFolder(root, install) : undefined;
}

/** Only a runner that the package installs: `npx` would download one. Node itself strips types from 22.18. */
function typescriptRunner(manifest: Manifest): string {
  const installed = dependenciesOf(manifest);
  if (installed.has('tsx')) return 'node --import tsx';
  if (installed.has('ts-node')) return 'node --loader ts-node/esm';
  return textsIn(fieldsOf(manifest.text).scripts).get('start')?.startsWith('bun ') ? 'bun' : 'node';
}

async function ownProgram(manifest: Manifest): Promise<ProposedServer | undefined> {
  const { revision, folder } = manifest;
  const fields = fieldsOf(manifest.text);
  const name = typeof fields.name === 'string' ? fields.name : '';
  const binaries = [...textsIn(fields.optionalDependencies).keys()].filter((one) =>
    PLATFORM_PACKAGE.test(one),
  );
  if (binaries.some((binary) => binary.includes(posix.basename(name)))) return undefined;

  const isBuilt = textsIn(fields.scripts).has('build');
  for (const { file, args } of entriesOf(fields)) {
    const path = posix.join(folder, file);
    if (!isPlain(posix.normalize(file)) || path.split('/').includes('node_modules')) continue;
    if (!revision.files.has(path) && !isBuilt) continue;
    if (startsPublishedPackage(await textOf(revision, path))) return undefined;
    const command = TYPESCRIPT.test(path)
      ? inFolder(folder, `${typescriptRunner(manifest)} ${posix.normalize(file)}${args}`)
      : `node ${path}${args}`;
    const setup = await setupOf(manifest);
    return { command, ...(setup && { setup }) };
  }
  return undefined;
}

/** The program of a package that takes this one from the workspace, and not from a registry. */
async function dependentProgram({ revision, text }: Manifest): Promise<ProposedServer | undefined> {
  const { name } = fieldsOf(text);
  if (typeof name !== 'string') return undefined;
  const programs = new Map<string, ProposedServer>();
  for (const path of revision.files.keys()) {
    if (posix.basename(path) !== 'package.json' || !isPlain(path) || pathKind(path) !== 'product') continue;
    const other = { revision, path, folder: posix.dirname(path), text: await textOf(revision, path) };
    const isLinked = dependenciesOf(other).get(name)?.startsWith('workspace:');
    const program = isLinked && NAMES_MCP.test(other.text) && (await ownProgram(other));
    if (program) programs.set(other.folder, program);
  }
  return programs.get(likeliestServer([...programs.keys()]) ?? '');
}

export const node: Launcher = {
  manifest: /^package\.json$/,
  extensions: ['.ts', '.mts', '.js', '.mjs', '.cjs'],
  propose: async (manifest) => (await ownProgram(manifest)) ?? dependentProgram(manifest),
};
