import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { reviewed } from '../../../support/contract.ts';
import { descriptionsIn } from '../../../support/source.ts';

/** A wrapper, and a file that uses it and has no other sign of a tool. A comment goes wherever `note` is. */
const PROGRAMS: Record<string, (helper: string, note: string) => Record<string, string>> = {
  TypeScript: (helper, note) => ({
    'core.ts': `export function ${helper}(id, words) { // ${note}\n  desk.tool/* ${note} */(id, words, {}, go);\n}`,
    'loans.ts': `// ${note}\nimport { ${helper} } from './core.js';\n${helper}('renew', 'Renews.');`,
    'idle.ts': `/* ${note} */\nexport const layer = { name: 'dense', description: 'A layer.', schema: { a: 1 }, run() {} };`,
  }),
  Python: (helper, note) => ({
    'core.py': `def ${helper}(f):  # ${note}\n    return desk.tool()(f)\n`,
    'loans.py': `# ${note}\nfrom core import ${helper}\n\n@${helper}\ndef renew():\n    """Renews."""\n`,
    'idle.py': `# ${note}\nprint "old" +\n`,
  }),
  Go: (helper, note) => ({
    'core.go': `package main\n\nimport "github.com/mark3labs/mcp-go/mcp"\n
func ${helper}(id, words string) { // ${note}\n\tdesk.AddTool(mcp.NewTool(id, mcp.WithDescription(words)), nil)\n}\n`,
    'loans.go': `package main\n\n// ${note}\nfunc loans() {\n\t${helper}("renew", "Renews.")\n}\n`,
  }),
};

const helpers = fc.oneof(
  fc.constantFrom('t', 'run', 'get', 'call', 'start', 'handler', 'execute', 'wrapper', 'log', 'command'),
  fc.stringMatching(/^x[a-zA-Z_]{0,12}$/),
);
const notes = fc
  .array(
    fc.constantFrom(
      'tool',
      'mcp',
      "it's",
      '`',
      '"""',
      '@app.tool()',
      "s.tool('a', 'B c.')",
      'inputSchema:',
      'x',
    ),
  )
  .map((words) => words.join(' '));

test.each(Object.entries(PROGRAMS))(
  "in %s, no comment and no helper's name decides what is read",
  (_, program) =>
    fc.assert(
      fc.asyncProperty(helpers, notes, async (helper, note) => {
        expect(await descriptionsIn(program(helper, note))).toEqual([['renew', 'Renews.']]);
      }),
      {
        seed: Number(process.env.TOOLSHIFT_TEST_FUZZ_SEED ?? 12),
        numRuns: Number(process.env.TOOLSHIFT_TEST_FUZZ_RUNS ?? 60),
      },
    ),
);

describe('a skipped folder', () => {
  const register = (name: string, words: string) => `server.tool('${name}', '${words}', {}, run);`;
  async function edited(path: string, imports: string, name: string = 'renew') {
    const main = `${imports}\n${register('ping', 'Answers.')}`;
    const tree = (words: string) => ({ 'main.ts': main, [path]: register(name, words) });
    const { toolsets } = await reviewed(tree('Renews.'), tree('Renews a loan.'));
    return toolsets.flatMap(({ changes }) => changes.map((change) => change.tool));
  }

  test.each(['vendor', 'build', 'examples'])('is read if the program imports it: %s', async (folder) => {
    expect(await edited(`${folder}/loans.ts`, `import './${folder}/loans.js';`)).toEqual(['renew']);
  });

  test.each([
    ['nothing imports it', 'vendor/loans.ts', '', 'renew'],
    ['only a comment imports it', 'vendor/loans.ts', `// import './vendor/loans.js';`, 'renew'],
    ['it holds tests', 'tests/loans.ts', `import './tests/loans.js';`, 'renew'],
    ['it holds a copy of a tool', 'dist/main.js', `import './dist/main.js';`, 'ping'],
  ])('is not read if %s', async (_, path, imports, name) => {
    expect(await edited(path, imports, name)).toEqual([]);
  });
});
