import type { Json } from '../../toolset/json.ts';
import type { Billing, BillingOptions } from './types.ts';

/** The tool-use system prompt, when the model may choose and when it must call. The first match counts. */
const PREAMBLES: [model: RegExp, auto: number, forced: number][] = [
  [/claude-3.*haiku/, 263, 361],
  [/claude-3/, 311, 311],
  [/(sonnet|opus)-4(-[01])?(-\d{8}|@|$)|claude-4-(sonnet|opus)/, 312, 314],
  [/4[-.][56]/, 495, 592],
  [/opus-4[-.]7/, 691, 811],
  [/opus/, 292, 416],
];
const LATEST_PREAMBLE = [360, 480];

function spaced(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spaced).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, child]) => `${JSON.stringify(key)}: ${spaced(child)}`);
  return `{${members.join(', ')}}`;
}

export function anthropicBilling(model: string, options: BillingOptions): Billing {
  const early = /claude-3|-4(?![-.][7-9](?!\d))/.test(model);
  const [auto = 0, forced = 0] =
    PREAMBLES.find(([name]) => name.test(model))
      ?.slice(1)
      .map(Number) ?? LATEST_PREAMBLE;
  return {
    method: 'estimated',
    encoding: 'o200k',
    scale: early ? 1.08 : 1.4,
    framing: () => 7 + (options.thinking === 'enabled' ? 29 : 0),
    preamble: (choice) => (choice === 'auto' || choice === 'none' ? auto : forced),
    tool: ({ name, description, inputSchema }, count) =>
      count(spaced({ description, name, parameters: inputSchema })) * (early ? 1.048 : 1.355) + 6.2,
  };
}
