// The line for one edit to a definition, in brief or in full.
import { breaksFew } from '../../analyze/diff/reach.ts';
import type { Detail } from '../../model/change.ts';
import { clipped, excerpt } from '../../model/text/phrases.ts';
import { joined, series, strong, type Inline } from '../blocks.ts';
import { diffExcerpt, wordDiff } from '../word-diff.ts';
import { sentence, type SectionContext } from './context.ts';

const TEXT_KINDS = new Set<Detail['kind']>(['description-changed', 'parameter-description-changed']);
const IN_THE_RESULT = /^in the result: /;
export const BREAKS = strong('breaks callers');
export const IN_BRIEF = { text: 140, parameters: 8, details: 3, tools: 3, removed: 6 };

export interface EditContext extends SectionContext {
  brief: boolean;
}

function asText(value: Detail['base']): string {
  return typeof value === 'string' ? value : '';
}

export function shortened(whole: string, { brief, limits }: EditContext): string {
  return excerpt(whole, Math.min(limits.text, brief ? IN_BRIEF.text : Infinity));
}

export function diffOf(
  { base, head }: Pick<Detail, 'base' | 'head'>,
  { brief, limits }: EditContext,
): Inline {
  return (brief ? diffExcerpt : wordDiff)(asText(base), asText(head), limits);
}

/** The part of a tool that edits of one kind are to. */
function partOf(details: readonly Detail[], { brief, limits }: EditContext): Inline | false {
  const [{ kind, path, parameter, base, head }] = details as [Detail];
  const isResult = path[0] === 'outputSchema';
  if (parameter === undefined) {
    if (TEXT_KINDS.has(kind)) return isResult ? "result's description" : 'description';
    return isResult && path.length > 1 && 'result';
  }
  const codes = details.map((detail) => ({ code: clipped(detail.parameter ?? '', 100) }));
  const names = series(codes, Math.min(limits.rows, brief ? IN_BRIEF.parameters : Infinity));
  const named =
    kind === 'parameter-renamed'
      ? [{ code: clipped(parameter.slice(0, -asText(head).length) + asText(base), 100) }, ' is now ', names]
      : names;
  return [isResult ? 'result field ' : '', named];
}

/** The words that were edited, or those of a new parameter. */
function wordsOf(detail: Detail, context: EditContext): Inline {
  // Two long stretches of code have no excerpt that can be read.
  const isShort = [detail.base, detail.head].every((text) => asText(text).length <= IN_BRIEF.text);
  const hasText =
    TEXT_KINDS.has(detail.kind) || (detail.kind === 'unresolved-changed' && (isShort || !context.brief));
  return hasText && detail.base !== detail.head
    ? diffOf(detail, context)
    : shortened(detail.description ?? '', context);
}

/** "`limit` added, optional, in 3 tools: How many to return". The details differ only in their parameter. */
export function detailLine(details: readonly Detail[], context: EditContext, where?: Inline): Inline {
  const [first] = details as [Detail];
  const { kind, variant, summary, breaking } = first;
  const words = wordsOf(first, context);
  const part = partOf(details, context);
  const isSaid = kind === 'parameter-renamed' || (TEXT_KINDS.has(kind) && words !== '');
  const what = [
    part && kind === 'unresolved-changed' ? [part, ','] : part,
    !isSaid && sentence(part ? summary.replace(IN_THE_RESULT, '') : summary, context.limits),
    variant && !kind.startsWith('variant-') && ['in the variant ', { code: clipped(variant, 100) }],
    where,
  ];
  return joined(
    [joined(what, ' '), breaking && (breaksFew(first) ? 'may break callers' : BREAKS), words],
    ': ',
  );
}

/** Equal for the details that one line can say: the same edit, with no words of its own, to several parameters. */
export function lineKey(detail: Detail, context: EditContext): unknown {
  const { parameter, summary, breaking, variant } = detail;
  return parameter === undefined || wordsOf(detail, context) !== ''
    ? detail
    : JSON.stringify([summary, breaking, variant]);
}
