// A registry keeps what it is given, and other code serves that later. No run leads from its parameters to a
// registration until its users have run, so it is known by its text.

import { codeAt } from './comments.ts';
import type { ToolDeclaration } from './definitions/declarations.ts';
import type { Run } from './evaluator/run.ts';
import type { Lead } from './followed.ts';
import { encloses, methodsOf, topLevelOf, type Declared } from './outline.ts';
import type { Site, SourceFile } from './tree.ts';

/** A registration whose first argument is a variable, or a decorator that is called by hand. */
const REGISTERS_A_VARIABLE =
  /\.(?:tool|add_?tools?|registerTool)\s*\(\s*(?:\w+\s*=\s*)?[a-z&*.][\w.&*]*\s*[,.()[]|\.tool\([^()\n]*\)\(/gi;
const LISTS_TOOLS = /ListToolsRequestSchema|tools\/list|list_tools\(\)/;
/** Captures what a collection is a member of, and the collection that something is put in. */
const STORES =
  /\b(?:(\w+)\.#?)?(\w+)(?:\.(?:push|append|extend|add|set|setdefault)\(|\[[^\]\n]+\] *=[^=]| = append\()/g;
/** Tells a registry from a cache, where a registration that gave nothing does not. */
const KEEPS_DEFINITIONS = /tools$|tool_?(?:map|list|def|spec|handler|class|func)|registry/i;
/** Longer functions do much else than keep their arguments. */
const MAX_WRITER_CHARACTERS = 2_000;

/** A file that serves tools which are not written in place. */
interface Serving {
  code: string;
  /** Its registrations that were never given a tool. */
  idle: Site[];
  /** Whether any collection that it goes through may be what it lacks. */
  isWaiting: boolean;
}

function codeOf(file: SourceFile): string {
  return codeAt({ file, start: 0, end: file.text.length });
}

function isListed(store: string, code: string): boolean {
  const before = String.raw`\b(?:of|in|range|return) |\.\.\.|\b(?:values|entries|from|list)\(`;
  const name = store.replace(/\W/g, '.');
  return new RegExp(
    String.raw`(?:${before})(?:\w+\.)*#?${name}\b(?!\[|\.(?:get|has)\b)|\b${name}\.(?:values|items|entries|map|forEach)\(`,
  ).test(code);
}

/** The collections outside a function that it puts something in. `names` are its file's. */
function storesOf({ value }: Declared, names: ReadonlySet<string>): string[] {
  if (value.kind !== 'function' || (value.params.length === 0 && !value.method)) return [];
  const code = codeAt(value.at).replace(/\s+/g, ' ');
  if (code.length > MAX_WRITER_CHARACTERS) return [];
  return Array.from(code.matchAll(STORES)).flatMap(([, holder, store = '']) =>
    names.has(holder ?? store) || (holder && value.method) ? [store] : [],
  );
}

/** The names in one file through which a registry is filled. */
function registriesIn(home: string, serving: Serving, run: Run): string[] {
  const declared = topLevelOf(home, run.project).filter(({ value }) => value.kind !== 'import');
  const file = declared[0]?.value.at.file;
  if (!file) return [];
  const code = `${codeOf(file)}\n${serving.code}`;
  const names = new Set(declared.map(({ local }) => local));
  const isWriter = (one: Declared): boolean =>
    storesOf(one, names).some(
      (store) => (serving.isWaiting || KEEPS_DEFINITIONS.test(store)) && isListed(store, code),
    );
  const isUnfilled = ({ local }: Declared): boolean => {
    const held = run.modules.get(home)?.values.get(local);
    const isEmpty =
      held?.kind === 'list' ? held.items.length === 0 : held?.kind === 'dict' && held.entries.size === 0;
    return isEmpty && serving.isWaiting && isListed(local, serving.code);
  };
  return declared.flatMap((one) => {
    // A Go method is declared as `Type.method`.
    if (isWriter(one)) return [one.name, ...one.local.split('.')];
    return isUnfilled(one) || methodsOf(one.value).some(isWriter) ? [one.name] : [];
  });
}

/** A function that holds both a collection and the loop that registers it. */
function isFactory({ value }: Declared, { idle }: Serving): boolean {
  if (value.kind !== 'function' || !idle.some((at) => encloses(value.at, at))) return false;
  const code = codeAt(value.at);
  return Array.from(code.matchAll(STORES)).some(([, , store = '']) => isListed(store, code));
}

/** The registries in, or imported by, the files that serve tools which are not written in place. */
export function registryLeads(run: Run, tools: readonly ToolDeclaration[]): Lead[] {
  const { project } = run;
  const fruitful = [...new Set(run.collector.tools.map(({ at }) => at))];
  return [...run.roots].flatMap((path) => {
    const declared = topLevelOf(path, project);
    const file = declared[0]?.value.at.file;
    if (!file) return [];
    const code = codeOf(file);
    const sites = Array.from(code.matchAll(REGISTERS_A_VARIABLE), ({ index }) => ({
      file,
      start: index,
      end: index,
    }));
    if (sites.length === 0 && !LISTS_TOOLS.test(code)) return [];
    const idle = sites.filter((at) => !fruitful.some((call) => encloses(call, at)));
    const serving = { code, idle, isWaiting: idle.length > 0 || tools.length === 0 };
    const imported = file.language.imports
      .specifiersIn(code)
      .flatMap((specifier) => project.resolve(specifier, path, file.language) ?? [])
      .filter((one) => run.modules.has(one));
    const factories = declared.filter((one) => isFactory(one, serving));
    return [
      ...[...new Set([path, ...imported])].flatMap((home) =>
        registriesIn(home, serving, run).map((name) => ({ name, home, isWrapper: true })),
      ),
      ...factories.map(({ name }) => ({ name, home: path, isWrapper: true })),
    ];
  });
}
