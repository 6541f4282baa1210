import { canonical } from '../../model/text/hash.ts';
import type { Tool } from '../../model/tool.ts';
import type { RoutedChange } from '../toolset.ts';

function wording({ description, inputSchema }: Tool): string {
  return canonical([description, inputSchema]);
}

/**
 * A router is offered one definition for each name. Where only a variant was edited, that one is offered on both
 * sides. A variant in a new file replaces nothing that a model had, and is not.
 */
export function withEditedVariants(change: RoutedChange): RoutedChange {
  const { base, head } = change;
  const swapped = new Map<Tool, { before: Tool; after: Tool }>();
  for (const tool of head.side.tools.filter(({ variants }) => variants)) {
    const old = base.side.tools.find(({ name }) => name === tool.name);
    if (!old || wording(old) !== wording(tool)) continue;
    const known = new Set([old, ...Object.values(old.variants ?? {})].map(wording));
    const [label = '', after] =
      Object.entries(tool.variants ?? {}).find(
        ([, variant]) => !known.has(wording(variant)) && base.revision?.files.has(variant.file),
      ) ?? [];
    if (!after) continue;
    const pair = { before: old.variants?.[label] ?? old, after };
    swapped.set(old, pair).set(tool, pair);
  }
  if (swapped.size === 0) return change;
  const offering = (side: RoutedChange['base'], which: 'before' | 'after'): RoutedChange['base'] => ({
    ...side,
    side: { ...side.side, tools: side.side.tools.map((tool) => swapped.get(tool)?.[which] ?? tool) },
  });
  return { ...change, base: offering(base, 'before'), head: offering(head, 'after') };
}
