import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import type { ContractEvidence, ToolsetSide } from '../../model/evidence.ts';
import type { Remarks } from '../../model/remarks.ts';
import type { Locations } from '../../model/settings.ts';
import type { Toolset } from '../../model/tool.ts';

/** Loads nothing unless the config has `validators:`, `responses:` or `requests:`. */
export async function gatherContract(
  side: Toolset & Pick<ToolsetSide, 'settings'>,
  locations: Locations,
  revision: Revision,
  host: Host,
  log: Remarks,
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
