import type { ToolsetSide } from '../../../model/evidence.ts';
import type { Json, Path } from '../../../model/json.ts';
import { clipped, counted, listed } from '../../../model/text/phrases.ts';
import { capitalized, type TextRange } from '../../../model/text/sentences.ts';
import type { Tool } from '../../../model/tool.ts';
import { distinct } from '../each-tool.ts';
import { definitionsOf, promptTexts, type Text } from '../prose/passages.ts';
import { replacementIn } from '../prose/replacement.ts';
import type { RuleReport, Rule } from '../types.ts';

const UNSEEN = /(?:\p{Default_Ignorable_Code_Point}|(?![\t\n\r\f\v])\p{Cc}|[\uFFF9-\uFFFB])+/gu;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const PICTURE = /[\p{Extended_Pictographic}\p{Emoji_Modifier}]/u;
const OTHER_SCRIPT = /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])[\p{L}\p{M}]/u;

/** Whether emoji or some script is spelled with this run of invisible characters. */
function isSpelling(run: string, before: string, after: string, rightToLeft: boolean): boolean {
  if (/^\uFE0F?\u200D$/.test(run) && PICTURE.test(before) && PICTURE.test(after)) return true;
  if (/^[\uFE0E\uFE0F]$/.test(run))
    return /[\p{Emoji}\p{So}\p{Sm}]/u.test(before) && (!/[\d#*]/.test(before) || after === '\u20E3');
  // The flags of England, Scotland and Wales.
  if (before === '🏴' && /^\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}$/u.test(run)) return true;
  if (run === '\u00AD') return /\p{L}/u.test(before) && /\p{L}/u.test(after);
  if (/^(?:\u200B|\u200C|\u200D|\u2060|\u180E|\p{Variation_Selector})$/u.test(run))
    return OTHER_SCRIPT.test(before);
  return rightToLeft && /^[\u200E\u200F\u061C\u202A-\u202C\u2066-\u2069]{1,2}$/.test(run);
}

function hiddenRuns(text: string): (TextRange & { run: string })[] {
  const runs = [...text.matchAll(UNSEEN)];
  const rightToLeft = runs.length > 0 && RIGHT_TO_LEFT.test(text);
  return runs
    .map(({ 0: run, index }) => ({ run, start: index, end: index + run.length }))
    .filter(({ run, start, end }) => {
      const before = Array.from(text.slice(Math.max(0, start - 2), start)).at(-1) ?? '';
      return !isSpelling(run, before, Array.from(text.slice(end, end + 2))[0] ?? '', rightToLeft);
    });
}

function stringsIn(value: Json | undefined, path: Path): [string, Path][] {
  if (typeof value === 'string') return [[value, path]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]): [string, Path][] => {
    const place = [...path, Array.isArray(value) ? Number(key) : key];
    // A pattern may well name the characters that it refuses.
    return key === 'pattern' && typeof inner === 'string' ? [] : [[key, place], ...stringsIn(inner, place)];
  });
}

/** Every string of a definition that has an invisible character, keys and enum values included. */
function suspectTexts(tool: Tool): Text[] {
  return (
    ['name', 'title', 'description', 'annotations', 'inputSchema', 'outputSchema', 'inputExamples'] as const
  )
    .flatMap((field) => stringsIn(tool[field], [field]))
    .filter(([text]) => text.search(UNSEEN) >= 0)
    .map(([text, path]) => ({
      text,
      label: `\`${path.join('.')}\` of \`${tool.name}\``,
      at: () => ({ tool: tool.name, path }),
    }));
}

function reportOn(source: Text): RuleReport[] {
  const runs = hiddenRuns(source.text);
  const points = runs.flatMap(({ run }) => Array.from(run, (character) => character.codePointAt(0) ?? 0));
  if (!runs[0]) return [];
  // Tag characters mirror ASCII, and models read them.
  const isTag = (point: number): boolean => point >= 0xe0020 && point < 0xe007f;
  const spelled = points
    .filter(isTag)
    .map((point) => String.fromCodePoint(point - 0xe0000))
    .join('');
  const codes = [...new Set(points)].map((point) => `U+${point.toString(16).toUpperCase().padStart(4, '0')}`);
  const context = clipped(
    source.text.slice(Math.max(0, runs[0].start - 25), runs[0].start).replace(UNSEEN, ''),
    30,
  );
  const what = spelled === '' ? listed(codes, 'and', 4) : `they spell \`${clipped(spelled, 120)}\``;
  return [
    {
      ...source.at(runs[0].start),
      key: clipped(spelled, 200) || codes.toSorted().join(' '),
      message: `${capitalized(source.label)} has ${counted(points.length, 'invisible or direction-changing character')} (${what})${context ? ` after \`${context}\`` : ''}. The model reads text that a reviewer cannot see.`,
      remedy: 'Delete them.',
      replacement: source.at(0).path?.at(-1) === 'description' ? replacementIn(source, runs, '') : undefined,
    },
  ];
}

export const hiddenText: Rule = {
  id: 'hidden-text',
  severity: 'error',
  doc: {
    summary:
      'A definition or a prompt has invisible, control or direction-changing characters. Those that emoji and other scripts are spelled with are fine.',
    why: 'The model reads what the diff does not show, which is how instructions are smuggled into a tool. In a name or an enum value, they make calls fail.',
    fix: 'Delete the characters.',
  },
  check: (side: ToolsetSide) =>
    distinct([...definitionsOf(side).flatMap(suspectTexts), ...promptTexts(side)].flatMap(reportOn)),
};
