import type { Json } from '../../../model/json.ts';
import type { Count } from '../counter.ts';
import { claudePieces } from './pieces.ts';
import type { Billing, BillingOptions } from './types.ts';

/** The tokens of the tool-use system prompt, when the model may choose and when it must call. */
interface Preamble {
  auto: number;
  forced: number;
  /** With parallel calls turned off, where that is known to differ. */
  serial?: Partial<Preamble>;
}

// The first match counts. Fitted to recorded bills: see docs/figures.md.
const PREAMBLES: [model: RegExp, Preamble][] = [
  [/claude-3.*haiku/, { auto: 263, forced: 354 }],
  [/claude-3-5-sonnet-20240620/, { auto: 285, forced: 285 }],
  [/claude-3/, { auto: 311, forced: 311 }],
  [/[a-z]-4[-.][56](?!\d)/, { auto: 494, forced: 588, serial: { auto: 287 } }],
  [/[a-z]-4[-.]7(?!\d)/, { auto: 687, forced: 808 }],
  [/[a-z]-4(?![-.][89](?!\d))/, { auto: 311, forced: 314, serial: { auto: 285, forced: 270 } }],
  [/opus/, { auto: 278, forced: 401 }],
];
const LATEST_PREAMBLE: Preamble = { auto: 349, forced: 470 };

const UP_TO_4_6 = /claude-[23]|[a-z]-4(?![-.][7-9](?!\d))/;
/** Claude's tokens for each piece that `claudePieces` counts. The vocabulary changed after 4.6. */
const SCALE = { upTo46: 1.04, later: 1.385 };
const PER_TOOL = 6.4;
/** What a request pays for turning on thinking with a budget. */
const THINKING_OVERHEAD = 29;
const PER_REQUEST = 3;
const PER_TURN = 4;

/** JSON with a space after each comma and colon. */
function spacedJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, child]) => `${JSON.stringify(key)}: ${spacedJson(child)}`);
  return `{${members.join(', ')}}`;
}

export function anthropicBilling(model: string, options: BillingOptions): Billing {
  const scale = UP_TO_4_6.test(model) ? SCALE.upTo46 : SCALE.later;
  const text = (prose: string, count: Count): number => scale * claudePieces(prose, count);
  const preamble = PREAMBLES.find(([name]) => name.test(model))?.[1] ?? LATEST_PREAMBLE;
  const { auto, forced } = { ...preamble, ...(options.parallelToolCalls === false && preamble.serial) };
  return {
    method: 'estimated',
    encoding: 'o200k',
    text,
    framing: (messages) => {
      const turns = messages.filter(({ role }) => role !== 'system').length;
      return PER_REQUEST + PER_TURN * turns + (options.thinking === 'enabled' ? THINKING_OVERHEAD : 0);
    },
    preamble: (choice, _, count) => {
      if (typeof choice === 'object') return forced + text(choice.name, count);
      return choice === 'required' ? forced : auto;
    },
    tool: ({ name, description, inputSchema }, count) =>
      PER_TOOL + text(spacedJson({ description, name, parameters: inputSchema }), count),
  };
}
