import { expect, test } from '@jest/globals';
import { toolshiftJson } from '../../support/cli.ts';
import { KEY, standInModel, type Answer, type Asked } from '../../support/model.ts';
import { pullRequest } from '../../support/repository.ts';
import { definition } from '../../support/tools.ts';

const search = (text: string) =>
  definition('search_tickets', `Search the tickets. ${text}`, { query: 'A filter.' });
const files = {
  'tools.json': [search('Examples: query="owner:ana", query="label:bug"')],
  'a.routing':
    '"Show the bugs" -> search_tickets {"query": {"$pattern": "label:"}}\n"Show mine" -> search_tickets\n',
};

async function findings(rule: string, tools: object[], answer: (asked: Asked) => Answer) {
  const model = await standInModel(answer);
  const repo = pullRequest(files, { 'tools.json': tools });
  const flags = ['--router', 'anthropic:claude-sonnet-5', '--base-url', model.url];
  const result = await toolshiftJson(repo.path, ['review', '--base', 'main', ...flags], {
    ANTHROPIC_API_KEY: KEY,
  }).finally(model.close);
  return result.findings.filter((finding) => finding.rule === rule);
}

test("a router's provider makes its limits errors, and its refusal names the tool", async () => {
  const added = definition('close.ticket', 'Close a ticket for good.');
  const body = {
    type: 'error',
    error: { type: 'invalid_request_error', message: 'tools.1.custom.name: String should match pattern' },
  };
  const found = await findings('provider-incompatible', [...files['tools.json'], added], ({ tools }) =>
    tools.length > 1 ? { status: 400, body } : 'search_tickets',
  );
  expect(found).toMatchObject([
    { severity: 'error', tool: 'close.ticket', path: ['name'] },
    {
      severity: 'error',
      tool: 'close.ticket',
      message: expect.stringContaining("refused `close.ticket` and took the base's tools"),
    },
  ]);
});

test("a gap in the examples is set beside the model's own calls", async () => {
  const found = await findings('example-gap', [search('Example: query="owner:ana"')], () => [
    { name: 'search_tickets', args: { query: 'owner:ana' } },
  ]);
  expect(found).toMatchObject([
    {
      state: 'new',
      message:
        'No example of `search_tickets` shows the operator `label:` in `query`, which 1 of 2 (50%) of its cases need. `anthropic:claude-sonnet-5` used it in 0 of 2 (0%) of its calls.',
    },
  ]);
});
