import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolshiftJson } from '../../support/cli.ts';
import { CASES, DESK, faults, INVOICE, REFUND, reviewOf, RIVAL, TOOLS, TRACK } from '../../support/desk.ts';
import { standInModel } from '../../support/model.ts';
import { pullRequest } from '../../support/repository.ts';

const TEXT = RIVAL.description;
const yaml = (description: string) =>
  `name: find_order\ndescription: ${description}\ninputSchema: { type: object }\n`;
const typescript = (description: string) =>
  `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\nconst server = new McpServer({ name: 'a' });\nserver.registerTool('find_order', { description: ${description}, inputSchema: {} }, () => {});\n`;
const go = (description: string) =>
  `package main\n\nimport "github.com/mark3labs/mcp-go/mcp"\n\nvar find = mcp.NewTool("find_order", mcp.WithDescription(${description}))\n`;

describe('--fix repairs a regression', () => {
  test.each([
    ['order.json', JSON.stringify(RIVAL, null, 2).replaceAll('\n', '\r\n')],
    ['order.yaml', yaml(`${TEXT} # keep`)],
    ['order.yaml', yaml(`'${TEXT}'`)],
    ['order.yaml', yaml(`>\n  ${TEXT}\n`)],
    ['order.ts', typescript(`'Orders. ' +\n  '${TEXT}'`)],
    ['order.ts', typescript(`\`\n  ${TEXT}\n\``)],
    [
      'order.py',
      `from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("a")\n\n@mcp.tool()\ndef find_order(number: str) -> str:\n    """${TEXT}\n\n    Args:\n        number: The order number.\n    """\n`,
    ],
    ['order.go', go(`"${TEXT}"`)],
    ['order.go', go(`\`${TEXT}\``)],
  ])('in %s, written %j', async (file, text) => {
    const repo = pullRequest(DESK, { [file]: text });
    const before = await toolshiftJson(repo.path, ['review']);
    const { fix } = before.findings.find(({ rule }) => rule === 'routing-regression');
    expect(fix).toMatchObject({ file, tested: { router: 'lexical', cases: 4, repaired: 1, broken: 0 } });
    expect(fix.tokens).toBeGreaterThan(5);

    expect((await toolshiftJson(repo.path, ['review', '--fix'])).verdict).toBe('pass');
    expect(readFileSync(join(repo.path, file), 'utf8')).toBe(text.replace(fix.before, () => fix.after));
    const { tools } = await toolshiftJson(repo.path, ['list']);
    expect(tools.find(({ name }) => name === 'find_order').description).toMatch(
      /warehouse yet\.\s.*track_shipment/,
    );
  });
});

test('--fix writes the new name where a description has the old one', async () => {
  const pointing = { ...REFUND, description: `${REFUND.description} For a "receipt", use get_invoice.` };
  const repo = pullRequest(
    { ...DESK, 'tools.json': [TRACK, pointing, INVOICE] },
    { 'tools.json': [TRACK, pointing, { ...INVOICE, name: 'read_invoice' }] },
  );
  expect(faults(await toolshiftJson(repo.path, ['review']))).toContain(
    'error dangling-reference issue_refund',
  );
  expect((await toolshiftJson(repo.path, ['review', '--fix'])).verdict).toBe('pass');
  expect(readFileSync(join(repo.path, 'tools.json'), 'utf8')).toContain(
    'For a \\"receipt\\", use read_invoice.',
  );
});

const offered = ({ findings }) =>
  findings.filter(({ rule, fix }) => rule === 'routing-regression' && fix).map(({ fix }) => fix.summary);

test('no fix is offered that would break the token budget', async () => {
  const changed = { 'tools.json': [...TOOLS, RIVAL] };
  const free = await reviewOf(DESK, changed);
  const tight = await reviewOf(
    {
      ...DESK,
      'toolshift.yml': `router: lexical\ntokens: { max-total: ${free.toolsets[0].tokens[0].head} }`,
    },
    changed,
  );
  expect([offered(free).length, offered(tight).length]).toEqual([1, 0]);
});

describe('with a model', () => {
  const SENTENCE = 'For parcels on their way, use `track_shipment`.';
  const RIGHT = new Map(
    [...`${CASES}"Is my order packed?" -> find_order\n`.matchAll(/"(.*)" -> (.*)/g)].map(
      ([, message, tool]) => [message, tool],
    ),
  );

  /** The rival takes the parcel case until it has the sentence. `spoils` is a case that the sentence then breaks. */
  async function reviewed(draft: string, spoils?: string) {
    const model = await standInModel(({ message, tools }) => {
      if (tools.length === 0) return { text: draft };
      const rival = tools.find(({ name }) => name === 'find_order');
      const guided = rival?.description.includes(draft);
      if (message.includes('parcel') && rival && !guided) return 'find_order';
      if (message === spoils && guided) return 'track_shipment';
      return tools.find(({ name }) => name === RIGHT.get(message))?.name ?? null;
    });
    const changed = {
      'tools.json': [...TOOLS, RIVAL],
      'more.routing': '"Is my order packed?" -> find_order',
    };
    const review = await reviewOf(DESK, changed, ...model.flags);
    model.close();
    expect(faults(review)).toEqual(['error routing-regression track_shipment']);
    return offered(review);
  }

  test('its sentence is offered when it works', async () => {
    expect(await reviewed(SENTENCE)).toEqual([`Add to \`find_order\`: "${SENTENCE}"`]);
  });

  test('not when it breaks a case that the drafter did not see', async () => {
    expect(await reviewed(SENTENCE, 'Is my order packed?')).toEqual([]);
  });

  test('nor when it is more than a sentence', async () => {
    expect(await reviewed('Use `track_shipment` ${process.exit()}.')).toEqual([]);
  });
});
