import type { Revision } from '../../host/revision/types.ts';
import { isObject, type Json, type JsonObject } from '../../model/json.ts';
import { attempt, type Remarks } from '../../model/remarks.ts';
import { parseDocument } from '../../read/documents/parse.ts';
import type { Document } from '../../read/documents/types.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const TOOLSHIFT = /\btoolshift\b/i;
export const PULL_REQUEST_EVENTS = ['pull_request', 'pull_request_target'];

/** A job of a workflow that runs the Action. */
export interface Job {
  document: Document;
  workflow: JsonObject;
  /** Each event that starts it, with its filters. */
  events: Map<string, JsonObject>;
  id: string;
  job: JsonObject;
  steps: JsonObject[];
  /** The step that runs Toolshift, and its place among them. */
  step: JsonObject;
  index: number;
}

export function mapping(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

function eventsOf(on: Json | undefined): Job['events'] {
  const entries = isObject(on)
    ? Object.entries(on)
    : [on].flat().map((name) => [textOf(name), null] as const);
  return new Map(entries.map(([name, filters]) => [name, mapping(filters)]));
}

/** A copy of the Action may have any name, and then the job's name tells. */
function stepIn(id: string, steps: readonly JsonObject[]): number {
  const uses = steps.map((step) => textOf(step.uses));
  const named = uses.findIndex((action) => TOOLSHIFT.test(action));
  if (named >= 0 || !TOOLSHIFT.test(id)) return named;
  return uses.findLastIndex((action) => action !== '' && !action.startsWith('actions/'));
}

function jobsIn(file: string, text: string): Job[] {
  if (!TOOLSHIFT.test(text)) return [];
  const document = parseDocument(file, text);
  if (document.fault) throw document.fault;
  const workflow = mapping(document.value);
  return Object.entries(mapping(workflow.jobs)).flatMap(([id, value]) => {
    const job = mapping(value);
    const steps = Array.isArray(job.steps) ? job.steps.map(mapping) : [];
    const index = stepIn(id, steps);
    const step = steps[index];
    return step ? { document, workflow, events: eventsOf(workflow.on), id, job, steps, step, index } : [];
  });
}

/** A workflow that cannot be read leaves a gap in `log`. */
export async function findJobs(revision: Revision, log: Remarks): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const file of [...revision.files.keys()].filter((path) => WORKFLOW.test(path)).toSorted()) {
    const read = async (): Promise<Job[]> => jobsIn(file, await revision.read(file));
    jobs.push(...((await attempt(log, 'config', undefined, read)) ?? []));
  }
  return jobs;
}

/** Only a job that a pull request starts can be its required check. */
export function isGate({ events }: Job): boolean {
  return PULL_REQUEST_EVENTS.some((event) => events.has(event));
}

/** What the repository's settings call the job's check. */
export function checkName({ id, job }: Job): string {
  return textOf(job.name) || id;
}

export function inputOf({ step }: Job, name: string): string {
  return textOf(mapping(step.with)[name]).trim();
}
