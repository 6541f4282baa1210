import { counted, grouped, signed } from '../../model/text/phrases.ts';
import type { TokenCounts, TokenReport } from '../../model/tokens.ts';
import { capped, faint, joined, type Block, type Inline } from '../blocks.ts';
import { dollars, percent, toolName, wasEdited, type SectionContext } from './context.ts';

const LARGEST_UNEDITED = 3;

export function approximate({ method }: TokenReport, figure: string): string {
  return method === 'estimated' ? `≈ ${figure}` : figure;
}

export function costOf({ dollarsPerThousand: cost }: TokenReport): Inline {
  if (!cost) return faint('price unknown');
  return cost.cached === null
    ? dollars(cost.uncached)
    : `${dollars(cost.uncached)} (${dollars(cost.cached)} cached)`;
}

export function windowShare({ head, contextWindow }: TokenReport): Inline {
  return contextWindow ? percent(head, contextWindow) : faint('unknown');
}

function sizeCells({ base, head }: TokenCounts): Inline[] {
  return [grouped(base), grouped(head), head === base ? '0' : signed(head - base)];
}

function modelTable({ toolset, limits }: SectionContext): Block[] {
  return capped(toolset.tokens, limits, (shown) => [
    {
      header: ['model', 'base', 'this PR', 'change', 'for 1,000 requests', 'of the context'],
      rows: shown.map((report) => [
        joined(
          [
            { code: report.model },
            report.method === 'estimated' && faint('(estimate)'),
            report.method === 'counted' && faint("(provider's count)"),
          ],
          ' ',
        ),
        ...sizeCells(report),
        costOf(report),
        windowShare(report),
      ]),
    },
  ]);
}

function toolTable(report: TokenReport, section: SectionContext): Block[] {
  const touched = ({ tool, base, head }: TokenReport['tools'][number]): boolean =>
    base !== head || wasEdited(tool, section.toolset);
  const edited = report.tools
    .filter(touched)
    .toSorted((a, b) => Math.abs(b.head - b.base) - Math.abs(a.head - a.base));
  const unedited = report.tools.filter((row) => !touched(row)).toSorted((a, b) => b.head - a.head);
  const others = unedited.slice(LARGEST_UNEDITED);
  const othersSize = others.reduce((sum, { head }) => sum + head, 0);
  const row = (label: Inline, sizes: TokenCounts): Inline[] => [
    label,
    ...sizeCells(sizes),
    report.head > 0 ? percent(sizes.head, report.head) : '',
  ];
  return capped(edited.length > 0 ? edited : [undefined], section.limits, (shown) => [
    {
      header: [`tool, on ${report.model}`, 'base', 'this PR', 'change', 'share'],
      rows: [
        ...shown.flatMap((sizes) => (sizes ? [row(toolName(sizes.tool, section), sizes)] : [])),
        ...unedited
          .slice(0, LARGEST_UNEDITED)
          .map((sizes) => row([toolName(sizes.tool, section), ' ', faint('(not edited)')], sizes)),
        ...(others.length > 0
          ? [
              row(faint(`${counted(others.length, 'more tool')} (not edited)`), {
                base: othersSize,
                head: othersSize,
              }),
            ]
          : []),
      ],
    },
  ]);
}

export function partsOf({
  profiles = [],
  deferred,
  prompt,
  base,
  head,
}: TokenReport): [Inline, TokenCounts][] {
  const parts: [Inline, TokenCounts][] = profiles.map((sizes) => [
    ['profile ', { code: sizes.profile }],
    sizes,
  ]);
  if (deferred)
    parts.push(
      ['always loaded', { base: base - deferred.base, head: head - deferred.head }],
      ['deferred', deferred],
    );
  if (prompt) parts.push(['system prompt and instructions, on top', prompt]);
  return parts;
}

export function tokenSection(section: SectionContext): Block[] {
  const { toolset, limits } = section;
  const [report] = toolset.tokens;
  if (!report) return [];
  const difference = report.head - report.base;
  const parts: [Inline, TokenCounts][] = [
    ...partsOf(report).filter(([, sizes]) => sizes !== report.prompt || sizes.base !== sizes.head),
    ...toolset.responses.map((sizes): [Inline, TokenCounts] => [
      ['result of ', { code: sizes.tool }, ' in ', { code: sizes.file, file: sizes.file }],
      sizes,
    ]),
  ];
  const carried =
    difference === 0
      ? ''
      : `Every request ${difference > 0 ? 'now carries' : 'is spared'} the difference, also those for tools that were not edited. `;
  const voided =
    toolset.changes.length > 0 && report.base > 0
      ? 'An edit to any definition voids the prompt cache once.'
      : '';
  return [
    ...modelTable(section),
    ...(carried || voided ? [{ paragraph: carried + voided }] : []),
    ...toolTable(report, section),
    ...capped(parts, limits, (shown) => [
      {
        header: ['', 'base', 'this PR', 'change'],
        rows: shown.map(([label, sizes]) => [label, ...sizeCells(sizes)]),
      },
    ]),
  ];
}
