import { posix } from 'node:path';
import { globMatcher } from '../../../../../../host/revision/globs.ts';
import { isObject } from '../../../../../../model/json.ts';
import { cached } from '../../../../../../model/memo.ts';
import { parseDocument } from '../../../../../documents/parse.ts';
import type { Project } from '../../../project.ts';
import { mapped, objectOf, settingsIn, targets } from './settings.ts';

const PACKAGE_AND_SUBPATH = /^((?:@[^/]+\/)?[^/]+)(.*)$/;
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
/** Captures the folder of a dependency that is given by its path. */
const FOLDER_VERSION = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/;
/** Captures the package's own name, where it is installed under another. */
const WORKSPACE_VERSION = /^(?:workspace:(?:(@?[^@]+)@)?|\*$)/;
const MANIFEST = /^(?!.*node_modules\/)(.*\/)?package\.json$/;
/** Frameworks know these by name, so they are dependencies even in their own repositories. */
const KNOWN_SDK = /^(zod|ai|@modelcontextprotocol\/(sdk|server)|@(langchain|mastra)\/core|@openai\/agents)$/;
/** The last build folder in a path, with a module format's folder below it. */
const BUILD_FOLDER =
  /(^|\/)(?:dist|build|lib|out)(?:\/(?:esm?|cjs|mjs|types|src))?\/(?!.*\/(?:dist|build)\/)/;

/** A package points at its build, and git holds its source. `target` is from the package's `folder`. */
function withSource(target: string, folder: string, project: Project): string[] {
  const path = posix.normalize(target).replace(/\.d\.([cm]?)ts$/, '.$1js');
  const configured = ['tsconfig.build.json', 'tsconfig.json'].flatMap((name) => {
    const options = objectOf(settingsIn(posix.join(folder, name), project)['compilerOptions']);
    const [[outDir], [rootDir = 'src']] = [targets(options['outDir']), targets(options['rootDir'])];
    const prefix = outDir && posix.join(outDir, '/');
    return prefix && path.startsWith(prefix) ? posix.join(rootDir, path.slice(prefix.length)) : [];
  });
  const usual = ['$1src/', '$1', '$1source/', '$1lib/'].map((source) => path.replace(BUILD_FOLDER, source));
  return [...new Set([...configured, ...usual, path])].map((one) => posix.join(folder, one));
}

const membersByGlobs = (): Map<string, Set<string>> => new Map();
const pnpmGlobs = (): Map<string, string[]> => new Map();

/** The manifests that the workspaces around a file list. */
function members(from: string, project: Project): Set<string> {
  const below = (file: string, globs: string[]): string[] =>
    globs.map((glob) =>
      glob.replace(
        /^(!?)(.*)/,
        (_, not, path) => not + posix.join(posix.dirname(file), path, 'package.json'),
      ),
    );
  const globs = [
    ...project
      .filesAbove(from, 'package.json')
      .flatMap((file) => below(file, targets(settingsIn(file, project)['workspaces']))),
    ...project.filesAbove(from, 'pnpm-workspace.yaml').flatMap((file) => {
      const text = project.text(file) ?? '';
      const listed = (): string[] => targets(objectOf(parseDocument(file, text).value)['packages']);
      return below(file, cached(project.derived(pnpmGlobs), text, listed));
    }),
  ];
  return cached(project.derived(membersByGlobs), globs.join('\n'), () => {
    const globOf = globMatcher(globs);
    return new Set(project.filesIn('.', MANIFEST).filter((path) => globOf(path) !== undefined));
  });
}

/** The manifest of the repository's own package that a file knows by this name. */
function manifestOf(name: string, from: string, project: Project): string | undefined {
  const above = project.filesAbove(from, 'package.json');
  const [declared] = above.flatMap((file) =>
    DEPENDENCY_FIELDS.flatMap((field) => targets(objectOf(settingsIn(file, project)[field])[name])).map(
      (version) => ({ file, version }),
    ),
  );
  const folder = declared && FOLDER_VERSION.exec(declared.version)?.[1];
  if (folder) return posix.join(posix.dirname(declared.file), folder, 'package.json');
  const local = declared && WORKSPACE_VERSION.exec(declared.version);
  const listed = members(from, project);
  const isNamedAfter = (path: string): boolean =>
    path.includes('/') && name.endsWith(posix.basename(posix.dirname(path)));
  const others = project
    .filesIn('.', MANIFEST)
    .filter((path) => local || path === above[0] || isNamedAfter(path));
  return [...listed, ...others].filter(
    (path) => settingsIn(path, project)['name'] === (local?.[1] ?? name),
  )[0];
}

/** The paths that an import of one of the repository's own packages may stand for, best first. */
export function inWorkspace(specifier: string, from: string, project: Project): string[] {
  const [, name = '', rest = ''] = PACKAGE_AND_SUBPATH.exec(specifier) ?? [];
  const manifest = KNOWN_SDK.test(name) ? undefined : manifestOf(name, from, project);
  if (!manifest) return [];
  const { exports, source, main, module } = settingsIn(manifest, project);
  const folder = posix.dirname(manifest);
  const hasSubpaths = isObject(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
  const entries = rest ? [] : [source, hasSubpaths ? null : exports, main, module].flatMap(targets);
  return [
    ...[...mapped(`.${rest}`, exports), ...entries].flatMap((path) => withSource(path, folder, project)),
    ...(rest ? withSource(`.${rest}`, folder, project) : []),
    posix.join(folder, 'src', rest),
    posix.join(folder, rest),
  ];
}

/** Where `imports` leads, in package.json or deno.json. */
export function inImportMap(specifier: string, from: string, project: Project): string[] {
  const own = specifier.startsWith('#') ? project.filesAbove(from, 'package.json').slice(0, 1) : [];
  return [...own, ...project.filesAbove(from, 'deno.json')].flatMap((file) =>
    mapped(specifier, settingsIn(file, project)['imports'])
      .filter((path) => path.startsWith('.'))
      .flatMap((path) => withSource(path, posix.dirname(file), project)),
  );
}
