import type { Revision } from '../../host/revision/types.ts';
import type { Env } from '../../host/types.ts';
import { isObject, type Json } from '../../model/json.ts';
import { gapOf, type Gap } from '../../model/remarks.ts';
import { parseDocument } from '../documents/parse.ts';
import type { Document } from '../documents/types.ts';
import { mapping, textOf, type WorkflowJob } from './job.ts';
import { mayUseToolshift, runningAction, toolshiftStep } from './recognize.ts';

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/;

export interface WorkflowJobs {
  jobs: WorkflowJob[];
  /** The workflows that cannot be read. GitHub does not run those, so they give no jobs. */
  gaps: Gap[];
}

/** `on:` is a name, a list of names, or a map from names to filters. */
function eventsOf(on: Json | undefined): WorkflowJob['events'] {
  if (isObject(on)) return new Map(Object.entries(on).map(([name, filters]) => [name, mapping(filters)]));
  return new Map([on].flat().map((name) => [textOf(name), {}]));
}

function jobsIn(document: Document, running: string | undefined): WorkflowJob[] {
  if (document.fault) throw document.fault;
  const workflow = mapping(document.value);
  return Object.entries(mapping(workflow.jobs)).flatMap(([id, value]) => {
    const job = mapping(value);
    const steps = Array.isArray(job.steps) ? job.steps.map(mapping) : [];
    const step = toolshiftStep(id, 'uses' in job ? [job] : steps, running);
    if (!step) return [];
    const stepPath = step === job ? ['jobs', id] : ['jobs', id, 'steps', steps.indexOf(step)];
    return { document, workflow, events: eventsOf(workflow.on), id, job, steps, step, stepPath };
  });
}

/** The jobs that run the Action, in all of the revision's workflows or in those among `paths`. */
export async function findWorkflowJobs(
  revision: Revision,
  env: Env = {},
  paths: Iterable<string> = revision.files.keys(),
): Promise<WorkflowJobs> {
  const running = runningAction(env);
  const read = async (file: string): Promise<WorkflowJobs> => {
    try {
      const text = await revision.read(file);
      if (!mayUseToolshift(text, running)) return { jobs: [], gaps: [] };
      return { jobs: jobsIn(parseDocument(file, text), running), gaps: [] };
    } catch (error) {
      return { jobs: [], gaps: [gapOf(error, 'config')] };
    }
  };
  const files = [...paths].filter((path) => WORKFLOW_PATH.test(path)).toSorted();
  const found = await Promise.all(files.map(read));
  return { jobs: found.flatMap(({ jobs }) => jobs), gaps: found.flatMap(({ gaps }) => gaps) };
}
