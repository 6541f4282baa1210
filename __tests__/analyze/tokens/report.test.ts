import { expect, test } from '@jest/globals';
import { countTokens } from '../../../src/apps/library/count-tokens.ts';
import { toolshiftJson } from '../../support/cli.ts';
import { KEY, standInModel, TOKENS_A_TOOL } from '../../support/model.ts';
import { pullRequest } from '../../support/repository.ts';
import { listening } from '../../support/servers.ts';
import { definition } from '../../support/tools.ts';

const track = definition('track_parcel', 'Finds where a parcel is now.', { id: 'The parcel' });
const cancel = definition('cancel_pickup', 'Calls off a courier who has not set out yet.', {
  booking: 'The booking',
});

async function tokensOf(config: object, base: unknown, head: unknown, env = {}) {
  const repo = pullRequest(
    { 'toolshift.yml': { router: 'lexical', ...config }, 'tools.json': base },
    { 'tools.json': head },
  );
  return (await toolshiftJson(repo.path, ['review', '--base', 'main'], env)).toolsets[0].tokens;
}

async function share(tools: unknown[], provider = 'openai', model = 'gpt-4o') {
  return (await countTokens({ provider, model, tools })) - (await countTokens({ provider, model }));
}

test('with no model named, one of each maker is counted, and unedited tools are listed', async () => {
  const reports = await tokensOf({}, [track], [track, cancel]);
  expect(reports.map(({ model, method }) => `${model} ${method}`)).toEqual([
    'gpt-4o computed',
    'claude-sonnet-5 estimated',
    'gemini-3.5-flash estimated',
  ]);
  const [base, head, alone] = await Promise.all(
    [[track], [track, cancel], [cancel]].map((tools) => share(tools)),
  );
  expect(reports[0]).toEqual({
    model: 'gpt-4o',
    method: 'computed',
    base,
    head,
    tools: [
      { tool: 'track_parcel', base: head - alone, head: head - alone },
      { tool: 'cancel_pickup', base: 0, head: head - base },
    ],
    dollarsPerThousand: {
      uncached: expect.closeTo((head - base) * 0.0025, 6),
      cached: expect.closeTo((head - base) * 0.00125, 6),
    },
    contextWindow: 128_000,
  });
});

test("the user's prices win, and a model that has none says so", async () => {
  const prices = {
    'gpt-4o': { input: 1000 },
    'house-model': { input: 2000, 'cached-input': 500, 'context-window': 8000 },
  };
  const models = ['openai:gpt-4o', 'house-model', 'constructor'];
  const reports = await tokensOf({ tokens: { models, prices } }, [track, cancel], [track]);
  const saved = (await share([track])) - (await share([track, cancel]));
  expect(reports).toMatchObject([
    { model: 'gpt-4o', dollarsPerThousand: { uncached: saved, cached: null }, contextWindow: 128_000 },
    {
      method: 'estimated',
      dollarsPerThousand: { uncached: saved * 2, cached: saved / 2 },
      contextWindow: 8000,
    },
    { method: 'estimated', dollarsPerThousand: null, contextWindow: null },
  ]);
});

test('profiles, deferred tools and instructions are counted apart', async () => {
  const [report] = await tokensOf(
    { profiles: { viewer: ['track_*'], agent: ['cancel_*'] } },
    { tools: [track] },
    { tools: [track, { ...cancel, defer_loading: true }], instructions: 'Ask for the id first' },
  );
  expect(report).toMatchObject({
    profiles: [
      { profile: 'viewer', base: report.base, head: report.base },
      { profile: 'agent', base: 0, head: await share([cancel]) },
    ],
    deferred: { base: 0, head: report.head - report.base },
    prompt: { base: 0, head: 5 },
  });
});

test('a renamed tool is one row', async () => {
  const [{ tools }] = await tokensOf({}, [track], [{ ...track, name: 'track_parcel_by_id' }]);
  expect(tools).toEqual([{ tool: 'track_parcel_by_id', base: tools[0].head - 2, head: expect.any(Number) }]);
});

test("only the router's own model is counted by its provider", async () => {
  const model = await standInModel(() => null);
  const config = {
    router: 'anthropic:claude-sonnet-5',
    'base-url': model.url,
    tokens: { models: ['claude-sonnet-5', 'claude-haiku-4-5'] },
  };
  const reports = await tokensOf(config, [track], [track, cancel], { ANTHROPIC_API_KEY: KEY }).finally(
    model.close,
  );
  expect(reports).toMatchObject([
    { model: 'claude-sonnet-5', method: 'counted', base: TOKENS_A_TOOL, head: 2 * TOKENS_A_TOOL },
    { model: 'claude-haiku-4-5', method: 'estimated' },
  ]);
});

test("the router's model is the default, and is estimated when its count endpoint fails", async () => {
  const { port, close } = await listening((_, response) => response.writeHead(404).end());
  const config = { router: 'anthropic:claude-haiku-4-5', 'base-url': `http://127.0.0.1:${port}` };
  const reports = await tokensOf(config, [track], [track, cancel], { ANTHROPIC_API_KEY: KEY }).finally(close);
  expect(reports).toMatchObject([{ model: 'claude-haiku-4-5', method: 'estimated' }]);
});
