import type { Locations } from '../config/types.ts';
import type { Host } from '../host/types.ts';
import type { Revision } from '../revision/types.ts';
import type { Json, JsonObject } from '../toolset/json.ts';
import type { Toolset } from '../toolset/types.ts';
import type { Side } from './evidence.ts';
import type { Log } from './types.ts';

/** What one of the user's `validators:` made of one example. */
export interface Validation {
  tool: string;
  parameter: string;
  value: Json;
  /** What the command said when it refused the value. Absent: it took it. */
  refusal?: string;
}

export interface RecordedResponse {
  tool: string;
  file: string;
  /** Of the part that the model is shown. */
  tokens: number;
  /** The whole file. */
  text: string;
}

/** One call from a log of real use. */
export interface LoggedRequest {
  tool: string;
  args: JsonObject;
}

/** What the rules need to know of a side that takes a file or a command to find out. */
export interface ContractEvidence {
  validations: Validation[];
  responses: RecordedResponse[];
  requests: LoggedRequest[];
}

/** Loads nothing unless the config has `validators:`, `responses:` or `requests:`. */
export async function gatherContract(
  side: Toolset & Pick<Side, 'settings'>,
  locations: Locations,
  revision: Revision,
  host: Host,
  log: Log,
): Promise<ContractEvidence> {
  const evidence: ContractEvidence = { validations: [], responses: [], requests: [] };
  const { validators } = side.settings;
  if (Object.keys(validators).length > 0) {
    const { runValidators } = await import('./validators.ts');
    evidence.validations = await runValidators(side, validators, revision, host, log);
  }
  if (Object.keys(locations.responses).length > 0 || locations.requests.length > 0) {
    const { readRequests, readResponses } = await import('./recordings.ts');
    evidence.responses = await readResponses(side, locations.responses, revision, log);
    evidence.requests = await readRequests(side, locations.requests, revision, log);
  }
  return evidence;
}
