import { isObject, type Json } from '../../../model/json.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { terms } from '../../../model/text/words.ts';
import type { Rule } from '../types.ts';
import { jsonIn, resultIn } from './result.ts';

const GENERIC_TERMS = new Set(
  terms(`error err exception failed failure fail internal server unknown unexpected occurred something went wrong bad
    invalid request input argument parameter not no found forbidden unauthorized denied status code http operation
    sorry oops unable cannot complete process execute call object null undefined none false true`),
);
const TRACE_LINE = /^\s+at |^\s+File "|^Traceback |^goroutine \d/;
/** Fields of an error that tell the model nothing about what to do. */
const BOOKKEEPING_KEY = /^(?:jsonrpc|type|code|id|(?:request|trace)_?id|timestamp|stack)$/i;
const OPENS_AS_AN_ERROR = /^\s*(?:\w*error\b|failed\b|traceback\b|(?:HTTP )?[45]\d\d [A-Z])/i;
const ERROR_CODE = /^e?\d+$/;
const LONGEST_PARSED = 100_000;
const FEWEST_SPECIFIC_TERMS = 2;

function stringsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (BOOKKEEPING_KEY.test(key)) return [];
    return /retry/i.test(key) ? ['retry later'] : stringsIn(inner);
  });
}

function looksFailed(body: Json | undefined, shown: string): boolean {
  if (!isObject(body)) return OPENS_AS_AN_ERROR.test(shown);
  const status = body.status ?? body.statusCode;
  return (
    Boolean(body.error) ||
    body.ok === false ||
    body.success === false ||
    status === 'error' ||
    (typeof status === 'number' && status >= 400)
  );
}

/** The text of an error result that names no cause and no next step. */
function bareError(text: string, tool: string): string | undefined {
  const { shown, failed } = resultIn(text);
  const body = shown.length < LONGEST_PARSED ? jsonIn(shown) : undefined;
  if (!failed && !looksFailed(body, shown)) return undefined;
  const lines = (isObject(body) ? stringsIn(body) : [shown]).flatMap((part) => part.split('\n'));
  const said = lines.filter((line) => !TRACE_LINE.test(line)).join(' ');
  const name = new Set(terms(tool));
  const specific = terms(said).filter(
    (term) => !GENERIC_TERMS.has(term) && !name.has(term) && !ERROR_CODE.test(term),
  );
  return specific.length < FEWEST_SPECIFIC_TERMS ? said : undefined;
}

export const responseErrorBare: Rule = {
  id: 'response-error-bare',
  severity: 'note',
  doc: {
    summary: 'An error recorded under `responses:` is only a code or a stock phrase.',
    why: 'The model cannot correct its call, so it repeats it or gives up.',
    fix: 'Say what was wrong and what to do next.',
    example: { bad: 'Error 400: Bad Request', good: '`since` must be a date such as 2026-03-01.' },
  },
  check: ({ contract }) =>
    contract.responses.flatMap(({ tool, file, text }) => {
      const said = bareError(text, tool);
      if (said === undefined) return [];
      return [
        {
          tool,
          key: file,
          place: { file, line: 1 },
          message: `A recorded error of \`${tool}\` says ${said.trim() ? `only "${clipped(said, 80)}"` : 'nothing'}. The model cannot correct its call, so it repeats it or gives up.`,
          remedy: 'Say what was wrong and what to do next.',
        },
      ];
    }),
};
