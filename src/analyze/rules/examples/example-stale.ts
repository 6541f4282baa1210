import type { ToolsetSide } from '../../../model/evidence.ts';
import { clipped } from '../../../model/text/phrases.ts';
import type { TextRange } from '../../../model/text/sentences.ts';
import { distinctReports } from '../each-tool.ts';
import { passagesOf, type Passage } from '../prose/passages.ts';
import type { RuleReport, Rule } from '../types.ts';
import { CAVEAT, caveatOn } from './caveats.ts';
import { examplesIn, parameterNamed } from './extract/index.ts';
import { introducedLists } from './extract/lists.ts';
import type { Example } from './types.ts';

function reportOn(passage: Passage, range: TextRange): RuleReport[] {
  const caveat = caveatOn(passage.text, range);
  if (caveat === undefined) return [];
  const written = clipped(passage.text.slice(range.start, range.end).replaceAll('`', ''), 80);
  return [
    {
      ...passage.at(range.start),
      message: `The example \`${written}\` in ${passage.label} is kept with the caveat "${caveat}". A model copies the example and skips the caveat.`,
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
function announced({ text }: Passage): TextRange[] {
  return introducedLists(text)
    .flatMap(({ weak, literals }) => (weak ? [] : literals))
    .filter(({ delimited, start, end }) => delimited || /\w[:=]\S/.test(text.slice(start, end)));
}

function check(side: ToolsetSide): RuleReport[] {
  const examples = examplesIn(side);
  return distinctReports([
    ...examples.flatMap(({ written, target, parameter }) =>
      written && (parameter === '' || parameterNamed(target, parameter))
        ? reportOn(written.passage, written)
        : [],
    ),
    ...passagesOf(side)
      .filter(({ text }) => CAVEAT.test(text))
      .flatMap((passage) => announced(passage).flatMap((range) => reportOn(passage, range))),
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
