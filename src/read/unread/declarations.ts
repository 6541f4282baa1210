import { clausesIn, isMark, type Group } from './outline.ts';
import { declaredName, keyOf } from './shapes.ts';

export interface Declaration {
  name: string;
  /** That of its first decorator, if it has one. */
  line: number;
  endLine: number;
  decorators: number;
}

/** The functions, classes and variables of a file, at any depth. */
export function declarationsIn(file: Group): Declaration[] {
  const found: Declaration[] = [];
  let decoratorLines: number[] = [];
  for (const [clause] of clausesIn(file)) {
    const [name, line = 1] = [declaredName(clause), clause[0]?.line];
    if (isMark(clause[0], '@')) decoratorLines.push(line);
    // A decorator's named arguments look like variables.
    if (!name || isMark(clause[0], '@') || (decoratorLines.length > 0 && keyOf(clause))) continue;
    found.push({
      name,
      line: decoratorLines[0] ?? line,
      endLine: clause.at(-1)?.endLine ?? line,
      decorators: decoratorLines.length,
    });
    decoratorLines = [];
  }
  return found;
}
