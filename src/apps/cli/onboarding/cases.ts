import { parse } from 'node:path';
import { readDiskFile } from '../../../host/revision/disk.ts';
import { absolute, nameIn } from '../../../host/workspace/open.ts';
import { remarksOf } from '../../../model/remarks.ts';
import { withLoadedRevision } from '../../../review/from-disk.ts';
import { draftBlocks, importBlocks } from '../../onboarding/cases-report.ts';
import { draftCases } from '../../onboarding/draft/index.ts';
import { importCases } from '../../onboarding/import.ts';
import { show } from '../console.ts';
import type { Handler } from '../flags.ts';
import { diskAt } from './disk.ts';

export const draft: Handler = async ({ cwd, flags, overrides, host, out }) => {
  const result = await withLoadedRevision({ cwd }, overrides, host, async (loaded, root) => {
    // With a case file that cannot be read, nobody knows which tools are covered.
    if (loaded.gaps.length > 0) return { version: 1, files: [], dropped: [], ...remarksOf(loaded) };
    const output = flags.output && nameIn(root, cwd, flags.output);
    const drafted = await draftCases(loaded, diskAt(root), output);
    const { files, dropped } = drafted.value;
    return { version: 1, files, dropped, ...remarksOf(loaded, drafted) };
  });
  await show(out, flags.format, result, () => draftBlocks(result));
  return result.gaps.length > 0 ? 2 : 0;
};

export const importFile: Handler = async ({ cwd, args: [typed = ''], flags, overrides, host, out }) => {
  const text = await readDiskFile(absolute(cwd, typed), typed);
  const result = await withLoadedRevision({ cwd, cases: false }, overrides, host, (loaded, root) =>
    importCases(loaded, diskAt(root), {
      source: nameIn(root, cwd, typed),
      text,
      stem: nameIn(root, cwd, parse(typed).name.replace(/\.routing$/i, '')),
      output: flags.output && nameIn(root, cwd, flags.output),
    }),
  );
  await show(out, flags.format, result, () => importBlocks(result));
  return 0;
};
