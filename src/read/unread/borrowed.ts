// A tool that leaves the source may still be served, by a dependency whose tools the program registers.
import { mapInTurn } from '../../model/collections.ts';
import { hash } from '../../model/text/hash.ts';
import { lettersOf } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { UnreadPart } from '../../model/unread.ts';
import type { BorrowedTools } from '../sources/types.ts';
import { onlyOn, type NetSide } from './side.ts';

const BETWEEN_NAMES = /[^\w-]+/;

/** Whether a string in the function that registers them, such as a log line, names the tool. */
async function isNamedBeside(name: string, { file, line }: BorrowedTools, side: NetSide): Promise<boolean> {
  const around = (await side.allDeclarations(file)).find((each) => each.line <= line && line <= each.endLine);
  if (!around || side.unserved.some((tool) => tool.name === name && tool.file === file)) return false;
  return (await side.tokens([file])).some(
    (token) =>
      token.kind === 'text' &&
      around.line <= token.line &&
      token.line <= around.endLine &&
      token.value.split(BETWEEN_NAMES).includes(name) &&
      !side.isKnown(token.value),
  );
}

/** Having a dependency's tools is not enough: something must tie this tool to them. */
async function mayInclude(
  borrowed: BorrowedTools,
  name: string,
  base: NetSide,
  head: NetSide,
): Promise<boolean> {
  const before = base.borrowed.filter(({ origin }) => origin === borrowed.origin);
  if (before.some(({ alternatives }) => alternatives.includes(name))) return true;
  if (before.length === 0 && lettersOf(borrowed.origin).includes(lettersOf(name))) return true;
  return isNamedBeside(name, borrowed, head);
}

/** The base's tools that the head no longer declares, and may get from a dependency. */
export async function stillBorrowed(
  base: NetSide,
  head: NetSide,
): Promise<{ tool: Tool; part: UnreadPart }[]> {
  const found = await mapInTurn(onlyOn(base, head), async (tool) => {
    for (const borrowed of head.borrowed) {
      if (!(await mayInclude(borrowed, tool.name, base, head))) continue;
      const { file, line, origin } = borrowed;
      const reason = `\`${tool.name}\` may now come from \`${origin}\`, which is not read, and was taken as unchanged`;
      return [{ tool, part: { file, line, endLine: line, reason, digest: hash([tool.name, origin]) } }];
    }
    return [];
  });
  return found.flat();
}
