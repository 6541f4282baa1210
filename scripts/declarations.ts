import { execa } from 'execa';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const ENTRY = 'apps/library/index';
const SPECIFIER = /(?<=from |import\()['"]([^'"]+)['"]/g;

/** Writes the declarations that the library's entry needs, and no others. */
export async function writeDeclarations(root: string, target: string): Promise<void> {
  const all = await mkdtemp(join(tmpdir(), 'toolshift-types-'));
  const flags = [
    '--noEmit',
    'false',
    '--declaration',
    '--emitDeclarationOnly',
    '--rootDir',
    root,
    '--outDir',
    all,
  ];
  await execa('tsc', flags, { cwd: root, preferLocal: true });

  const needed = new Set([`${ENTRY}.d.ts`]);
  for (const file of needed) {
    const text = await readFile(join(all, 'src', file), 'utf8');
    for (const [, specifier = ''] of text.matchAll(SPECIFIER)) {
      // Users install none of our dependencies.
      if (!specifier.startsWith('.')) throw new Error(`The public types in ${file} depend on ${specifier}.`);
      needed.add(join(dirname(file), specifier.replace(/\.ts$/, '.d.ts')));
    }
    await mkdir(dirname(join(target, file)), { recursive: true });
    await writeFile(
      join(target, file),
      text.replace(SPECIFIER, (quoted) => quoted.replace(/\.ts(?=.$)/, '.js')),
    );
  }
  await writeFile(join(target, 'index.d.ts'), `export * from './${ENTRY}.js';\n`);
  await rm(all, { recursive: true });
}
