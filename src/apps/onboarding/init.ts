import { stringify } from 'yaml';
import { withoutRepeats, type Remarks } from '../../model/remarks.ts';
import type { Overrides } from '../../model/settings.ts';
import { readConfig } from '../../read/config/read.ts';
import type { Survey } from '../../read/sides/survey.ts';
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

async function ensureWorkflow({ revision }: Survey, disk: Disk, text: string): Promise<Workflow> {
  const gate = (await findWorkflowJobs(revision)).jobs.find(runsOnPullRequests);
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

/** The workflow gets no flags, so it must learn in another way where these files are. */
async function keepFlags(
  { revision, log }: Survey,
  disk: Disk,
  flags: Overrides,
): Promise<string | undefined> {
  const { config, tools, cases, router } = flags;
  const tell = (message: string): void => void log.notices.push({ prominent: true, message });
  if (config)
    tell(
      `\`--config\` held for this run only. For pull requests, give the workflow's step the input \`config: ${config}\`.`,
    );
  if (router)
    tell(
      "`--router` held for this run only. For pull requests, give the workflow's step the input `router`, and a model's key as `api-key`.",
    );
  if (!tools && !cases) return undefined;
  if (disk.has(CONFIG_FILE) || (await readConfig(revision, config))) {
    tell('`--tools` and `--cases` held for this run only. For pull requests, put them in the config.');
    return undefined;
  }
  await disk.append(CONFIG_FILE, stringify({ tools, cases }));
  return CONFIG_FILE;
}

/** Writes what the repository lacks, and looks at its tools as they are. `flags` have paths from the root. */
export async function initialize(
  found: Survey,
  disk: Disk,
  workflowText: string,
  flags: Overrides,
): Promise<Init> {
  const { log } = found;
  // A workflow that cannot read the tools or cases would fail every pull request.
  if (log.gaps.length > 0) return { version: 1, files: [], dropped: [], toolsets: [], findings: [], ...log };

  const workflow = await ensureWorkflow(found, disk, workflowText);
  const config = await keepFlags(found, disk, flags);
  const hasCases = found.toolsets.some(({ side }) => side.cases.length > 0);
  const { added, ...drafts } = await draftCases(hasCases ? { ...found, toolsets: [] } : found, disk);
  const toolsets = found.toolsets.map(({ side, source }) => ({
    source,
    side: { ...side, cases: added.get(side.name) ?? side.cases },
  }));
  const review = await firstReview({ ...found, toolsets });
  return { version: 1, workflow, config, ...drafts, ...review, ...withoutRepeats(log) };
}
