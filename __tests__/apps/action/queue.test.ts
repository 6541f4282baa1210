import { expect, test } from '@jest/globals';
import { commentsBy, standInGitHub } from '../../support/github/index.ts';
import { adding, FIND, HARMLESS, SHOP } from '../../support/github/shop.ts';

test('a group that passes leaves the pull request alone', async () => {
  const hub = await standInGitHub(SHOP);
  const pull = hub.open(adding(HARMLESS));
  const group = hub.on.enqueue(pull);
  const run = await hub.run(group);
  expect([run.exitCode, run.report.commits, pull.comments]).toEqual([
    0,
    { base: hub.origin.first, head: group.sha },
    [],
  ]);
});

test('a failure that only the queue sees is explained on the pull request, and can be accepted there', async () => {
  const hub = await standInGitHub({ ...SHOP, 'shop.routing': '"Show me the bills" -> list_invoices\n' });
  const pull = hub.open(adding(FIND));
  expect((await hub.run(hub.on.pullRequest(pull))).exitCode).toBe(0);

  hub.land({ 'shop.routing': SHOP['shop.routing'] });
  expect((await hub.run(hub.on.enqueue(pull))).exitCode).toBe(1);
  expect(commentsBy(pull)).toEqual([expect.stringMatching(/^### ❌[^]*merge queue[^]*left the warehouse/)]);
  expect(pull.reviews).toEqual([]);

  expect((await hub.run(hub.on.label(pull, 'maintainer'))).exitCode).toBe(0);
  const again = await hub.run(hub.on.enqueue(pull));
  expect([again.exitCode, again.outputs.accepted]).toEqual([0, expect.stringMatching(/^[1-9]/)]);
});
