// The version of a Python package, from a lockfile, pyproject.toml or requirements.txt.

import { posix } from 'node:path';
import { escapeRegExp } from '../../../../../model/text/patterns.ts';
import type { Project } from '../../project.ts';
import { installedRange, readOnce } from '../../publishing/versions.ts';

const LOCKS = ['uv.lock', 'poetry.lock', 'pdm.lock'];
const MANIFESTS = ['pyproject.toml', 'requirements.txt'];
export const VERSION_FILES: readonly string[] = [...LOCKS, ...MANIFESTS];

function lockedIn(text: string, name: string): string[] {
  const entry = new RegExp(`^name = "${name}"\\r?\\nversion = "([^"]+)"`, 'gm');
  return Array.from(text.matchAll(entry), ([, version = '']) => version);
}

/** Captures the operator, up to three numbers, and a wildcard. */
const CLAUSE = /(===?|~=|!=|[<>]=?|[~^])? *(\d+(?:\.\d+){0,2})(\.\*)?[\w.]*/g;

/** A requirement such as `>=1.9,<2` in npm's notation. */
function rangeOf(requirement: string): string {
  const clauses = Array.from(requirement.matchAll(CLAUSE), ([, operator = '==', numbers = '', wildcard]) => {
    const parts = numbers.split('.');
    const version = [...parts, '0', '0'].slice(0, 3).join('.');
    if (operator === '!=') return '';
    if (wildcard) return numbers;
    if (operator === '~=') return `>=${version} ${parts.slice(0, -1).join('.')}`;
    return operator.startsWith('==') ? version : operator + version;
  });
  return clauses.join(' ');
}

/** The requirements on a package, in the forms of PEP 508 and of Poetry. Undefined if there is none. */
function declaredIn(text: string, name: string): string | undefined {
  const forms = [
    `(?:^|["'])${name}(?:\\[[\\w, -]*\\])? *\\(?((?:[=~!]=|[<>])[^"';#\\n]*)`,
    `^${name} *= *(?:\\{[^}\\n]*version *= *)?["']([^"'|\\n]*)["']`,
    `(?:^|["'])${name}(?:\\[[\\w, -]*\\])?["']?,?\\r?$`,
  ];
  const matches = [...text.replace(/^\s*#.*/gm, '').matchAll(new RegExp(forms.join('|'), 'gm'))];
  if (matches.length === 0) return undefined;
  // Requirements for different platforms or extras are alternatives.
  const ranges = matches.map(([, standard, poetry]) => rangeOf(standard ?? poetry ?? '').trim());
  return ranges.filter(Boolean).join(' || ');
}

/** The versions of `dependency` that the file `from` may run on. Undefined if the project does not depend on it. */
export function pythonRange(dependency: string, from: string, project: Project): string | undefined {
  const nearest = <T>(names: string[], read: (text: string, name: string) => T): (T | undefined)[] =>
    names
      .flatMap((name) => project.filesAbove(from, name).slice(0, 1))
      .toSorted((a, b) => posix.dirname(`/${b}`).length - posix.dirname(`/${a}`).length)
      .map((path) => readOnce(project, path, dependency, (text) => read(text, escapeRegExp(dependency))));
  const locked = nearest(LOCKS, lockedIn).find((versions) => versions?.length) ?? [];
  const declared = nearest(MANIFESTS, declaredIn).find((range) => range !== undefined);
  return declared === undefined && locked.length === 0 ? undefined : installedRange(declared, locked);
}
