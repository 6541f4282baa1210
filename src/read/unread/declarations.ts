import { clausesIn, isMark, wordOf, type Clause, type Group } from './outline.ts';
import { declaredName, isFunctionBody } from './shapes.ts';

export interface Declaration {
  name: string;
  /** That of its first decorator, if it has one. */
  line: number;
  endLine: number;
  decorators: number;
  /** It lies in a function, where no other file can name it. */
  isLocal: boolean;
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
  const locals = new Set<Clause>();
  for (const [clause, group, outer] of clausesIn(file)) {
    const isArgument = group.open === '(' && !/^(?:var|const)$/.test(wordOf(outer.at(-2)));
    if (locals.has(outer) || isArgument || isFunctionBody(outer, outer.indexOf(group))) locals.add(clause);
    const [name, line = 1] = [declaredName(clause), clause[0]?.line];
    if (isMark(clause[0], '@')) decorators.push(clause);
    // Named arguments look like variables.
    if (!name || isArgument || isMark(clause[0], '@')) continue;
    found.push({
      name,
      line: decorators[0]?.[0]?.line ?? line,
      endLine: clause.at(-1)?.endLine ?? line,
      decorators: decorators.length,
      isLocal: locals.has(clause),
      registersItself: decorators.some(isServersDecorator),
    });
    decorators = [];
  }
  return found;
}
