import { InputError } from '../../model/errors.ts';

export const WORKFLOW_FILE = '.github/workflows/toolshift.yml';
export const PLACEHOLDER = 'OWNER/toolshift@v1';

/** `OWNER/REPO@REF`, with any folders after the repository. */
const PUBLISHED_ACTION = /^[\w.-]+(\/[\w.-]+)+@[\w./-]+$/;
const LOCAL_ACTION = /^\.\/[\w./-]*$/;

/** The text of examples/workflows/toolshift.yml. */
export function workflowFor(action: string = PLACEHOLDER): string {
  if (!PUBLISHED_ACTION.test(action) && !LOCAL_ACTION.test(action)) {
    throw new InputError(
      `\`${action}\` does not name an action.`,
      'Write `--action` as `OWNER/REPO@REF`, or as a path that starts with `./`.',
    );
  }
  return `# ${WORKFLOW_FILE}: the whole set-up, with no config file and no key
on:
  pull_request: { types: [opened, synchronize, reopened, labeled, unlabeled] }
  merge_group: {}
permissions: { contents: read, pull-requests: write }
jobs:
  toolshift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${action}
`;
}
