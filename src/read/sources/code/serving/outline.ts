// A file as parts that are each in use or not.

import { groupBy } from '../../../../model/collections.ts';
import { WHOLE } from '../evaluator/modules.ts';
import {
  written,
  type Expr,
  type FunctionExpr,
  type Module,
  type Site,
  type SourceFile,
  type Stmt,
} from '../tree.ts';

/** A file's top level, a declaration, a method or an object's entry. Its text is what its children leave. */
export interface Part extends Site {
  kind: 'module' | 'function' | 'class' | 'method' | 'value' | 'entry';
  name: string;
  value?: Expr;
  parent?: Part;
  children: Part[];
  /** Where its name can be mentioned. */
  scope?: Site;
  /** The type of a method that is declared outside it. */
  receiver?: string;
}

export interface Outline {
  file: SourceFile;
  module: Module;
  top: Part;
  parts: Part[];
  declared: Map<string, Part[]>;
  /** The names that the tree binds to imports. */
  imported: { local: string; from: string; name?: string }[];
}

export function encloses(outer: Site, inner: Site): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start && inner.end <= outer.end;
}

/** The parts that hold the site, from the module inwards. */
export function partsAround({ top }: Outline, site: Site): Part[] {
  const around: Part[] = [];
  for (let part: Part | undefined = top; part; part = part.children.find((child) => encloses(child, site)))
    around.push(part);
  return around;
}

export function undecorated(value: Expr): Expr {
  return value.kind === 'decorated' ? value.value : value;
}

/** Captures the name in `exports.name` and `module.exports.name`. */
const COMMONJS_TARGET = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/;

/** The name under which a CommonJS export is declared, which no source can spell. */
export function exportedAs(name: string): string {
  return `%exports.${name}`;
}

type Declared = Pick<Extract<Stmt, { kind: 'declare' }>, 'name' | 'value' | 'at'>;

function isFirstResult(value: Expr): boolean {
  const position = value.kind === 'operator' && value.operator === 'result' ? value.operands[1] : undefined;
  return position?.kind === 'literal' && position.value === 0;
}

function declarationsIn(body: readonly Stmt[]): Declared[] {
  return body.flatMap((one, index): Declared | Declared[] => {
    const before = body[index - 1];
    // In `tool, err := make()` the call belongs to the first name.
    if (one.kind === 'declare' && before?.kind === 'declare' && isFirstResult(one.value))
      return { name: one.name, value: before.value };
    if (one.kind === 'if') return declarationsIn([...one.yes, ...one.no]);
    if (one.kind === 'block' || one.kind === 'for') return declarationsIn(one.body);
    if (one.kind === 'declare') return one;
    if (one.kind !== 'effect' || one.value.kind !== 'assign') return [];
    const target = COMMONJS_TARGET.exec(written(one.value.target.at));
    return target ? { name: exportedAs(target[1] ?? WHOLE), value: one.value.value } : [];
  });
}

/** How far before its value a variable's name may stand, with a type between them. */
const LONGEST_HEAD = 300;

/** Where the declaration starts. Undefined for one that the lowering made up, such as a part of a pattern. */
function startOf(name: string, value: Expr): number | undefined {
  const { file, start } = value.at;
  if (name === '%default' || name.startsWith(exportedAs(''))) return start;
  if (!/^[\w$.]+$/.test(name)) return undefined;
  const from = Math.max(0, start - LONGEST_HEAD);
  const head = new RegExp(
    `(?<![\\w$.])${name.replaceAll('$', '\\$')}(?![\\w$])[^=;()\\n]*=[\\s(&]*(?:await\\s+)?$`,
  );
  const found = head.exec(file.text.slice(from, start));
  if (found) return from + found.index;
  return ['function', 'class'].includes(undecorated(value).kind) ? start : undefined;
}

/** An object whose entries are used one by one: not a definition, and with no method that may use the others. */
function entriesOf(value: Expr): { name: string; value: Expr; start: number }[] {
  if (value.kind !== 'object' || value.type || /\bthis\b/.test(written(value.at))) return [];
  const entries = value.entries.flatMap(({ key, value: held }) =>
    key?.kind === 'literal'
      ? { name: String(key.value), value: held, start: Math.min(key.at.start, held.at.start) }
      : [],
  );
  return entries.some(({ name }) => /^(name|description|function)$/i.test(name)) ? [] : entries;
}

function partsOf({ name, value, at }: Declared, scope: Site): Part[] {
  const start = at?.start ?? startOf(name, value);
  if (start === undefined) return [];
  const plain = undecorated(value);
  const part = (own: Pick<Part, 'kind' | 'name'> & Partial<Part>, held: Expr): Part => ({
    ...held.at,
    value: held,
    children: [],
    ...own,
  });
  const [receiver, method] = name.startsWith('%') ? [] : name.split('.');
  if (method) return [part({ kind: 'method', name: method, receiver }, value)];
  const kind = plain.kind === 'function' || plain.kind === 'class' ? plain.kind : 'value';
  const methods = (plain.kind === 'class' ? plain.fields : []).flatMap((field) =>
    field.value && undecorated(field.value).kind === 'function'
      ? part(
          { kind: 'method', name: field.name, start: Math.min(field.at.start, field.value.at.start) },
          field.value,
        )
      : [],
  );
  const entries = entriesOf(value).map((entry) => part({ ...entry, kind: 'entry' }, entry.value));
  return [part({ kind, name, start, scope }, value), ...methods, ...entries];
}

/** Gives each part its parent and children, and drops those that overlap another. */
function nested(top: Part, parts: readonly Part[]): Part[] {
  const kept = [top];
  let parent = top;
  for (const part of parts.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    while (parent.parent && parent.end <= part.start) parent = parent.parent;
    if (part.end > parent.end) continue;
    part.parent = parent;
    parent.children.push(part);
    kept.push(part);
    parent = part;
  }
  return kept;
}

/** `opened` are the functions whose own declarations are parts too. */
export function outlineOf(file: SourceFile, module: Module, opened: readonly FunctionExpr[]): Outline {
  const whole: Site = { file, start: 0, end: file.text.length };
  const top: Part = { ...whole, kind: 'module', name: '', children: [] };
  const all = [
    ...declarationsIn(module.body).map((one) => ({ ...one, scope: whole })),
    ...opened.flatMap((node) => declarationsIn(node.body()).map((one) => ({ ...one, scope: node.at }))),
  ];
  const parts = nested(
    top,
    all.flatMap((one) => (one.value.kind === 'import' ? [] : partsOf(one, one.scope))),
  );
  const imported = all.flatMap(({ name, value }) =>
    value.kind === 'import' ? { local: name, from: value.from, name: value.name } : [],
  );
  const declared = groupBy(
    parts.filter(({ scope }) => scope),
    ({ name }) => name,
  );
  return { file, module, top, parts, declared, imported };
}
