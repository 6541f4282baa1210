import { render, type Format } from '../report/render.ts';
import type { Review } from '../review/types.ts';
import { exitCode } from '../review/verdict.ts';
import { openPaths, openRefs } from '../workspace/open.ts';
import { reviewOpened } from '../workspace/run.ts';
import { showForPrograms } from './console.ts';
import type { Handler, Invocation } from './flags.ts';

async function deliver(result: Review, { flags: { format }, out }: Invocation): Promise<number> {
  const text = await render(result, format as Format, out.terminal);
  if (format === 'terminal' || format === 'markdown') out.print(text);
  else showForPrograms(out, result, text);
  return exitCode(result);
}

export const review: Handler = async (invocation) => {
  const { cwd, flags, overrides, host } = invocation;
  return deliver(await reviewOpened(openRefs(cwd, flags, overrides), overrides, host), invocation);
};

export const compare: Handler = async (invocation) => {
  const { cwd, args, overrides, host } = invocation;
  const [base = '', head = ''] = args;
  return deliver(await reviewOpened(openPaths(cwd, { base, head }, overrides), overrides, host), invocation);
};

export const pullRequest: Handler = async (invocation) => {
  const { args, flags, overrides, host } = invocation;
  const { reviewPullRequest } = await import('../github/remote.ts');
  return deliver(
    await reviewPullRequest({ target: args[0] ?? '', post: flags.post ?? false, overrides }, host),
    invocation,
  );
};
