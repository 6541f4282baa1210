// What the source code says of the tools that a server lists. The listing is the truth, and the source has the lines.
import type { Revision } from '../../../host/revision/types.ts';
import { groupBy } from '../../../model/collections.ts';
import { InputError } from '../../../model/errors.ts';
import type { Prose, Tool } from '../../../model/tool.ts';
import { readCode } from '../code/index.ts';
import { packageFolder } from '../packages.ts';
import { kindUnder } from '../selection.ts';

export interface Declared {
  /** Where two packages have a tool of one name, that of the package which is most like the listing comes first. */
  tools: Tool[];
  instructions?: Prose;
}

/** The tools of each package that declares some of the `listed` ones. Source that cannot be read gives none. */
export async function readDeclared(revision: Revision, listed: readonly Tool[]): Promise<Declared> {
  const kindOf = kindUnder(undefined, revision);
  const found = await readCode(revision, (path) => kindOf(path) === 'product').catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
  if (!found) return { tools: [] };
  const names = new Set(listed.map(({ name }) => name));
  const shared = (tools: readonly Tool[]): number => tools.filter(({ name }) => names.has(name)).length;
  const all = [...found.tools, ...found.agents.flatMap(({ tools }) => tools)];
  const packages = [...groupBy(all, ({ file }) => packageFolder(revision, file))]
    .filter(([, tools]) => shared(tools) > 0)
    .toSorted(([, a], [, b]) => shared(b) - shared(a));
  return {
    tools: packages.flatMap(([, tools]) => tools),
    instructions: found.instructions.find(
      ({ span }) => span && packageFolder(revision, span.file) === packages[0]?.[0],
    ),
  };
}

/** The declaration of a listed tool. Of several, or of those that a flag chooses from, it is the one with its text. */
export function declarationOf(listed: Tool, declared: readonly Tool[]): Tool | undefined {
  const namesakes = declared
    .filter(({ name }) => name === listed.name)
    .flatMap(({ variants = {}, ...tool }) => [tool, ...Object.values(variants)]);
  return namesakes.find(({ description }) => description === listed.description) ?? namesakes[0];
}

/** The listed tools, each at the place where it is declared, if that is known. */
export function withPlaces(listed: readonly Tool[], declared: Declared): Tool[] {
  return listed.map((tool) => {
    const { file, line, spans } = declarationOf(tool, declared.tools) ?? tool;
    return { ...tool, file, line, spans };
  });
}
