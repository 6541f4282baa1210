import type { Count } from '../counter.ts';
import { declaration } from './namespace.ts';
import type { Billing, BillingOptions, BilledMessage, ToolChoice } from './types.ts';

const CL100K = /gpt-(3\.?5|4)(?![o.\d])/;
const EARLY = /gpt-4(-32k)?(-0314|-0613)?$|gpt-3.*-0613/;
const O_SERIES = /(^|\W)o\d/;

const NAMESPACE = 'namespace functions {\n\n} // namespace functions';
/** The tokens that recorded bills show for having tools, beyond their text: see docs/figures.md. */
const OVERHEAD = {
  oSeries: { chat: 10, responses: 9 },
  /** GPT-5 and later. `serialResponses` is with parallel calls turned off. */
  reasoning: { chat: 91, responses: 9, serialResponses: 87 },
  chat: { inSystemMessage: 5, asOwnMessage: 9 },
  responses: { always: 3, requiredChoice: 9 },
  /** For naming the tool to call, beside the name itself. */
  namedChoice: { early: 4, current: 7 },
};
const PER_MESSAGE = 4;
const PER_REQUEST = { reasoning: 2, other: 3 };

/** What Chat adds to the namespace up to GPT-4.1: the tools join a system message, or make one of their own. */
function chatOverhead([first]: readonly BilledMessage[], count: Count): number {
  return first?.role === 'system'
    ? OVERHEAD.chat.inSystemMessage + count(`${first.text}\n\n`) - count(first.text)
    : OVERHEAD.chat.asOwnMessage;
}

export function openaiBilling(model: string, api: 'chat' | 'responses', options: BillingOptions): Billing {
  const style = EARLY.test(model) ? 'early' : 'current';
  const reasoning = !/gpt-[34]/.test(model);

  const overhead = (choice: ToolChoice, messages: readonly BilledMessage[], count: Count): number => {
    if (O_SERIES.test(model)) return OVERHEAD.oSeries[api];
    const serial = api === 'responses' && options.parallelToolCalls === false;
    if (reasoning) return OVERHEAD.reasoning[serial ? 'serialResponses' : api];
    const forced = typeof choice === 'object' ? OVERHEAD.namedChoice[style] + count(choice.name) : 0;
    if (api === 'chat') return chatOverhead(messages, count) + forced;
    return OVERHEAD.responses.always + (choice === 'required' ? OVERHEAD.responses.requiredChoice : forced);
  };

  return {
    method: 'computed',
    encoding: CL100K.test(model) ? 'cl100k' : 'o200k',
    text: (text, count) => count(text),
    framing: (messages) =>
      PER_MESSAGE * messages.length + (reasoning ? PER_REQUEST.reasoning : PER_REQUEST.other),
    preamble: (choice, messages, count) => count(NAMESPACE) + overhead(choice, messages, count),
    // The `;` that ends one declaration shares a token with the `//` that starts the next.
    tool: (tool, count) => count(`;\n\n${declaration(tool, style)}`),
  };
}
