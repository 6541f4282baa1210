import type { Change, Detail } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import { capped, joined, strong, type Block, type Inline } from '../blocks.ts';
import { wordDiff } from '../word-diff.ts';
import { sentence, toolName, type SectionContext } from './context.ts';

const PROMPTS = { instructions: 'Server instructions', system: 'System prompt' };
const KINDS = ['added', 'removed', 'renamed', 'edited'];
const TEXT_KINDS = new Set<Detail['kind']>([
  'description-changed',
  'parameter-description-changed',
  'unresolved-changed',
]);

function textOf(value: Detail['base']): string {
  return typeof value === 'string' ? value : '';
}

function detailRow(detail: Detail, { limits }: SectionContext): Inline[] {
  const { parameter, path, variant, kind, summary, base, head, breaking } = detail;
  const part: Inline = parameter
    ? [path[0] === 'outputSchema' ? 'output ' : '', { code: parameter }]
    : String(path[0] ?? 'tool');
  const edit = TEXT_KINDS.has(kind) && base !== head && wordDiff(textOf(base), textOf(head), limits);
  const said = (!edit || kind === 'unresolved-changed') && sentence(summary, limits);
  const what = joined([said, edit], ': ');
  return [
    joined([part, variant && ['in ', { code: variant }]], ' '),
    joined([breaking && strong('Breaking:'), what], ' '),
  ];
}

function title({ tool, kind, from, into }: Change, section: SectionContext): Inline {
  if (from) return [{ code: from }, ' renamed to ', toolName(tool, section)];
  return [toolName(tool, section), into ? [' merged into ', toolName(into, section)] : ` ${kind}`];
}

function changeBlocks(change: Change, section: SectionContext): Block[] {
  const own = change.details.find(({ kind, variant }) => kind === 'description-changed' && !variant);
  const rest = change.details.filter((detail) => detail !== own && detail.kind !== 'name-changed');
  const description = section.toolset.tools.find(({ name }) => name === change.tool)?.description;
  const text = own
    ? wordDiff(textOf(own.base), textOf(own.head), section.limits)
    : change.kind === 'added' && description && wordDiff(description, description, section.limits);
  return [
    { paragraph: title(change, section) },
    ...(text ? [{ quote: text }] : []),
    ...capped(rest, section.limits, (shown) => [
      { header: ['part', 'change'], rows: shown.map((detail) => detailRow(detail, section)) },
    ]),
  ];
}

/** Tools that changed in just the same way, as after an edit to a shared parameter, are shown once. */
function alike(changes: readonly Change[]): Change[][] {
  const ordered = changes.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const groups = groupBy(ordered, ({ kind, tool, into, details }) =>
    JSON.stringify(kind === 'edited' || kind === 'removed' ? [kind, into, details] : tool),
  );
  return [...groups.values()];
}

function groupBlocks([first, ...others]: Change[], section: SectionContext): Block[] {
  if (!first) return [];
  const [, ...body] = changeBlocks(first, section);
  const shown = others.slice(0, section.limits.rows).map(({ tool }) => toolName(tool, section));
  const rest = others.length - shown.length;
  return [
    { paragraph: joined([rest > 0 && `${rest} more tools`, ...shown, title(first, section)], ', ') },
    ...body,
  ];
}

export function changeSection(section: SectionContext): Block[] {
  const { toolset, limits } = section;
  const names = (tools: string[]): Inline =>
    joined(
      [
        ...tools.slice(0, limits.rows).map((tool) => toolName(tool, section)),
        tools.length > limits.rows && '…',
      ],
      ', ',
    );
  return [
    ...toolset.prompts.flatMap(({ kind, base, head }): Block[] => [
      { paragraph: `${PROMPTS[kind]} edited` },
      { quote: wordDiff(base, head, limits) },
    ]),
    ...capped(alike(toolset.changes), limits, (shown) =>
      shown.flatMap((group) => groupBlocks(group, section)),
    ),
    ...capped(toolset.profiles, limits, (shown) => [
      {
        header: ['profile', 'gains', 'loses'],
        rows: shown.map(({ profile, gained, lost }) => [{ code: profile }, names(gained), names(lost)]),
      },
    ]),
  ];
}
