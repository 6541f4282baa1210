import { expect, test } from '@jest/globals';
import { memoryStore } from '../../src/host/cache/memory.ts';
import { memoryRevision } from '../../src/host/revision/memory.ts';
import type { Overrides } from '../../src/model/settings.ts';
import { runReview } from '../../src/review/review.ts';
import { model } from '../support/routing.ts';

const CASES = '"How hot is the kiln?" -> gauge\n"Mix a blue glaze" -> blend\n';
const GAUGE = `'Says how hot the kiln is.'`;

function program({ gauge = GAUGE, blend = `'Mixes a glaze.'`, input = '{}', instructions = 'undefined' }) {
  return `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import { polish, site } from 'glazier';
    import { z } from 'zod';
    const server = new McpServer({ name: 'kiln' }, { instructions: ${instructions} });
    server.registerTool('blend', { description: ${blend}, inputSchema: ${input} }, run);
    server.registerTool('gauge', { description: ${gauge}, inputSchema: {} }, run);`;
}

type Parts = Parameters<typeof program>[0];

async function review(base: Parts, head: Parts, overrides: Overrides = { router: ['lexical'] }) {
  const side = (parts: Parts) => memoryRevision({ 'kiln.routing': CASES, 'server.ts': program(parts) });
  const { verdict, toolsets } = await runReview(
    { base: side(base), head: side(head), overrides, trust: { fork: false, keyless: false } },
    { cache: memoryStore(), env: {}, now: () => new Date('2026-12-01'), progress: () => {} },
  );
  const [{ changes, routing, tokens }] = toolsets;
  return {
    verdict,
    outcomes: routing[0].cases.map(({ outcome }) => outcome),
    summaries: changes.flatMap(({ details }) => details.map(({ summary }) => summary)),
    growth: tokens[0].head - tokens[0].base,
  };
}

test.each([`polish(${GAUGE})`, '`Says ${polish()} is.`'])(
  'a description that becomes %s is routed and counted as it was, and the review says so',
  async (gauge) => {
    expect(await review({}, { gauge })).toEqual({
      verdict: 'pass',
      outcomes: ['same', 'same'],
      summaries: ['`description` can no longer be worked out, and may have changed'],
      growth: 0,
    });
  },
);

test('a case that may rest on the unknown part of a new wording is run, and does not block', async () => {
  const { verdict, outcomes, summaries } = await review({}, { gauge: '`Deprecated. ${polish()}`' });
  expect([verdict, outcomes[0], summaries[0]]).toEqual(['pass', 'regressed', 'description changed']);
});

test("known words that take another tool's case still block", async () => {
  const blend = '`How hot is the kiln? How hot a kiln is, and how hot a glaze. ${site}`';
  expect(
    (
      await review(
        { gauge: `'Reads a sensor, such as that of the kiln.'` },
        { blend, gauge: `'Reads a sensor, such as that of the kiln.'` },
      )
    ).verdict,
  ).toBe('fail');
});

test('a model is sent no gap and no source code, when it routes or drafts a fix', async () => {
  const { requests, overrides } = await model(({ tools, message }) => {
    if (tools.length === 0) return { text: 'For heat, use `gauge`.' };
    const grabs = tools.some(({ description }) => description?.includes('anything'));
    return grabs || message.includes('glaze') ? 'blend' : 'gauge';
  });
  const base = {
    blend: '`Mixes a glaze at ${site.name}.`',
    input: '{ shade: z.enum([`deep_${site.hue}`]).describe(`One of ${site.shades}`) }',
    instructions: '`Help the potters of ${site.town}.`',
  };
  const { verdict } = await review(base, { ...base, blend: '`Does anything at ${site.name}.`' }, overrides);
  const sent = JSON.stringify(requests.map(({ body }) => body));
  expect([verdict, requests.some(({ tools }) => tools.length === 0)]).toEqual(['fail', true]);
  expect(sent).toContain('Help the potters of');
  expect(sent).not.toMatch(/…|site\.|deep_/);
});

test('instructions that can no longer be worked out are sent as the base has them', async () => {
  const { requests, overrides } = await model(({ message }) =>
    message.includes('glaze') ? 'blend' : 'gauge',
  );
  const head = { instructions: `polish('Help potters.')`, blend: `'Mixes any glaze.'` };
  await review({ instructions: `'Help potters.'` }, head, overrides);
  expect([...new Set(requests.map(({ system }) => system))]).toEqual([
    expect.stringContaining('Help potters.'),
  ]);
});
