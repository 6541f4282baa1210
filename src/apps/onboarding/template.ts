import { InputError } from '../../model/errors.ts';

export const WORKFLOW_FILE = '.github/workflows/toolshift.yml';
export const PLACEHOLDER = 'OWNER/toolshift@v1';

const ACTION = /^([\w.-]+(\/[\w.-]+)+@[\w./-]+|\.\/[\w./-]*)$/;

/** The text of examples/workflows/toolshift.yml. */
export function workflowFor(action: string = PLACEHOLDER): string {
  if (!ACTION.test(action)) {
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
