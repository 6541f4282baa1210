import type { BillingOptions, ToolChoice } from '../../analyze/tokens/billing/types.js';
declare const PROVIDERS: readonly ['openai', 'openai-chat', 'openai-responses', 'anthropic', 'gemini'];
/** Text, or a provider's list of content blocks, of which the text is counted. */
type Content = string | readonly unknown[] | null;
export interface TokenRequest {
    /** `openai-chat` is another name for `openai`. */
    provider: (typeof PROVIDERS)[number];
    model: string;
    system?: Content;
    messages?: readonly {
        role: string;
        content?: Content;
        parts?: Content;
    }[];
    /** In the MCP, OpenAI, Anthropic, Gemini or Bedrock shape. */
    tools?: readonly unknown[] | null;
    toolChoice?: ToolChoice | null;
    options?: BillingOptions | null;
}
/** The input tokens that the provider bills for a whole request, worked out offline. */
export declare function countTokens(request: TokenRequest): Promise<number>;
export {};
