import { clausesIn, isMark, wordOf, type Clause, type Group } from './outline.ts';
import { declaredName, keyOf } from './shapes.ts';

export interface Declaration {
  name: string;
  /** That of its first decorator, if it has one. */
  line: number;
  endLine: number;
  decorators: number;
  /** It has a decorator such as `@server.tool`, which registers it as soon as it is declared. */
  registersItself: boolean;
}

function isServersDecorator([, , dot, method]: Clause): boolean {
  return isMark(dot, '.') && wordOf(method) === 'tool';
}

/** The functions, classes and variables of a file, at any depth. */
export function declarationsIn(file: Group): Declaration[] {
  const found: Declaration[] = [];
  let decorators: Clause[] = [];
  for (const [clause] of clausesIn(file)) {
    const [name, line = 1] = [declaredName(clause), clause[0]?.line];
    if (isMark(clause[0], '@')) decorators.push(clause);
    // A decorator's named arguments look like variables.
    if (!name || isMark(clause[0], '@') || (decorators.length > 0 && keyOf(clause))) continue;
    found.push({
      name,
      line: decorators[0]?.[0]?.line ?? line,
      endLine: clause.at(-1)?.endLine ?? line,
      decorators: decorators.length,
      registersItself: decorators.some(isServersDecorator),
    });
    decorators = [];
  }
  return found;
}
