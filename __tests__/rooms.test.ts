// The order of the rooms, as docs/architecture.md gives it, held against the real config of the linter.
import { beforeAll, expect, test } from '@jest/globals';
import { execa } from 'execa';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ROOT } from './support/dist.ts';
import { folder } from './support/repository.ts';

const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  host: ['model'],
  analyze: ['model'],
  read: ['model', 'host', 'analyze'],
  route: ['model', 'host', 'analyze'],
  review: ['model', 'host', 'analyze', 'read', 'route'],
  report: ['model', 'analyze'],
  apps: ['model', 'host', 'analyze', 'read', 'route', 'review', 'report'],
};
const ROOMS = Object.keys(MAY_IMPORT);

const IMPORTS: Record<string, (path: string) => string> = {
  plain: (path) => `import { value } from '${path}';\nexport const copy = value;\n`,
  'type-only': (path) => `import type { Shape } from '${path}';\nexport type Copy = Shape;\n`,
  dynamic: (path) => `export const loaded = await import('${path}');\n`,
};

// Every folder is tried, since the config may give one rules of its own.
const folders = new Set(
  readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map(dirname),
);
const attempts = [...folders].flatMap((place) =>
  ROOMS.flatMap((to) =>
    Object.entries(IMPORTS).map(([kind, write]) => ({
      from: place.split('/')[0],
      to,
      file: `src/${place}/${kind}-${to}.ts`,
      text: write(`./${relative(place, `${to}/target.ts`)}`.replace(/^\.\/\.\./, '..')),
    })),
  ),
);

let faults: Map<string, string>;
beforeAll(async () => {
  const cwd = folder({
    '.oxlintrc.json': readFileSync(join(ROOT, '.oxlintrc.json')),
    ...Object.fromEntries(
      ROOMS.map((room) => [`src/${room}/target.ts`, 'export const value = 1;\nexport type Shape = 1;\n']),
    ),
    ...Object.fromEntries(attempts.map(({ file, text }) => [file, text])),
  });
  const linter = join(ROOT, 'node_modules/.bin/oxlint');
  const { stdout } = await execa(linter, ['--format', 'json'], { cwd, reject: false });
  faults = new Map(
    JSON.parse(stdout).diagnostics.map(({ filename, severity, code }) => [filename, `${severity} ${code}`]),
  );
});

test('src/ holds the rooms and nothing else', () => {
  expect(readdirSync(join(ROOT, 'src')).toSorted()).toEqual(ROOMS.toSorted());
});

test.each(ROOMS)(
  '%s/ passes the lint with the rooms that it may import, and fails with any other',
  (room) => {
    const own = attempts.filter(({ from }) => from === room);
    const allowed = [room, ...MAY_IMPORT[room]];
    expect(own.map(({ file }) => [file, faults.get(file)])).toEqual(
      own.map(({ file, to }) => [
        file,
        allowed.includes(to) ? undefined : 'error eslint(no-restricted-imports)',
      ]),
    );
  },
);
