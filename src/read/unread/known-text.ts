import type { Tool, Toolset } from '../../model/tool.ts';

/** What a string leaves open or spells in another way: `${value}`, `{value}`, `%s`, an escape, a line break. */
const BREAK = /\$?\{[^{}]*\}|\$\{.*|%[-+#\d.[\]]*[a-z]|\\(?:u\{?\w{4,5}\}?|x\w\w|[^])|[\n{}]/i;
/** Shorter strings are in any text by chance. */
const SHORTEST = 4;

/** Only letters and digits, so that indenting, wrapping and quoting do not matter. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The parts of a string, as it is written in source, that its value is sure to contain. */
export function fixedPartsOf(written: string): string[] {
  // A placeholder may hold templates of its own.
  const flat = written.replace(/\$\{(?:[^{}]|\{[^{}]*\})*\}/g, '\n');
  return flat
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
