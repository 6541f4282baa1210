import type { ToolsetSide } from '../../../model/evidence.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { surroundings, type TextRange } from '../../../model/text/sentences.ts';
import { distinct } from '../each-tool.ts';
import { textsOf, type Text } from '../prose/passages.ts';
import type { RuleReport, Rule } from '../types.ts';
import { examplesIn, parameterNamed } from './extract/index.ts';
import { cuedLists } from './extract/lists.ts';
import type { Example } from './types.ts';

const CAVEAT =
  /\b(?:deprecated|obsolete|outdated|out of date|(?:old|older|legacy|previous|former)[ -](?:\w+ )?(?:syntax|format|style|form|example|way|notation)|no longer (?:works?|supported|valid|accepted|recommended|used|applies)|(?:does not|doesn['’]t|won['’]t|will not) work any ?(?:more|longer)|(?:was|were|has been|have been) (?:removed|replaced|renamed))\b|[([]legacy[)\]]|\blegacy:/i;
const POINTS_BACK =
  /\b(?:examples?|above|(?:this|that|these|those) (?:syntax|format|form|style|notation|value))\b|^\W*(?:note\W+)?(?:this|that) (?:is|was|no)\b/i;
const QUOTED = /"[^"\n]*"|`[^`\n]*`|(?<!\w)'[^'\n]*'/g;

function sharesSyntax(example: string, sentence: string): boolean {
  return (example.match(/\w+[:=]|[\w-]{3,}/g) ?? []).some((piece) =>
    /[:=]$/.test(piece)
      ? sentence.includes(piece) && !/^note/i.test(piece)
      : (sentence.match(QUOTED) ?? []).some((quoted) => quoted.slice(1, -1) === piece),
  );
}

/** The words that disown the example, in its own sentence or in a next one that is about it. */
function caveatOn(text: string, stretch: TextRange): string | undefined {
  const { lead, tail, next } = surroundings(text, stretch);
  if (/\bdefaults?(?: to| is|:)? *$/i.test(lead)) return undefined;
  // In "x is deprecated; use y", y is the replacement.
  const own =
    lead
      .split(/\b(?:use|pass|prefer|instead|now|new|current|in favou?r of|replaced (?:by|with))\b/i)
      .at(-1) ?? '';
  const successor = own !== lead;
  const label = CAVEAT.exec(own.replace(QUOTED, ''));
  // "Lists deprecated packages, e.g. 'left-pad'" is about packages.
  const describesData =
    label &&
    /^deprecated$/i.test(label[0]) &&
    /\bdeprecated (?!example|syntax|form|usage|but|and|since)[a-z]/i.test(own);
  const after =
    successor && /\b(?:old|legacy|former|previous)\b/i.test(tail) ? '' : (tail.split(QUOTED)[0] ?? '');
  const later =
    POINTS_BACK.test(next) || sharesSyntax(text.slice(stretch.start, stretch.end), `${tail} ${next}`)
      ? `${tail} ${next}`
      : '';
  const trailing = CAVEAT.exec(after.replace(/\bdeprecated (?=[a-z]+s\b)/i, '')) ?? CAVEAT.exec(later);
  return ((describesData ? null : label) ?? trailing)?.[0];
}

function reportOn(text: Text, stretch: TextRange): RuleReport[] {
  const caveat = caveatOn(text.text, stretch);
  if (caveat === undefined) return [];
  const written = clipped(text.text.slice(stretch.start, stretch.end).replaceAll('`', ''), 80);
  return [
    {
      ...text.at(stretch.start),
      message: `The example \`${written}\` in ${text.label} is kept with the caveat "${caveat}". A model copies the example and skips the caveat.`,
      remedy: 'Replace it with an example of what works now, and delete the caveat.',
    },
  ];
}

function deprecatedReport({ target, parameter, source, at }: Example): RuleReport[] {
  const deprecated = parameterNamed(target, parameter)?.schema.deprecated === true;
  if (!deprecated || source === 'default' || at.path?.includes('properties')) return [];
  const message = `An example of calling \`${target.name}\` uses \`${parameter}\`, which is deprecated. A model copies the example.`;
  return [{ ...at, key: parameter, message, remedy: 'Show the parameter that replaces it.' }];
}

/** What follows "Example:" is an example, even where it is not clear which parameter it is for. */
function announced({ text }: Text): TextRange[] {
  return cuedLists(text)
    .flatMap(({ weak, literals }) => (weak ? [] : literals))
    .filter(({ delimited, start, end }) => delimited || /\w[:=]\S/.test(text.slice(start, end)));
}

function check(side: ToolsetSide): RuleReport[] {
  const examples = examplesIn(side);
  return distinct([
    ...examples.flatMap(({ written, target, parameter }) =>
      written && (parameter === '' || parameterNamed(target, parameter))
        ? reportOn(written.text, written)
        : [],
    ),
    ...textsOf(side)
      .filter(({ text }) => CAVEAT.test(text))
      .flatMap((text) => announced(text).flatMap((stretch) => reportOn(text, stretch))),
    ...examples.flatMap(deprecatedReport),
  ]);
}

export const exampleStale: Rule = {
  id: 'example-stale',
  severity: 'warning',
  doc: {
    summary: 'An example is kept with a caveat or a "deprecated" label, or uses a deprecated parameter.',
    why: 'A model follows an example more closely than the sentence beside it, so it goes on sending the old form.',
    fix: 'Replace the example, and delete the caveat.',
    example: {
      bad: 'Example: query="owner=ana". This syntax is deprecated.',
      good: 'Example: query="owner:ana".',
    },
  },
  check,
};
