import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toolshiftJson } from '../../../support/cli.ts';
import { KEY } from '../../../support/model.ts';
import { folder, pullRequest } from '../../../support/repository.ts';
import { CASES, filesOf, FIND, line, route, SHOP, TRACK } from '../../../support/routing.ts';

const one = { cases: CASES.slice(0, 1), config: { router: 'command:sh agent.sh' } };
const calling = (name: string) => `echo '{"calls": [{"name": "${name}", "args": {}}]}'`;
const FOLLOWS_TOOLS = `if grep -q find_order; then ${calling('find_order')}; else ${calling('track_parcel')}; fi\n`;

async function review(path: string, ...flags: string[]) {
  const { exitCode, toolsets, notices } = await toolshiftJson(path, ['review', '--base', 'main', ...flags]);
  const [run] = toolsets[0].routing;
  return { exitCode, notices, calls: run.calls, lines: run.cases.map(line) };
}

test('the agent gets a versioned request, and only the key that it is given', async () => {
  const config = {
    router: { use: 'command:sh agent.sh', 'api-key-env': 'OPENAI_API_KEY' },
    lookups: { get_invoice: 'A-7' },
  };
  const agent = `cat > request.json; echo "$OPENAI_API_KEY/$ANTHROPIC_API_KEY" > keys
    if grep -q A-7 request.json; then ${calling('track_parcel')}; else ${calling('get_invoice')}; fi`;
  const cwd = folder({ ...filesOf({ ...one, config, system: 'Be brief.' }), 'agent.sh': agent });
  const { exitCode } = await toolshiftJson(cwd, ['test'], {
    OPENAI_API_KEY: KEY,
    ANTHROPIC_API_KEY: 'other',
  });
  expect([exitCode, readFileSync(join(cwd, 'keys'), 'utf8')]).toEqual([0, `${KEY}/\n`]);
  expect(JSON.parse(readFileSync(join(cwd, 'request.json'), 'utf8'))).toEqual({
    version: 1,
    system: 'Be brief.',
    messages: [
      { role: 'user', content: CASES[0]?.message },
      { role: 'assistant', content: '', calls: [{ name: 'get_invoice', args: {} }] },
      { role: 'tool', name: 'get_invoice', content: 'A-7' },
    ],
    tools: SHOP,
  });
});

test('samples hold while only definitions change, and not once any other file does', async () => {
  const reworded = (description: string) => ({ 'tools.json': SHOP.with(0, { ...TRACK, description }) });
  const repo = pullRequest({ ...filesOf(one), 'agent.sh': FOLLOWS_TOOLS }, reworded('Tracks a parcel.'));
  const cache = ['--cache-dir', folder()];
  expect(await review(repo.path, ...cache)).toMatchObject({ exitCode: 0, calls: 2 });
  repo.commit(reworded('Follows a parcel.'));
  expect(await review(repo.path, ...cache)).toMatchObject({ calls: 1 });
  repo.commit({ 'lib/helper.sh': 'true\n' });
  expect(await review(repo.path, ...cache)).toMatchObject({ calls: 2 });
});

test('an edit to the agent itself is reviewed', async () => {
  const repo = pullRequest(
    { ...filesOf(one), 'agent.sh': calling('track_parcel') },
    { 'agent.sh': `echo '{"calls": []}'` },
  );
  expect(await review(repo.path)).toMatchObject({
    exitCode: 1,
    lines: ['regressed: track_parcel 6/6 > none 0/6 ((router))'],
  });
});

test("when the base's agent cannot start, the head's runs on both sides and still blocks", async () => {
  const repo = pullRequest(
    { ...filesOf(one), 'agent.sh': 'exit 3' },
    { 'agent.sh': FOLLOWS_TOOLS, 'tools.json': [...SHOP, FIND] },
  );
  expect(await review(repo.path)).toMatchObject({
    exitCode: 1,
    notices: [{ prominent: true, message: expect.stringContaining('The edit to the agent was not checked') }],
  });
});

test.each([
  ['echo "No such model" >&2; exit 3', 'ended with exit code 3. No such model'],
  ['echo track_parcel', 'printed no list of calls: track_parcel'],
])('an agent that runs `%s` is incomplete', async (agent, said) => {
  const { exitCode, gaps } = await toolshiftJson(folder({ ...filesOf(one), 'agent.sh': agent }), ['test']);
  expect([exitCode, gaps]).toEqual([
    2,
    [{ stage: 'router', toolset: 'default', message: expect.stringContaining(said) }],
  ]);
});

test("where a fork's code may not run, `auto` stands in", async () => {
  const options = { trust: { fork: true, keyless: false }, env: { HF_HUB_OFFLINE: '1' } };
  const { run, notices } = await route(one, { tools: [...SHOP, FIND] }, options);
  expect([run.router, run.named]).toEqual(['lexical', false]);
  expect(notices).toContainEqual({
    prominent: true,
    message: expect.stringContaining("did not run: a fork's code may not run here"),
  });
});
