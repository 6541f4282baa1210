import { describe, expect, test } from '@jest/globals';
import { reviewOf } from '../../support/review.ts';

const tool = (name: string, description = `Will ${name} the lock of the canal.`) =>
  `{ name: '${name}', description: '${description}', inputSchema: { type: 'object' } }`;
const listOf = (...tools: string[]) => `export const tools = [${tools.join(', ')}];`;

describe('a tool whose code moves to another package', () => {
  const base = (dependencies: object) => ({
    'common/package.json': JSON.stringify({ name: '@canal/common' }, null, 2),
    'common/tools.ts': listOf(tool('drain'), tool('fill')),
    'app/package.json': JSON.stringify({ name: '@canal/app', dependencies }, null, 2),
    'app/tools.ts': listOf(tool('open')),
  });
  const moved = (fill = tool('fill')) => ({
    'common/tools.ts': listOf(tool('drain')),
    'app/tools.ts': listOf(tool('open'), fill),
  });
  const USES_COMMON = { '@canal/common': 'workspace:*' };

  test('is the same tool where one package depends on the other', async () => {
    expect((await reviewOf(base(USES_COMMON), moved())).subject).toBe('nothing');
    const edited = await reviewOf(base(USES_COMMON), moved(tool('fill', 'Lets water in.')));
    expect(edited.changes).toEqual(['edited fill']);
  });

  test('leaves one server and joins another where neither does', async () => {
    const { changes } = await reviewOf(base({ '@canal/common-types': '1' }), moved());
    expect(changes.toSorted()).toEqual(['added fill', 'removed fill']);
  });
});

describe("a tool that moves to a server's catalogue", () => {
  const server = (listed: string[], weir = tool('raise_weir')) => ({
    'main.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const all = [${tool('open_gate', 'Opens the gate. Call raise_weir first.')}, ${tool('shut_gate')}, ${tool('drain')}, ${weir}];
const LISTED = ${JSON.stringify(['open_gate', 'shut_gate', ...listed])};
const server = new McpServer({ name: 'canal' });
for (const t of all) if (LISTED.includes(t.name)) server.registerTool(t.name, { description: t.description }, run);`,
  });

  test('leaves the list, and a text that names it does not block', async () => {
    const { changes, findings, verdict } = await reviewOf(server(['raise_weir']), server([]));
    expect({ changes, verdict }).toEqual({ changes: ['removed raise_weir'], verdict: 'pass' });
    expect(findings.filter(({ rule }) => rule === 'dangling-reference')).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('catalogue') },
    ]);
  });

  test('is not edited in silence there', async () => {
    const { unread } = await reviewOf(server([]), server([], tool('raise_weir', 'Holds the water back.')));
    expect(unread).toMatchObject([{ message: expect.stringContaining("in the server's catalogue") }]);
  });
});
