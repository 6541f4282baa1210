import type { Revision } from '../../host/revision/types.ts';
import type { Env } from '../../host/types.ts';
import { isObject, type Json } from '../../model/json.ts';
import { gapOf, remarked, remarkedList, type Remarked } from '../../model/remarks.ts';
import { parseDocument } from '../documents/parse.ts';
import type { Document } from '../documents/types.ts';
import { mapping, textOf, type WorkflowJob } from './job.ts';
import { mayUseToolshift, runningAction, toolshiftStep } from './recognize.ts';

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/;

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

/**
 * The jobs that run the Action, in all of the revision's workflows or in those among `paths`.
 * A workflow that cannot be read is a gap. GitHub does not run it, so it gives no jobs.
 */
export async function findWorkflowJobs(
  revision: Revision,
  env: Env = {},
  paths: Iterable<string> = revision.files.keys(),
): Promise<Remarked<WorkflowJob[]>> {
  const running = runningAction(env);
  const read = async (file: string): Promise<Remarked<WorkflowJob[]>> => {
    try {
      const text = await revision.read(file);
      if (!mayUseToolshift(text, running)) return remarked([]);
      return remarked(jobsIn(parseDocument(file, text), running));
    } catch (error) {
      return remarked([], { gaps: [gapOf(error, 'config')] });
    }
  };
  const files = [...paths].filter((path) => WORKFLOW_PATH.test(path)).toSorted();
  return remarkedList(await Promise.all(files.map(read)));
}
