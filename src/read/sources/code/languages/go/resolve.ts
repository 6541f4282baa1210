import { posix } from 'node:path';
import type { Project } from '../../project.ts';

const MODULE_PATH = /^module\s+"?([^\s"]+)/m;
/** Captures a module and the folder that replaces it, alone or within a group. */
const REPLACEMENT = /^\s*(?:replace\s+)?"?([^\s"]+)"?(?:\s+v\S+)?\s*=>\s*"?(\.[^\s"]*)/gm;
/** Captures a folder of `use` in go.work, alone or within a group. */
const USED_FOLDER = /^\s*(?:use\s+)?"?(?!go\b|\/\/)([\w.][^\s"()]*)"?\s*(?:\/\/.*)?$/gm;
/** Frameworks know these by their import paths, so a copy in the repository is still a dependency. */
const KNOWN_SDK = /\/(mcp-go|go-sdk|jsonschema(-go)?)$/;
const PACKAGE_FILE = /^[^/]*(?<!_test)\.go$/;

interface LocalModule {
  name: string;
  folder: string;
}

function moduleIn(folder: string, project: Project): LocalModule[] {
  const name = MODULE_PATH.exec(project.text(posix.join(folder, 'go.mod')) ?? '')?.[1];
  return name ? [{ name, folder }] : [];
}

/** The modules in the repository that a file can import: its own, its workspace's, and those that `replace` names. */
function localModules(from: string, project: Project): LocalModule[] {
  const manifests = project.filesAbove(from, 'go.mod');
  const workspace = project.filesAbove(from, 'go.work').slice(0, 1);
  const used = workspace.flatMap((file) =>
    [...(project.text(file) ?? '').matchAll(USED_FOLDER)].flatMap(([, folder = '']) =>
      moduleIn(posix.join(posix.dirname(file), folder), project),
    ),
  );
  const replaced = [...workspace, ...manifests].flatMap((file) =>
    Array.from((project.text(file) ?? '').matchAll(REPLACEMENT), ([, name = '', folder = '']) => ({
      name,
      folder: posix.join(posix.dirname(file), folder),
    })),
  );
  return [
    ...manifests.flatMap((file) => moduleIn(posix.dirname(file), project)),
    ...[...used, ...replaced].filter(({ name }) => !KNOWN_SDK.test(name)),
  ];
}

function packageIn(folder: string, project: Project): string[] | undefined {
  const files = project.filesIn(folder, PACKAGE_FILE);
  return files.length > 0 ? files : undefined;
}

export function resolve(specifier: string, from: string, project: Project): string[] | undefined {
  if (specifier.startsWith('./')) return [posix.join(posix.dirname(from), specifier)];
  if (specifier === 'package') return packageIn(posix.dirname(from), project);
  const [module] = localModules(from, project)
    .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
    .toSorted((a, b) => b.name.length - a.name.length);
  return module && packageIn(posix.join(module.folder, specifier.slice(module.name.length), '.'), project);
}

/** Captures a method's receiver type, and the name that a line declares, alone or within a group. */
const DECLARATION =
  /^(?:func \((?:\w+ )?\*?(\w+)[^)\n]*\) |func |type |var |const |\t(?=\w+(?: +[\w.[\]*]+)? +(?:=|struct)))(\w+)/gm;
const declared = new Map<string, Set<string>>();

const KEPT_FILES = 2_000;

/** By the layout that gofmt gives every file, a package's names are found without parsing it. */
export function mayExport(text: string, name: string): boolean {
  const names =
    declared.get(text) ??
    new Set(Array.from(text.matchAll(DECLARATION), ([, type, own]) => `${type ? `${type}.` : ''}${own}`));
  if (declared.size > KEPT_FILES) declared.clear();
  declared.set(text, names);
  return names.has(name);
}

const IMPORT_OR_EMBED =
  /^(?:\t|import )(?:\w+ )?"([\w./-]+)"\r?$|^\/\/go:embed (\S+\.(?:md|txt|json|ya?ml|toml))/gm;

/** Its own package, those that it imports, and the text files that it embeds. */
export function specifiersIn(text: string): string[] {
  const found = text.matchAll(IMPORT_OR_EMBED);
  return ['package', ...Array.from(found, ([, specifier, file]) => specifier ?? `./${file}`)];
}
