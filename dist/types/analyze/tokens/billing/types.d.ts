import type { Tool } from '../../../model/tool.js';
import type { Count, Encoding } from '../counter.js';
export type BilledTool = Pick<Tool, 'name' | 'description' | 'inputSchema'>;
export type ToolChoice = 'auto' | 'none' | 'required' | {
    name: string;
};
/** What, beside the model, changes how a request is billed. */
export interface BillingOptions {
    parallelToolCalls?: boolean;
    /** Anthropic: `enabled` is thinking with a budget. */
    thinking?: string;
    /** Gemini: the request goes to Vertex AI. */
    vertex?: boolean;
    /** Gemini: the field that carries each schema, `parameters` or `parametersJsonSchema`. */
    schemaField?: string;
}
export interface BilledMessage {
    role: string;
    text: string;
}
/** How one model turns a request into billed tokens. The parts add up, and may be fractions. */
export interface Billing {
    method: 'computed' | 'estimated';
    encoding: Encoding;
    /** `count` is in `encoding`, which may only be near to the model's own. */
    text(text: string, count: Count): number;
    /** What surrounds the text of these messages. */
    framing(messages: readonly BilledMessage[]): number;
    /** What a request with any tools pays once. */
    preamble(choice: ToolChoice, messages: readonly BilledMessage[], count: Count): number;
    tool(tool: BilledTool, count: Count): number;
}
