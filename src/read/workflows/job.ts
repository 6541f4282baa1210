import { isObject, type Json, type JsonObject, type Path } from '../../model/json.ts';
import type { Document } from '../documents/types.ts';

export const PULL_REQUEST_EVENTS = ['pull_request', 'pull_request_target'];

/** A job of a GitHub workflow that runs the Action. */
export interface WorkflowJob {
  document: Document;
  workflow: JsonObject;
  /** Each event that starts it, with its filters. */
  events: Map<string, JsonObject>;
  id: string;
  job: JsonObject;
  /** Empty when the job calls a reusable workflow. */
  steps: JsonObject[];
  /** The step that runs Toolshift. A job that calls a reusable workflow has `uses` and `with`, and stands for it. */
  step: JsonObject;
  stepPath: Path;
}

export function mapping(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

/** Only a job that a pull request starts can be its required check. */
export function runsOnPullRequests({ events }: WorkflowJob): boolean {
  return PULL_REQUEST_EVENTS.some((event) => events.has(event));
}

export function callsWorkflow({ job, step }: WorkflowJob): boolean {
  return step === job;
}

/** What the repository's settings call the job's check. A called workflow adds the name of its own job. */
export function checkName(found: WorkflowJob): string {
  const name = textOf(found.job.name) || found.id;
  return callsWorkflow(found) ? `${name} / JOB` : name;
}

export function inputOf({ step }: WorkflowJob, name: string): string {
  return textOf(mapping(step.with)[name]).trim();
}

/** The activity types that the job lists for an event. Undefined when it lists none. */
export function typesOf({ events }: WorkflowJob, event: string): string[] | undefined {
  const types = events.get(event)?.types ?? undefined;
  return types === undefined ? undefined : [types].flat().map(textOf);
}
