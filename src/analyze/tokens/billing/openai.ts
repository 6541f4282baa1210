import type { Count } from '../counter.ts';
import { declaration } from './namespace.ts';
import type { Billing, BillingOptions, BilledMessage, ToolChoice } from './types.ts';

const CL100K = /gpt-(3\.?5|4)(?![o.\d])/;
const EARLY = /gpt-4(-32k)?(-0314|-0613)?$|gpt-3.*-0613/;
const O_SERIES = /(^|\W)o\d/;

const NAMESPACE = 'namespace functions {\n\n} // namespace functions';

/** What Chat adds to the namespace up to GPT-4.1: the tools join a system message, or make one of their own. */
function chatOverhead([first]: readonly BilledMessage[], count: Count): number {
  return first?.role === 'system' ? 5 + count(`${first.text}\n\n`) - count(first.text) : 9;
}

// The constants are what recorded bills show beyond the text: see docs/tokens.md.
export function openaiBilling(model: string, api: 'chat' | 'responses', options: BillingOptions): Billing {
  const dialect = EARLY.test(model) ? 'early' : 'current';
  const reasoning = !/gpt-[34]/.test(model);

  const overhead = (choice: ToolChoice, messages: readonly BilledMessage[], count: Count): number => {
    if (O_SERIES.test(model)) return api === 'chat' ? 10 : 9;
    if (reasoning) return api === 'chat' ? 91 : options.parallelToolCalls === false ? 87 : 9;
    const forced = typeof choice === 'object' ? (dialect === 'early' ? 4 : 7) + count(choice.name) : 0;
    if (api === 'chat') return chatOverhead(messages, count) + forced;
    return 3 + (choice === 'required' ? 9 : forced);
  };

  return {
    method: 'computed',
    encoding: CL100K.test(model) ? 'cl100k' : 'o200k',
    text: (text, count) => count(text),
    framing: (messages) => 4 * messages.length + (reasoning ? 2 : 3),
    preamble: (choice, messages, count) => count(NAMESPACE) + overhead(choice, messages, count),
    // The `;` that ends one declaration shares a token with the `//` that starts the next.
    tool: (tool, count) => count(`;\n\n${declaration(tool, dialect)}`),
  };
}
