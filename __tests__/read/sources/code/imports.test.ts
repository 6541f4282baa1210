import { expect, test } from '@jest/globals';
import { descriptionsIn } from '../../../support/source.ts';

const json = JSON.stringify;
const RIGHT = "export const WORDS = 'Waters the beds.';";
const WRONG = "export const WORDS = 'From the wrong file.';";
const WATER = [['water', 'Waters the beds.']];
const APP = 'apps/garden';
const ui = (fields: object = {}) => json({ name: '@plot/words', ...fields });

const importing = (specifier: string) => ({
  [`${APP}/src/main.ts`]: `import { WORDS } from '${specifier}';
    export const tool = { name: 'water', description: WORDS, inputSchema: { type: 'object' } };`,
});

test.each<[string, string, Record<string, string>]>([
  [
    '`paths` under an inherited `baseUrl`',
    '~/words',
    {
      'base.json': json({ compilerOptions: { baseUrl: 'kept' } }),
      [`${APP}/tsconfig.json`]: json({
        extends: '../../base',
        compilerOptions: { paths: { '~/*': ['x/*'] } },
      }),
      [`${APP}/x/words.ts`]: WRONG,
      'kept/x/words.ts': RIGHT,
    },
  ],
  [
    'inherited `paths` under its own `baseUrl`, from the last of several parents',
    '~',
    {
      'a.json': json({ compilerOptions: { paths: { '~': ['a'] } } }),
      'b.json': json({ extends: `./${APP}/tsconfig.json`, compilerOptions: { paths: { '~': ['b'] } } }),
      [`${APP}/tsconfig.json`]: json({
        extends: ['../../a', '../../b'],
        compilerOptions: { baseUrl: 'src' },
      }),
      [`${APP}/src/a.ts`]: WRONG,
      [`${APP}/src/b.ts`]: RIGHT,
    },
  ],
  [
    'the longest prefix',
    '~/deep/words',
    {
      'tsconfig.json': json({ compilerOptions: { paths: { '~/*': ['./a/*'], '~/deep/*': ['./b/*'] } } }),
      'a/deep/words.ts': WRONG,
      'b/words.ts': RIGHT,
    },
  ],
  [
    'a config from a workspace package, with `${configDir}`',
    '~/words',
    {
      'package.json': json({ workspaces: ['kit/*'] }),
      'kit/ts/package.json': json({ name: '@plot/settings' }),
      'kit/ts/node.json': json({ compilerOptions: { paths: { '~/*': ['${configDir}/src/*'] } } }),
      [`${APP}/tsconfig.json`]: json({ extends: '@plot/settings/node.json' }),
      [`${APP}/src/words.ts`]: RIGHT,
    },
  ],
  [
    'a devDependency',
    '@plot/words',
    {
      [`${APP}/package.json`]: json({ devDependencies: { '@plot/words': 'workspace:^' } }),
      'kit/a/package.json': ui({ main: 'build/all.js' }),
      'kit/a/src/all.ts': RIGHT,
    },
  ],
  [
    "a member of pnpm's workspace at a plain version, and not its namesake",
    '@plot/words',
    {
      'pnpm-workspace.yaml': "packages:\n  - 'kit/**'\n  - '!kit/a'",
      [`${APP}/package.json`]: json({ dependencies: { '@plot/words': '^1.0.0' } }),
      'kit/a/package.json': ui(),
      'kit/a/index.ts': WRONG,
      'kit/b/package.json': ui(),
      'kit/b/index.ts': RIGHT,
    },
  ],
  [
    '`exports` that point at an `outDir`',
    '@plot/words/beds',
    {
      'package.json': json({ workspaces: { packages: ['kit/*'] } }),
      'kit/a/package.json': ui({ exports: { './*': { import: './made/parts/*.mjs' } } }),
      'kit/a/tsconfig.json': json({ compilerOptions: { outDir: './made', rootDir: 'code' } }),
      'kit/a/code/parts/beds.mts': RIGHT,
    },
  ],
  [
    'a folder under another name',
    'words',
    {
      [`${APP}/package.json`]: json({ dependencies: { words: 'file:../../kit/a' } }),
      'kit/a/package.json': ui({ exports: { default: './dist/esm/all.js' } }),
      'kit/a/src/all.ts': RIGHT,
    },
  ],
  [
    "Deno's import map",
    'kit/words.ts',
    { 'deno.json': json({ imports: { 'kit/': './a/' } }), 'a/words.ts': RIGHT },
  ],
])('TypeScript imports through %s', async (_, specifier, files) => {
  expect(await descriptionsIn({ ...importing(specifier), ...files })).toEqual(WATER);
});

test.each<[string, Record<string, string>]>([
  ['go.work', { 'go.work': 'go 1.24\n\nuse (\n\t./app\n\t./kit // shared\n)\n' }],
  ['one line of go.work', { 'go.work': 'go 1.24\nuse ./app\nuse ./kit\n' }],
  ['`replace`', { 'app/go.mod': 'module plot.test/app\nreplace plot.test/app/kit => ../kit\n' }],
  [
    'a group of `replace`',
    { 'app/go.mod': 'module plot.test/app\nreplace (\n\tplot.test/app/kit v1.0.0 => ../kit\n)\n' },
  ],
])('Go imports another module through %s', async (_, files) => {
  const program = {
    'app/go.mod': 'module plot.test/app\n',
    'app/main.go': `package main
import (
\t"github.com/mark3labs/mcp-go/mcp"
\t"plot.test/app/kit/words"
)
var water = mcp.NewTool("water", mcp.WithDescription(words.Water))`,
    'kit/go.mod': 'module plot.test/app/kit\n',
    'kit/words/words.go': 'package words\nconst Water = "Waters the beds."\n',
  };
  expect(await descriptionsIn({ ...program, ...files })).toEqual(WATER);
});
