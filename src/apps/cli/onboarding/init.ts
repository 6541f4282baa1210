import { repositoryRoot } from '../../../host/revision/git.ts';
import { absolute, rebased } from '../../../host/workspace/open.ts';
import { InputError } from '../../../model/errors.ts';
import { withPublishedFindings } from '../../../report/published.ts';
import { withLoadedRevision } from '../../../review/from-disk.ts';
import { initBlocks } from '../../onboarding/init-report.ts';
import { initialize } from '../../onboarding/init.ts';
import { workflowFor } from '../../onboarding/template.ts';
import { show } from '../console.ts';
import type { Handler } from '../flags.ts';
import { diskAt } from './disk.ts';

export const init: Handler = async ({ cwd, flags, overrides, host, out }) => {
  const workflow = workflowFor(flags.action);
  const home = (await repositoryRoot(cwd)) ?? absolute(cwd, '.');
  const result = await withLoadedRevision({ cwd }, overrides, host, (loaded, root) => {
    if (root === home)
      return initialize(loaded, diskAt(root), workflow, rebased(overrides, root, cwd), flags.live);
    throw new InputError(
      'The tools are not among the files of this repository, so a workflow could not read them.',
      'Run `toolshift init` in the repository that holds them.',
    );
  });
  await show(out, flags.format, withPublishedFindings(result), () => initBlocks(result));
  return result.gaps.length > 0 ? 2 : 0;
};
