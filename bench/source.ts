// Times `review` from source as a whole process, on repositories that it makes.
// Usage: npx tsx bench/source.ts [PART_OF_A_SCENARIO_NAME]
import { execaSync } from 'execa';
import { project } from './support/project.ts';

type Files = Record<string, string>;

const RUNS = 5;

const VERBS = ['list', 'get', 'create', 'update', 'delete', 'search', 'export', 'archive', 'share', 'count'];
const NOUNS = [
  'order',
  'invoice',
  'parcel',
  'customer',
  'ticket',
  'product',
  'coupon',
  'review',
  'payment',
  'supplier',
];

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

const about = (verb: string, noun: string): string =>
  `Use this to ${verb} a ${noun} of the shop. It gives the ${noun} with its history.`;
const each = (write: (verb: string) => string): string => VERBS.map(write).join('\n');

const WRITERS: Record<string, (noun: string) => [string, string]> = {
  TypeScript: (noun) => [
    `server/${noun}.ts`,
    `import { z } from 'zod';\nexport function add(server) {\n${each((verb) => `server.registerTool('${verb}_${noun}', { description: '${about(verb, noun)}', inputSchema: { id: z.string().describe('Its id'), limit: z.number().int().optional() } }, async ({ id }) => api.${verb}(id));`)}\n}\n`,
  ],
  Python: (noun) => [
    `server/${noun}.py`,
    each(
      (verb) =>
        `@mcp.tool()\nasync def ${verb}_${noun}(id: Annotated[str, Field(description="Its id")], limit: int = 10):\n    """${about(verb, noun)}"""\n    return await api.${verb}(id)\n`,
    ),
  ],
  Go: (noun) => [
    `server/${noun}.go`,
    `package server\n\nimport "github.com/mark3labs/mcp-go/mcp"\n\n${each((verb) => `var ${verb}${noun} = mcp.NewTool("${verb}_${noun}", mcp.WithDescription("${about(verb, noun)}"), mcp.WithString("id", mcp.Required()), mcp.WithNumber("limit"))`)}\n`,
  ],
};

function server(language: string): Files {
  const cases = NOUNS.flatMap((noun) =>
    VERBS.map((verb) => `"Please ${verb} the ${noun}" -> ${verb}_${noun}\n`),
  );
  return {
    ...Object.fromEntries(NOUNS.map((noun) => WRITERS[language]?.(noun) ?? [])),
    'shop.routing': cases.join(''),
  };
}

function edited(files: Files): Files {
  return Object.fromEntries(
    Object.entries(files)
      .slice(0, 1)
      .map(([path, text]) => [path, text.replace('with its history', 'with its notes')]),
  );
}

/** One file in ten speaks of toolbars, as front ends do. */
const monorepo = (): Files => ({
  ...server('TypeScript'),
  ...Object.fromEntries(
    times(20_000, (index) => [
      `packages/p${index % 200}/src/f${index}.ts`,
      times(
        20,
        (line) =>
          `export const ${index % 10 === 0 ? 'toolbar' : 'value'}${line} = (input: number) => input * ${index};\n`,
      ).join(''),
    ]),
  ),
});

const withText = (before: string, more: Files = {}): Files => ({
  'hard.ts': `${before}\nserver.tool('hard', TEXT, {}, run);`,
  ...more,
});

const SCENARIOS: Record<string, () => [base: Files, head: Files]> = {
  ...Object.fromEntries(
    Object.keys(WRITERS).map((language) => [
      `100 tools in ${language}, one edited`,
      () => [server(language), edited(server(language))],
    ]),
  ),
  '20,000 files, an unrelated edit': () => [
    monorepo(),
    { 'packages/p1/src/f1.ts': 'export const changed = 1;\n' },
  ],
  'an import cycle': () => [
    server('TypeScript'),
    withText(`import { TEXT } from './a';`, {
      'a.ts': `export * from './b';`,
      'b.ts': `export * from './a';`,
    }),
  ],
  'deep recursion': () => [
    server('TypeScript'),
    withText(`const tool = (n) => tool(n + 1) + tool(n + 2); const TEXT = tool(0);`),
  ],
  'calls that fan out': () => [
    server('TypeScript'),
    withText(
      `const tool0 = () => 1; ${times(40, (n) => `const tool${n + 1} = () => [tool${n}(), tool${n}()];`).join('')} const TEXT = tool40();`,
    ),
  ],
  'a 15 MB generated file': () => [
    server('TypeScript'),
    withText(times(500_000, (n) => `export const value${n} = ${n};`).join('\n')),
  ],
};

for (const [name, make] of Object.entries(SCENARIOS).filter(([title]) =>
  title.includes(process.argv[2] ?? ''),
)) {
  const [base, head] = make();
  const repo = project(base);
  repo.commit(head);
  // A clone has its objects in a pack.
  execaSync('git', ['-c', 'gc.autoDetach=false', 'repack', '-adq'], { cwd: repo.path, reject: false });
  const runs = times(RUNS, () => {
    const start = performance.now();
    const review = repo.review('--base', 'main', '--head', 'HEAD', '--router', 'lexical', '--no-cache');
    return { review, seconds: (performance.now() - start) / 1000 };
  });
  for (const { review, seconds } of runs
    .toSorted((a, b) => a.seconds - b.seconds)
    .slice(RUNS >> 1)
    .slice(0, 1)) {
    const changes = review.toolsets.flatMap((toolset) => toolset.changes).length;
    const messages =
      review.notices.length + review.findings.filter(({ rule }) => rule === 'unresolved-definition').length;
    console.log(
      `${name}: ${seconds.toFixed(2)} s; ${review.verdict}, ${changes} changed, ${messages} messages`,
    );
  }
}
