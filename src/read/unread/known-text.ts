import { lettersOf } from '../../model/text/words.ts';
import type { Tool, Toolset } from '../../model/tool.ts';

const PLACEHOLDER = /\$?\{[^{}]*\}/g;
const DEEPEST_PLACEHOLDER = 8;
/** What else a string leaves open or spells in another way: `%s`, an escape, a line break. */
const BREAK = /%[-+#\d.[\]]*[a-z]|\\(?:u\w{4}|x\w\w|[^])|[\n{}]/i;
/** Shorter strings are in any text by chance. */
const SHORTEST = 4;

/** From the inside out, since a placeholder may hold objects and templates of its own. */
function withoutPlaceholders(written: string, depth: number = DEEPEST_PLACEHOLDER): string {
  const flatter = written.replace(PLACEHOLDER, '\n');
  return flatter === written || depth === 0 ? flatter : withoutPlaceholders(flatter, depth - 1);
}

/** The parts of a string, as it is written in source, that its value is sure to contain. */
export function fixedPartsOf(written: string): string[] {
  return withoutPlaceholders(written)
    .split(BREAK)
    .map(lettersOf)
    .filter((part) => part.length >= SHORTEST);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

export function withVariants(tools: readonly Tool[]): Tool[] {
  return tools.flatMap((tool) => [tool, ...Object.values(tool.variants ?? {})]);
}

/** Tells whether a string from source is in any of these definitions. */
export function textTester(
  toolsets: readonly Pick<Toolset, 'tools' | 'instructions' | 'system'>[],
): (written: string) => boolean {
  const strings = toolsets.flatMap(({ tools, instructions, system }) => [
    instructions?.text,
    system?.text,
    withVariants(tools).map(({ spans: _spans, variants: _variants, ...definition }) => definition),
  ]);
  const known = [...new Set(stringsIn(strings))].map(lettersOf).join('\n');
  return (written) => fixedPartsOf(written).every((part) => known.includes(part));
}
