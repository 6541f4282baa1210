import { expect, test } from '@jest/globals';
import { readSource } from '../../../support/source.ts';

const WORDS = 'Waters the beds.';
const DATA = {
  'app/data/water.md': WORDS,
  'app/data/words.json': `{\n  "water": { "long_text": "${WORDS}" }\n}`,
  'app/data/words.yaml': `water:\n  long_text: ${WORDS}\n`,
  'app/data/words.toml': `[water]\nlong_text = "${WORDS}"\n`,
};

async function expectRead(files: Record<string, string>) {
  const { tools } = await readSource({ ...DATA, ...files });
  expect(tools).toMatchObject([{ name: 'water', description: WORDS, unresolved: [] }]);
  const { file, start, end } = tools[0]!.spans['/description']!;
  expect(DATA[file].slice(start, end).replaceAll('"', '')).toBe(WORDS);
}

const typescript = (description: string) => ({
  'app/package.json': '{}',
  'app/src/main.ts': `import fs, { readFileSync } from 'node:fs';
    import { readFile } from 'node:fs/promises';
    import path from 'node:path';
    import YAML from 'yaml';
    import * as toml from 'smol-toml';
    import imported from '../data/words.yaml';
    import raw from '../data/words.yaml?raw';
    import { createRequire } from 'node:module';
    const here = path.join(import.meta.dirname, '../data');
    server.registerTool('water', { description: ${description}, inputSchema: {} }, () => {});`,
});

test.each([
  "readFileSync('data/water.md', 'utf8')",
  "readFileSync('app/data/water.md').toString()",
  "await readFile(path.resolve(process.cwd(), 'data', 'water.md'), 'utf8')",
  'readFileSync(`${process.cwd()}/data/water.md`)',
  "readFileSync(new URL('../data/water.md', import.meta.url).pathname)",
  "JSON.parse(fs.readFileSync(path.join(here, 'words.json'), 'utf8')).water.long_text",
  "YAML.parse(await fs.promises.readFile(here + '/words.yaml', 'utf8')).water.long_text",
  "toml.parse(readFileSync('./data/words.toml', 'utf8')).water.long_text",
  "(await Bun.file('data/words.json').json()).water.long_text",
  "fs.readdirSync(here).filter((name) => path.extname(name) === '.md').map((name) => readFileSync(path.join(here, name)))[0]",
  'imported.water.long_text',
  'YAML.parse(raw).water.long_text',
  "(await readFile('data/words.json', 'utf8').then(JSON.parse)).water.long_text",
  "createRequire(import.meta.url)('../data/words.json').water.long_text",
  "require(path.join(import.meta.filename, '../../data/words.json')).water.long_text",
])('TypeScript loads %s', (description) => expectRead(typescript(description)));

test.each([
  ['a file that is missing', "readFileSync('data/none.md', 'utf8')", ''],
  ['a path outside the repository', "readFileSync('/app/data/water.md', 'utf8')", ''],
  ['data that does not parse', "JSON.parse(readFileSync('data/water.md', 'utf8')).water", ''],
  ['a path that may be set at run time', "readFileSync(process.env.WORDS ?? 'data/water.md', 'utf8')", WORDS],
  ['the working directory', "path.join(process.cwd(), 'data')", ''],
])('%s stays unresolved', async (_, code, description) => {
  const { tools } = await readSource({ ...DATA, ...typescript(code) });
  expect(tools).toMatchObject([{ description, unresolved: [{ path: ['description'] }] }]);
});

test.each([
  'words = open("app/data/water.md").read()',
  'words = (Path.cwd() / "app" / "data/water.md").read_text(encoding="utf-8")',
  'words = Path(__file__).parent.joinpath("data", "water.txt").with_suffix(".md").read_bytes().decode()',
  'words = open(f"{Path(__file__).parent}/data/water.md").read()',
  'words = resources.files("app.data").joinpath("water.md").read_text()',
  'words = (resources.files(__package__) / "data" / "water.md").read_text()',
  'words = resources.files(app).joinpath("data/water.md").read_text()',
  'words = resources.read_text("app.data", "water.md")',
  'words = pkgutil.get_data(__name__, "data/water.md").decode()',
  'words = [file.read_text() for file in sorted(Path(__file__).parent.glob("data/*.md"))][0]',
  'with open(os.path.join(Path(__file__).parent, "data", "words.json")) as f:\n    words = json.load(f)["water"]["long_text"]',
  'words = yaml.safe_load(open(str(Path("app", "data", "words.yaml"))))["water"]["long_text"]',
  'words = tomllib.loads(Path("data/words.toml").read_text())["water"].get("long_text")',
])('Python loads %s', (statement) =>
  expectRead({
    'app/__init__.py': '',
    'app/main.py': `import app, json, os, pkgutil, tomllib, yaml
from importlib import resources
from pathlib import Path
from fastmcp import FastMCP
mcp = FastMCP("plot")
${statement}
@mcp.tool(description=words)
def water(): ...`,
  }),
);

test.each([
  ['embed.FS', '', 'raw, _ := files.ReadFile("data/water.md")\nwords := string(raw)'],
  [
    'a part of embed.FS',
    '',
    'sub, _ := fs.Sub(files, "data")\nraw, _ := fs.ReadFile(sub, "water.md")\nwords := string(raw)',
  ],
  [
    'a listed folder',
    '',
    'all, _ := files.ReadDir("data")\nraw, _ := files.ReadFile(path.Join("data", all[0].Name()))\nwords := string(raw)',
  ],
  [
    'the working directory',
    '',
    'raw, err := os.ReadFile("data/water.md")\nif err != nil { return }\nwords := string(raw)',
  ],
  ['a variable in a group', 'var (\n\t//go:embed data/water.md\n\t// What it does.\n\twords string\n)', ''],
  [
    'JSON into structs',
    'type entry struct {\n\tText string `json:"long_text,omitempty"`\n}',
    'raw, _ := files.ReadFile("data/words.json")\nvar all struct{ Water *entry }\nif err := json.Unmarshal(raw, &all); err != nil { return }\nwords := all.Water.Text',
  ],
  [
    'YAML into a map, in `init`',
    '//go:embed data/words.yaml\nvar raw []byte\nfunc init() { yaml.Unmarshal(raw, &all) }\nvar all map[string]map[string]string',
    'words := all["water"]["long_text"]',
  ],
])('Go loads %s', (_, declarations, statements) =>
  expectRead({
    'app/go.mod': 'module plot.test/app',
    'app/main.go': `package main
import (
\t"embed"
\t"encoding/json"
\t"io/fs"
\t"os"
\t"path"
\t"github.com/mark3labs/mcp-go/mcp"
\t"gopkg.in/yaml.v3"
)
//go:embed data/*
var files embed.FS
${declarations}
func main() {
${statements}
s.AddTool(mcp.NewTool("water", mcp.WithDescription(words)), nil)
}`,
  }),
);

test('each entry of a loaded list that a loop registers is a tool', async () => {
  const { tools } = await readSource({
    'list.yaml': '- { id: sow, says: Sows. }\n- { id: reap, says: Reaps. }\n',
    'main.js': `const entries = require('js-yaml').load(require('fs').readFileSync('list.yaml', 'utf8'));
      for (const { id, says } of entries) server.registerTool(id, { description: says }, () => {});`,
  });
  expect(tools.map(({ name, description }) => `${name} ${description}`).toSorted()).toEqual([
    'reap Reaps.',
    'sow Sows.',
  ]);
});
