import { stringify } from 'yaml';
import type { Revision } from '../../host/revision/types.ts';
import { remarked, remarksOf, type Remarked, type Remarks } from '../../model/remarks.ts';
import type { Overrides } from '../../model/settings.ts';
import { readConfig } from '../../read/config/read.ts';
import type { LoadedRevision } from '../../read/sides/load-revision.ts';
import { findWorkflowJobs } from '../../read/workflows/find.ts';
import { checkName, runsOnPullRequests } from '../../read/workflows/job.ts';
import { draftCases, type Drafts } from './draft/index.ts';
import { firstReview, type FirstReview } from './first-review.ts';
import { PLACEHOLDER, WORKFLOW_FILE } from './template.ts';
import type { Disk } from './types.ts';

const CONFIG_FILE = 'toolshift.yml';

export interface Workflow {
  file: string;
  created: boolean;
  /** The check to require. Null: the file is there, and reviews no pull request. */
  check: string | null;
  /** It still says `OWNER`. */
  placeholder: boolean;
}

/** With no `workflow`, nothing was written. */
export interface Init extends Remarks, Drafts, FirstReview {
  version: 1;
  workflow?: Workflow;
  /** The config that was written. */
  config?: string;
}

async function ensureWorkflow({ revision }: LoadedRevision, disk: Disk, text: string): Promise<Workflow> {
  const gate = (await findWorkflowJobs(revision)).value.find(runsOnPullRequests);
  if (gate) {
    const placeholder = gate.step.uses === PLACEHOLDER;
    return { file: gate.document.file, created: false, check: checkName(gate), placeholder };
  }
  if (disk.has(WORKFLOW_FILE))
    return { file: WORKFLOW_FILE, created: false, check: null, placeholder: false };
  await disk.append(WORKFLOW_FILE, text);
  return {
    file: WORKFLOW_FILE,
    created: true,
    check: 'toolshift',
    placeholder: text.includes(` ${PLACEHOLDER}\n`),
  };
}

/** The workflow gets no flags, so `--tools` and `--cases` are written to a new config, and the rest are pointed out. */
async function keepFlags(
  revision: Revision,
  disk: Disk,
  flags: Overrides,
): Promise<Remarked<string | undefined>> {
  const { config, tools, cases, router } = flags;
  const hasPaths = Boolean(tools ?? cases);
  const writes = hasPaths && !disk.has(CONFIG_FILE) && !(await readConfig(revision, config));
  if (writes) await disk.append(CONFIG_FILE, stringify({ tools, cases }));
  const messages = [
    config &&
      `\`--config\` held for this run only. For pull requests, give the workflow's step the input \`config: ${config}\`.`,
    router &&
      "`--router` held for this run only. For pull requests, give the workflow's step the input `router`, and a model's key as `api-key`.",
    hasPaths &&
      !writes &&
      '`--tools` and `--cases` held for this run only. For pull requests, put them in the config.',
  ];
  const notices = messages.flatMap((message) => (message ? { prominent: true, message } : []));
  return remarked(writes ? CONFIG_FILE : undefined, { notices });
}

/** Writes what the repository lacks, and looks at its tools as they are. `flags` have paths from the root. */
export async function initialize(
  loaded: LoadedRevision,
  disk: Disk,
  workflowText: string,
  flags: Overrides,
): Promise<Init> {
  // A workflow that cannot read the tools or cases would fail every pull request.
  if (loaded.gaps.length > 0)
    return { version: 1, files: [], dropped: [], toolsets: [], findings: [], ...remarksOf(loaded) };

  const workflow = await ensureWorkflow(loaded, disk, workflowText);
  const config = await keepFlags(loaded.revision, disk, flags);
  const hasCases = loaded.toolsets.some(({ side }) => side.cases.length > 0);
  const drafted = await draftCases(hasCases ? { ...loaded, toolsets: [] } : loaded, disk);
  const { added, ...drafts } = drafted.value;
  const toolsets = loaded.toolsets.map(({ side, source }) => ({
    source,
    side: { ...side, cases: added.get(side.name) ?? side.cases },
  }));
  const remarks = remarksOf(loaded, config, drafted);
  const review = await firstReview({ ...loaded, ...remarks, toolsets });
  return {
    version: 1,
    workflow,
    config: config.value,
    ...drafts,
    ...review.value,
    ...remarksOf(remarks, review),
  };
}
