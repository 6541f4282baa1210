import type { BillingOptions, BilledMessage, ToolChoice } from '../../analyze/tokens/billing/types.ts';
import { openCounter } from '../../analyze/tokens/counter.ts';
import { billingOf } from '../../analyze/tokens/models.ts';
import { InputError } from '../../model/errors.ts';
import { isObject, type Json } from '../../model/json.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import { readToolList } from '../../read/sources/files/tools.ts';

const PROVIDERS = ['openai', 'openai-chat', 'openai-responses', 'anthropic', 'gemini'] as const;

/** Text, or a provider's list of content blocks, of which the text is counted. */
type Content = string | readonly unknown[] | null;

export interface TokenRequest {
  /** `openai-chat` is another name for `openai`. */
  provider: (typeof PROVIDERS)[number];
  model: string;
  system?: Content;
  messages?: readonly { role: string; content?: Content; parts?: Content }[];
  /** In the MCP, OpenAI, Anthropic, Gemini or Bedrock shape. */
  tools?: readonly unknown[] | null;
  toolChoice?: ToolChoice | null;
  options?: BillingOptions | null;
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join('\n');
  if (isObject(content)) return textOf(content.text);
  return typeof content === 'string' ? content : '';
}

function messagesOf(request: TokenRequest): BilledMessage[] {
  const system = textOf(request.system);
  const turns = (request.messages ?? []).map(({ role, content, parts }) => ({
    role,
    text: textOf(content ?? parts),
  }));
  return system ? [{ role: 'system', text: system }, ...turns] : turns;
}

/** The input tokens that the provider bills for a whole request, worked out offline. */
export async function countTokens(request: TokenRequest): Promise<number> {
  if (!PROVIDERS.includes(request.provider)) {
    throw new InputError(
      `\`${request.provider}\` is not a provider.`,
      didYouMean(
        String(request.provider),
        PROVIDERS,
        'Use `openai`, `openai-responses`, `anthropic` or `gemini`.',
      ),
    );
  }
  if (typeof request.model !== 'string') throw new InputError('The request names no model.', 'Set `model`.');

  const billing = billingOf(request, request.options ?? {});
  const count = await openCounter(billing.encoding);
  const messages = messagesOf(request);
  let tokens = billing.framing(messages);
  for (const { text } of messages) tokens += billing.text(text, count);

  if (request.tools?.length) {
    // As it would be sent: without undefined values, and with `toJSON` applied.
    const sent: Json = JSON.parse(JSON.stringify(request.tools));
    tokens += billing.preamble(request.toolChoice ?? 'auto', messages, count);
    for (const tool of readToolList(sent, { file: 'tools', line: 1 }).tools)
      tokens += billing.tool(tool, count);
  }
  return Math.round(tokens);
}
