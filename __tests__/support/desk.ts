import { toolshiftJson } from './cli.ts';
import { pullRequest, type Files } from './repository.ts';
import { definition } from './tools.ts';

/** A small shop's tools, with no fault that any rule reports as an error or warning. */
const ORDER = { order_id: 'The order number, such as A-1042.' };
export const TRACK = definition(
  'track_shipment',
  'Get the carrier and the delivery date of a shipped parcel.',
  ORDER,
);
export const REFUND = definition(
  'issue_refund',
  'Give the customer their money back for one purchase.',
  ORDER,
);
export const INVOICE = definition(
  'get_invoice',
  'Get the receipt for one purchase as a PDF link, with the tax shown.',
  ORDER,
);
export const TOOLS = [TRACK, REFUND, INVOICE];

/** Takes the first case from `track_shipment`. */
export const RIVAL = definition(
  'find_order',
  'Find an order and see whether the parcel has left the warehouse yet.',
  ORDER,
);

export const CASES = `"Has my parcel left the warehouse?" -> track_shipment
"I want my money back" -> issue_refund
"Send me the receipt" -> get_invoice
"Are you open on Sundays?" -> none
`;

export const DESK = {
  'tools.json': { tools: TOOLS },
  'desk.routing': CASES,
  'toolshift.yml': 'router: lexical\n',
};

export function reviewOf(files: Files, changed: Files, ...flags: string[]) {
  return toolshiftJson(pullRequest(files, changed).path, ['review', ...flags]);
}

/** The new errors and warnings, as "severity rule tool". Overlap has tests of its own. */
export function faults({ findings }) {
  return findings
    .filter(({ state, severity }) => state === 'new' && severity !== 'note')
    .filter(({ rule }) => !['overlap', 'sibling-guidance', 'near-duplicate'].includes(rule))
    .map(({ severity, rule, tool }) => `${severity} ${rule} ${tool}`);
}

export function changesIn({ toolsets }) {
  return toolsets.flatMap(({ changes }) => changes.map(({ kind, tool }) => `${kind} ${tool}`));
}
