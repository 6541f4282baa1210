// What a parsed file declares, read from its tree without running it.

import { InputError } from '../../../model/errors.ts';
import { memoized } from '../../../model/memo.ts';
import { languageOf } from './languages/index.ts';
import type { Project } from './project.ts';
import type { Expr, Module, Site } from './tree.ts';

export interface Declared {
  /** What other files call it. */
  name: string;
  /** What its own file's scope calls it. */
  local: string;
  value: Expr;
}

export function encloses(outer: Site, inner: Site): boolean {
  return outer.file.path === inner.file.path && outer.start <= inner.start && inner.end <= outer.end;
}

function undecorated(value: Expr): Expr {
  return value.kind === 'decorated' ? value.value : value;
}

const COMMONJS_EXPORTS = /^(module|exports)$/;
/** What a file is given without declaring it. */
const FILE_VARIABLE = /^(module|exports|%whole|__(file__|filename|dirname))$/;

const topLevel = memoized(({ body, exports }: Module): Declared[] =>
  body.flatMap((statement) => {
    if (statement.kind === 'effect' && statement.value.kind === 'assign') {
      const { target, value } = statement.value;
      if (target.kind !== 'member') return [];
      const holder = target.of.kind === 'member' || target.of.kind === 'name' ? target.of.name : '';
      const name = target.name === 'exports' ? 'default' : target.name;
      return COMMONJS_EXPORTS.test(holder) ? [{ name, local: '', value }] : [];
    }
    if (statement.kind !== 'declare' || FILE_VARIABLE.test(statement.name)) return [];
    const { name: local } = statement;
    const exported = [...(exports ?? [])].filter(([, one]) => one === local).map(([name]) => name);
    // A Go method is declared as `Type.method`.
    const names = new Set([local.slice(local.indexOf('.') + 1), ...exported]);
    return [...names].map((name) => ({ name, local, value: undecorated(statement.value) }));
  }),
);

/** Once for each name that a declaration goes by. */
export function topLevelOf(path: string, project: Project): Declared[] {
  const language = languageOf(path);
  const module = language && project.parsed(path, language)?.module;
  return module && !(module instanceof InputError) ? topLevel(module) : [];
}

/** The methods of a class or of an object literal. */
export function methodsOf(holder: Expr): Declared[] {
  const members =
    holder.kind === 'class'
      ? holder.fields.flatMap(({ name, value }) => (value ? [{ name, value: undecorated(value) }] : []))
      : holder.kind === 'object'
        ? holder.entries.map(({ value }) => ({
            name: value.kind === 'function' ? (value.name ?? '') : '',
            value,
          }))
        : [];
  return members.filter(({ value }) => value.kind === 'function').map((one) => ({ ...one, local: '' }));
}

/** The top-level declaration that a site lies in, and then its method that does. */
export function declarationsAround(at: Site, project: Project): Declared[] {
  const isAround = ({ value }: Declared): boolean => encloses(value.at, at);
  const outer = topLevelOf(at.file.path, project).filter(isAround);
  return [...outer, ...(outer[0] ? methodsOf(outer[0].value).filter(isAround) : [])];
}
