import { expect, test } from '@jest/globals';
import { pathKind } from '../../../src/read/sources/path-kind.ts';

const paths = (text: string) => text.trim().split(/\s+/);

test.each(
  paths(`
    src/__fixture__/a.json src/test-utils/server.ts lib/testUtils/a.ts src/tools/test-helpers/a.ts
    internal/testutil/server.go internal/mcp/testdata/a.json unit_tests/a.py smoke-tests/a.ts cypress/a.ts
    Shop.Tests/tools.json src/app.e2e-spec.ts src/app.int-spec.ts src/app.e2e.ts src/a.test-d.ts src/a.cy.tsx
    src/server.mock.ts src/tools.fixture.json src/test-utils.ts src/setupTests.js vitest.setup.ts src/server_test.ts
    shop/tests.py shop/test_helpers.py pkg/mcp/test_helpers.go src/mocks.ts
  `),
)('%s is no part of the program', (path) => {
  expect(pathKind(path)).toBe('support');
});

test.each(
  paths(`
    src/tools/tests.py src/tools/run_test.ts src/tools/mock/create.ts src/tools/testing/run.ts src/contest.ts
    src/ab-test.ts league/fixtures.py src/tools/render.template.ts
    src/latest/a.ts src/mock-server.ts tools.spec.json src/docs/search.ts __tests__/__snapshots__/a.test.json
  `),
)('%s is part of the program', (path) => {
  expect(pathKind(path)).toBe('product');
});

test.each([
  ['packages/docs/src/a.ts', ['packages/docs/package.json'], 'product'],
  ['docs/server.py', ['docs/pyproject.toml'], 'product'],
  ['servers/build/a.ts', ['servers/build/package.json'], 'product'],
  ['shop/docs/search.py', ['shop/__init__.py'], 'product'],
  ['internal/docs/search.go', [], 'product'],
  ['docs/snippets/a.ts', ['package.json'], 'support'],
  ['apps/docs/a.ts', ['apps/docs/package.json', 'apps/docs/astro.config.mjs'], 'support'],
  ['docs/a.py', ['docs/__init__.py', 'docs/conf.py'], 'support'],
  ['build/a.js', ['build/package.json'], 'support'],
  ['packages/docs/dist/a.js', ['packages/docs/package.json'], 'support'],
  ['packages/docs/docs/a.ts', ['packages/docs/package.json'], 'support'],
])('%s beside %j is %s', (path, files, kind) => {
  expect(pathKind(path, '', new Map(files.map((file) => [file, ''])))).toBe(kind);
});

test('a sample of a tool file is an example, unless a glob spells it out', () => {
  expect([pathKind('tools.sample.json'), pathKind('tools.sample.json', '*.sample.json')]).toEqual([
    'example',
    'product',
  ]);
});
