import { describe, expect, test } from '@jest/globals';
import { renderMarkdown } from '../../../../src/report/markdown.ts';
import { reviewOf } from '../../../support/review.ts';
import { readSource } from '../../../support/source.ts';

type Files = Record<string, string>;

const TS = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { polish, shelf } from 'glazier';
const server = new McpServer({ name: 'kiln' });
server.tool('cool', 'Cools the kiln.', async () => 'cooled');\n`;
const PY = `from mcp.server.fastmcp import FastMCP
from glazier import polish
app = FastMCP("kiln")
@app.tool()
def cool():
    "Cools the kiln."
    return "cooled"\n`;
const go = (rest: string, description: string) => `package main
import (
\t"fmt"
\t"strings"
\t"example.com/glazier"
\t"example.com/kiln/words"
\t"github.com/mark3labs/mcp-go/mcp"
)
var cool = mcp.NewTool("cool", mcp.WithDescription("Cools the kiln."))
var fire = mcp.NewTool("fire", mcp.WithDescription(${description}))
func status() string { return "cooled" }
${rest}\n`;
const fire = (description: string) => `server.tool('fire', ${description}, {}, run);`;
const pyFire = (description: string) => `@app.tool(description=${description})\ndef fire():\n    pass\n`;
const HUGE = `// ${'x'.repeat(2_000_000)}`;

function replaced(files: Files, from: string, to: string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll(from, to)]));
}

async function digestsOf(files: Files) {
  const { tools, unread = [] } = await readSource(files);
  const parts = tools.flatMap(({ unresolved }) => unresolved.map(({ basis }) => basis?.digest));
  return [...parts, ...unread.map(({ digest }) => digest)];
}

/** In each, the word `gently` is in what an unknown rests on, and `cooled` and `aside` are not. */
const PROGRAMS: Record<string, Files> = {
  'a callback that a dependency is given': {
    'a.ts': `${TS}const HOW = 'gently', OTHER = 'aside';\nconst word = () => HOW;\n${fire('polish(word)')}`,
  },
  'a constant of another module, behind a callback': {
    'a.ts': `${TS}import * as words from './all';\n${fire('polish(() => words.how)')}`,
    'all.ts': `export * from './words';`,
    'words.ts': `export const how = 'gently';\nexport const other = 'aside';`,
  },
  'a CommonJS module': {
    'a.js': `${TS}const { how } = require('./words');\n${fire('polish(() => how)')}`,
    'words.js': `exports.how = 'gently';`,
  },
  'a list that is added to': {
    'a.ts': `${TS}const lines = [];\nlines.push('gently');\n${fire('polish(() => lines)')}`,
  },
  'what a closure holds': {
    'a.ts': `${TS}const make = (how) => () => how;\nmake('aside');\n${fire("polish(make('gently'))")}`,
  },
  'a function that never ends': {
    'a.ts': `${TS}function again(n) { return n.done ? again(n.next) : again(n.other, 'gently'); }\n${fire('again(shelf)')}`,
  },
  'a method, and not the other classes of its file': {
    'a.ts': `${TS}class Log { constructor() { this.line = 'aside'; } }
      const note = { how: 'gently', word() { return this.how; } };\n${fire('polish(note.word)')}`,
  },
  "an earlier call on a dependency's object": {
    'a.ts': `${TS}const page = polish(); page.line('gently'); page.render('aside').length;\n${fire('page.render()')}`,
  },
  'what is returned on an error': {
    'a.ts': `${TS}const HOW = 'gently';\nfunction word() { try { return polish(); } catch { return HOW; } }\n${fire('word()')}`,
  },
  'an instance': {
    'a.ts': `${TS}class Note { toString() { return 'gently'; } }\n${fire('polish(new Note())')}`,
  },
  'a local that goes into syntax without a meaning here': {
    'a.jsx': `${TS}const card = (how) => <b>{how}</b>;\n${fire("polish(card('gently'))")}`,
  },
  'the text whose method gave up': {
    'a.ts': `${TS}const TEXT = 'Fires gently.';\n${fire('TEXT.normalize(shelf)')}`,
  },
  'an option past the limit': {
    'a.ts': `${TS}function pick(n) { ${[1, 2, 3, 4, 5, 6, 7].map((n) => `if (n === ${n}) return 'Way ${n}';`).join(' ')}
      if (n === 8) return 'gently'; return 'Fires.'; }\n${fire('pick(shelf)')}`,
  },
  'a file that a dependency loads': {
    'a.ts': `${TS}${fire("polish('notes/fire.hbs')")}`,
    'notes/fire.hbs': 'gently',
    'notes/cool.hbs': 'aside',
  },
  'a file that is named in parts': {
    'a.ts': `${TS}import fs from 'fs';\n${fire("fs.readFileSync(shelf('notes', 'fire'))")}`,
    'notes/fire.hbs': 'gently',
    'notes/cool.hbs': 'aside',
  },
  'a folder whose file is chosen at run time': {
    'a.ts': `${TS}${fire('polish(`notes/${shelf}.hbs`)')}`,
    'notes/fire.hbs': 'gently',
    'notes/README.md': 'aside',
  },
  'a module that is too large': {
    'a.ts': `${TS}import { HOW as TEXT } from './words';\n${fire('TEXT')}`,
    'words.ts': `export const HOW = 'gently';\n${HUGE}`,
  },
  'a name': { 'a.ts': `${TS}server.tool(polish('fire'), 'Fires gently.', {}, () => 'aside');` },
  'a list of tools': {
    'a.ts': `${TS}for (const one of shelf('kiln.toml')) server.tool(one.name, one.text, {}, () => 'aside');`,
    'kiln.toml': 'gently',
  },
  'the file that a caller loads': {
    'a.ts': `${TS}export function init(spec) { for (const op of spec.all) server.tool('op_' + op.id, op.text, {}, run); }`,
    'main.ts': `import { init } from './a'; import { parse } from 'mcp-specs';
      export const start = () => init(parse('kiln.toml'));`,
    'kiln.toml': 'gently',
  },
  instructions: { 'a.ts': TS.replace("'kiln' }", "'kiln' }, { instructions: polish('gently') }") },
  "an agent's tools": {
    'a.py': `from agents import Agent\nfrom glazier import load\nOTHER = "aside"\nagent = Agent(name="Potter", tools=load("gently"))`,
  },
  'a Python function': {
    'a.py': `${PY}from words import word\n${pyFire('polish(word)')}`,
    'words.py': `HOW = "gently"\nOTHER = "aside"\ndef word():\n    return HOW\n`,
  },
  'a model that a dependency is given': {
    'a.py': `${PY}class Load:\n    how: str = "gently"\n    def run(self):\n        return "aside"\n${pyFire('polish(Load)')}`,
  },
  'an argument that is formatted in a way that is not worked out': {
    'a.py': `${PY}def padded(how):\n    return "Fires %9s." % how\n${pyFire('padded("gently")')}`,
  },
  'a Python template': {
    'a.py': `${PY}${pyFire('polish("notes").get_template("fire.j2").render()')}`,
    'notes/fire.j2': 'gently',
    'notes/cool.j2': 'aside',
  },
  'what is written to a Go builder': {
    'main.go': go(
      'func word() string {\nvar b bytes.Buffer\nglazier.Render(&b, "gently")\nreturn b.String()\n}',
      'word()',
    ),
  },
  'a Go package': {
    'go.mod': 'module example.com/kiln',
    'main.go': go('func word() string { return words.How }', 'glazier.Polish(word)'),
    'words/words.go': 'package words\nconst How = "gently"\nconst Other = "aside"\n',
  },
};

describe('the digest of an unknown', () => {
  test.each(Object.entries(PROGRAMS))('takes in %s, and nothing beside it', async (_, files) => {
    const before = await digestsOf(files);
    expect(await digestsOf(replaced(files, 'gently', 'fast'))).not.toEqual(before);
    expect(await digestsOf(replaced(replaced(files, 'aside', 'away'), 'cooled', 'done'))).toEqual(before);
  });

  test('leaves out comments, layout and places', async () => {
    const program = (word: string) => ({ 'a.ts': `${TS}${word}\n${fire('polish(word)')}` });
    const tidy = `\n\n// How.\nfunction word(\n  { a },\n) {\n  /* Softly. */\n  return "gently" + a\n}`;
    const before = await digestsOf(program(`function word({a}) { return 'gently'+a; }`));
    expect([before.length, await digestsOf(program(tidy))]).toEqual([1, before]);
  });

  test('of a proxy leaves out the code that connects it', async () => {
    const proxy = (retries: number) => ({
      'a.ts': `${TS}const remote = shelf({ onError: () => ${retries} });
        for (const one of await remote.all()) server.tool(one.name, one.text, {}, run);`,
    });
    const before = await digestsOf(proxy(1));
    expect([before.length, await digestsOf(proxy(2))]).toEqual([1, before]);
  });

  test('names its files among those that the result depends on', async () => {
    const { dependsOn } = await readSource(PROGRAMS['a file that a dependency loads']);
    expect(dependsOn).toContain('notes/fire.hbs');
  });

  test('shows as a part that may have changed, with the file', async () => {
    const files = PROGRAMS['a file that a dependency loads'];
    const { review, changes, verdict } = await reviewOf(files, { 'notes/fire.hbs': 'fast' });
    expect([verdict, changes]).toEqual(['pass', ['edited fire']]);
    expect(renderMarkdown(review)).toContain(
      'may have changed: what it rests on in `notes/fire.hbs` was edited',
    );
    expect((await reviewOf(files, { 'notes/cool.hbs': 'away' })).subject).toBe('nothing');
  });
});

describe('a name with an unknown part', () => {
  test.each([
    ['a.ts', `${TS}server.tool(\`kiln_\${shelf}\`, 'Fires.', {}, run);`, 5],
    ['a.ts', `${TS}server.tool(\`\${process.env.AREA ?? ''}-fire\`, 'Fires.', {}, run);`, 5],
    ['a.py', `${PY}@app.tool(name=f"{polish()}_fire")\ndef fire():\n    "Fires."\n`, 8],
    ['a.go', go('', '"Fires."').replace('"fire"', 'glazier.Area + "_fire"'), 10],
  ])('is unread, and no tool: %s %#', async (file, source, line) => {
    const { tools, unread } = await readSource({ [file]: source });
    expect(tools.map(({ name }) => name)).toEqual(['cool']);
    expect(unread).toMatchObject([{ file, line, reason: "the tool's name is known only at run time" }]);
  });

  test('is read without a prefix that is empty unless it is set', async () => {
    const { tools } = await readSource({
      'a.py': `${PY}def dashed(area):
    if area:
        return area + "-"
    return ""
def add(area=""):
    @app.tool(name=dashed(area) + "fire")
    def fire():
        "Fires."
add(polish())
`,
    });
    expect(tools.map(({ name }) => name)).toEqual(['cool', 'fire']);
  });

  test('is not unread in a wrapper whose callers give the name', async () => {
    const { tools, unread } = await readSource({
      'a.ts': `${TS}function add(name, text) { server.tool('kiln_' + name, text, {}, run); }\nadd('fire', 'Fires.');`,
    });
    expect([tools.map(({ name }) => name).toSorted(), unread]).toEqual([['cool', 'kiln_fire'], []]);
  });
});

test('what Fprintf writes to a builder is read', async () => {
  const word =
    'func word() string {\nvar b strings.Builder\nfmt.Fprintf(&b, "Fires at %d.", 900)\nreturn b.String()\n}';
  const { tools } = await readSource({ 'main.go': go(word, 'word()') });
  expect(tools[1]).toMatchObject({ description: 'Fires at 900.', unresolved: [] });
});

test('a chain of files that outlasts the rounds is unread', async () => {
  const links = Array.from({ length: 30 }, (_, n) => [`${n}.txt`, `${n + 1}.txt`]);
  const source = `import fs from 'fs'; let path = '0.txt';
    ${"path = fs.readFileSync(path, 'utf8');".repeat(30)}${fire('path')}`;
  const { unread } = await readSource({ 'b.ts': source, ...Object.fromEntries(links) });
  expect(unread).toMatchObject([{ file: 'b.ts', reason: expect.stringContaining('nested too deeply') }]);
});

test.each([
  ['a file that is too large', `${fire("'Fires.'")}\n${HUGE}`, 'it has more than 2,000,000 characters'],
  [
    'a limit',
    `const t0 = 'ha'; ${Array.from({ length: 30 }, (_, n) => `const t${n + 1} = t${n} + t${n};`).join('')}${fire('t30')}`,
    'its code is too large or too deep to work out',
  ],
])('%s is unread', async (_, source, reason) => {
  expect((await readSource({ 'b.ts': source })).unread).toMatchObject([{ file: 'b.ts', line: 1, reason }]);
});
