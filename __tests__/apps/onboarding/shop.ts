import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/dist.ts';
import { standInModel, type Answer } from '../../support/model.ts';
import { definition } from '../../support/tools.ts';

export const WORKFLOW = '.github/workflows/toolshift.yml';

export const TOOLS = [
  definition('track_parcel', 'Shows where a shipped parcel is now and when it will arrive.'),
  definition('refund_order', 'Pays back the price of an order to the card that it was bought with.'),
];

export const SHOP = { 'tools.json': TOOLS };

export function read(root: string, file: string) {
  return readFileSync(join(root, file), 'utf8');
}

export function example(name: string) {
  return read(ROOT, `examples/workflows/${name}`);
}

/** The lines of a case file that are not comments. */
export function caseLines(root: string, file: string) {
  return read(root, file)
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));
}

export function jsonLines(...objects: object[]) {
  return objects.map((object) => JSON.stringify(object)).join('\n');
}

/** A model that drafts with `write`, and routes a message to the tool that it was drafted for. */
export function author(write: (names: string[], prompt: string) => object[] | Answer) {
  const meant = new Map<string, string | null>();
  return standInModel(({ message, tools }) => {
    if (tools.length > 0) return meant.get(message) ?? null;
    const data = JSON.parse(message.split('\n').at(-1) ?? '');
    const names = message.includes('"tool": "none"') ? ['none'] : data.tools.map(({ name }) => name);
    const written = write(names, message);
    if (!Array.isArray(written)) return written;
    for (const { message: text, tool } of written) meant.set(text, tool === 'none' ? null : tool);
    return { text: jsonLines(...written) };
  });
}

const REQUESTS = new Map([
  ['track_parcel', 'My boots have not come yet'],
  ['refund_order', 'I want my money for A-7'],
  ['none', 'Do you have a shop in Leeds?'],
]);

export function oneEach(names: string[]) {
  return names.map((tool) => ({
    message: REQUESTS.get(tool) ?? `Something about ${tool.length} and ${tool.slice(-3)}x`,
    tool,
  }));
}
