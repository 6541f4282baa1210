import { describe, expect, test } from '@jest/globals';
import { memoryRevision } from '../../../../src/host/revision/memory.ts';
import { readCode } from '../../../../src/read/sources/code/index.ts';
import { descriptionsIn, readSource, toolsIn } from '../../../support/source.ts';

const SERVERS: Record<string, string> = {
  ts: `server.tool('ping', 'Ping.', {}, run);\n`,
  py: `@app.tool()\ndef ping():\n    """Ping."""\n`,
  go: `package main\n\nimport "github.com/mark3labs/mcp-go/mcp"\n\nvar ping = mcp.NewTool("ping", mcp.WithDescription("Ping."))\n`,
};

test.each([
  ['ts', `import defer * as later from './later.js';\nconst also = import.defer('./later.js');`],
  ['ts', `import source wasm from './a.wasm';`],
  [
    'ts',
    `import a from './a.json' with { type: 'json' };\nimport b from './b.json' assert { type: 'json' };`,
  ],
  ['ts', `export @sealed class A {}\n@sealed export class B { constructor(@Inject(X) readonly x: X) {} }`],
  ['ts', `export default @sealed class { @watched accessor n = 1; @(a.b()) m() {} static { go(); } }`],
  ['ts', `class A { @a.b().c() m() {} }`],
  ['ts', `using a = open();\nawait using b = open();\nfor (using c of all()) {}`],
  [
    'ts',
    `const f = <const T,>(a: T) => a satisfies T;\ninterface I<in out T> {}\nexport type * from './a.js';\n/[\\p{L}--a]/v;`,
  ],
  ['ts', `import fs = require('fs');\nexport = fs;`],
  [
    'py',
    `type Pair[T, *Ts, **P] = tuple[T, T]\nclass Box[T: (int, str) = int]: ...\ndef f[T = list[int], *Ts = *tuple[int]](a: T): ...`,
  ],
  ['py', `a = f"{b["c"]!r:>{width}} {'\\n'.join(d)}"\ne = f"{\n  g  # why\n}"`],
  ['py', `a = t"Hello {name}"\nb = rt'\\d{n}'\nc = "at"`],
  ['py', `try:\n    pass\nexcept A, B:\n    pass\ntry:\n    pass\nexcept* C:\n    pass`],
  ['py', `def f(a):\n    return (a.  # (\n  b +\n1)`],
  [
    'py',
    `with (open(a) as b, open(c) as d):\n    match b:\n        case {"a": [1, *rest]} | None if d: pass`,
  ],
  ['py', `def f(*args: *Ts):\n    return a[*args]`],
  [
    'go',
    `var a, b, c = new(1 + 2), new("x"), new([]int)\nvar d = new(f(new(true)))\nvar e = new([]string{"a"})`,
  ],
  ['go', `func (l List[E]) Map[T any, S ~[]T](f func(E) T) S { return nil }`],
  ['go', `type Set[T comparable] = map[T]struct{}\n\nfunc f() {\n\tfor range 3 {\n\t}\n}`],
])('current syntax is read: %s %s', async (extension, code) => {
  const files = { [`server.${extension}`]: `${SERVERS[extension]}${code}\n` };
  expect(await descriptionsIn(files)).toEqual([['ping', 'Ping.']]);
});

test("Go's new gives a pointer to its argument", async () => {
  const [tool] = await toolsIn({
    'main.go': `package main\n\nimport "github.com/modelcontextprotocol/go-sdk/mcp"\n
var ping = mcp.Tool{Name: "ping", Description: "A new(er) ping.", Annotations: &mcp.ToolAnnotations{DestructiveHint: new(1 > 2)}}\n`,
  });
  expect([tool?.description, tool?.annotations]).toEqual(['A new(er) ping.', { destructiveHint: false }]);
});

describe('a file that does not parse', () => {
  const TEMPLATES = [
    ['make/new.ts', `server.tool('{{name}}', 'Words.', {}, {{pascalCase name}}Handler);`],
    ['make/new.ts', `<% if (x) { %>\nserver.tool('a', 'Words.', {}, run);\n<% } %>`],
    ['make/new.py', `{% for one in all %}\n@app.tool()\ndef a(): ...\n{% endfor %}`],
    ['make/new.go', `package {{.Package}}\n\nvar a = mcp.NewTool("a")`],
    ['templates/new.py', `@app.tool()\ndef $name(): ...`],
  ];

  test.each(TEMPLATES)('is only unread if it is a template: %s %s', async (file, text) => {
    const { tools, unread } = await readSource({ 'server.ts': SERVERS['ts'], [file]: text });
    expect([tools.length, unread?.map((part) => part.file)]).toEqual([1, [file]]);
  });

  test('is refused even so, if it held tools on the other side', async () => {
    const [[file, text]] = TEMPLATES;
    await expect(readCode(memoryRevision({ [file]: text }), () => true, new Set([file]))).rejects.toThrow(
      /does not parse/,
    );
  });

  test.each([
    ['old.py', `# Unlike @app.tool() functions\nprint "a" +`],
    ['old.ts', `/* Unlike server.tool('a') */\nconst = ;`],
    ['old.go', `package main // mcp.NewTool("a")\nvar = ]`],
  ])('is no matter if only a comment speaks of tools: %s', async (file, text) => {
    const { tools, unread } = await readSource({ 'server.ts': SERVERS['ts'], [file]: text });
    expect([tools.length, unread]).toEqual([1, []]);
  });
});
