import { groupBy } from '../../model/collections.ts';
import { clipped } from '../../model/text/phrases.ts';
import { capped, folded, joined, series, textOf, type Block, type Inline } from '../blocks.ts';
import { toolName, type Audience, type SectionContext } from './context.ts';
import { BREAKS } from './details.ts';
import { editEntries, type EditEntry } from './edits.ts';

/** The characters that stay in sight, so that a phone's first screen also has room for what to do. A line costs some. */
const ROOM = { alone: 1100, withFindings: 700, line: 30 };
const MOST_NAMES = 4;

function sizeOf({ item, below }: EditEntry): number {
  return [item, ...below].reduce<number>((sum, line) => sum + textOf(line).length + ROOM.line, 0);
}

/** How many of the entries fit. The first always does. */
function fitting(entries: readonly EditEntry[], room: number): number {
  let used = 0;
  const over = entries.findIndex((entry) => (used += sizeOf(entry)) > room);
  return over < 0 ? entries.length : Math.max(1, over);
}

/** "Also added `a` and `b`; edited `c` and 4 more." */
function restLine(
  entries: readonly EditEntry[],
  shown: readonly EditEntry[],
  section: SectionContext,
): Inline {
  const named = new Set(shown.flatMap(({ tools }) => tools));
  const kinds = Array.from(
    groupBy(entries, ({ kind }) => kind),
    ([kind, own]) => {
      const tools = [...new Set(own.flatMap((entry) => entry.tools))];
      const prompt = own.some((entry) => entry.tools.length === 0) ? ['the prompt'] : [];
      const verb = prompt.length === 0 && tools.every((tool) => named.has(tool)) ? 'more edits to' : kind;
      const names = tools
        .toSorted((a, b) => Number(named.has(a)) - Number(named.has(b)))
        .map((tool) => toolName(tool, section));
      return [`${verb} `, series([...prompt, ...names], Math.min(section.limits.rows, MOST_NAMES))];
    },
  );
  const breaks = entries.some(({ breaking }) => breaking);
  return ['Also ', joined(kinds, '; '), '.', breaks ? [' Some of that ', BREAKS, '.'] : ''];
}

function modelLines({ toolset: { model } }: SectionContext): Inline[] {
  if (!model) return [];
  const [base, head] = [model.base, model.head].map((name): Inline => ({ code: clipped(name, 100) }));
  return [['✏️ Model: ', base ?? '', ' is now ', head ?? '', '. The router stays as it is configured.']];
}

function profileLines(section: SectionContext): Inline[] {
  const names = (verb: string, tools: string[]): Inline | false =>
    tools.length > 0 && [
      verb,
      ' ',
      series(
        tools.map((tool) => toolName(tool, section)),
        Math.min(section.limits.rows, 20),
      ),
    ];
  return section.toolset.profiles.map(({ profile, gained, lost }) => [
    ['Profile ', { code: profile }, ' '],
    joined([names('gains', gained), names('loses', lost)], ', and '),
  ]);
}

/** What changed for the model: as much as fits in sight, and in a fold whatever that leaves out. */
export function changeBlocks(
  section: SectionContext,
  { unfolded }: Audience,
): { open: Block[]; folds: Block[] } {
  const { limits, findings } = section;
  const list = (items: (EditEntry | Inline)[]): Block[] =>
    capped(items, limits, (shown) => [{ list: shown }]);
  const full = editEntries({ ...section, brief: false });
  if (unfolded) return { open: list([...modelLines(section), ...full, ...profileLines(section)]), folds: [] };

  const brief = editEntries({ ...section, brief: true });
  const hasFindings = findings.some(
    ({ state, severity, quiet }) => state === 'new' && severity !== 'note' && !quiet,
  );
  const count = Math.min(limits.rows, fitting(brief, hasFindings ? ROOM.withFindings : ROOM.alone));
  const more = count < brief.length ? [restLine(brief.slice(count), brief.slice(0, count), section)] : [];
  const inSight = [...modelLines(section), ...brief.slice(0, count), ...more];
  const says = ({ item, below }: EditEntry): string => JSON.stringify([item, below]);
  const told = new Set(brief.slice(0, count).map(says));
  const untold = full.filter((entry) => !told.has(says(entry)));
  return {
    open: inSight.length > 0 ? [{ list: inSight }] : [],
    folds: folded(
      'Definition changes in full',
      list([...untold, ...profileLines(section)]),
      full.length === 0,
    ),
  };
}
