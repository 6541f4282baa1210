import type { Revision } from '../../host/revision/types.ts';
import type { Host } from '../../host/types.ts';
import type { ContractEvidence, ToolsetSide } from '../../model/evidence.ts';
import { remarked, type Remarked } from '../../model/remarks.ts';
import type { Locations } from '../../model/settings.ts';

export const NO_CONTRACT: ContractEvidence = { validations: [], responses: [], requests: [] };

/** The side with its contract evidence. Loads nothing unless the config has `validators:`, `responses:` or `requests:`. */
export async function withContract(
  side: ToolsetSide,
  { responses: responseGlobs, requests: requestGlobs }: Locations,
  revision: Revision,
  host: Host,
): Promise<Remarked<ToolsetSide>> {
  const { validators } = side.settings;
  const none = remarked<never[]>([]);
  const validations =
    Object.keys(validators).length > 0
      ? await (await import('./validators.ts')).runValidators(side, validators, revision, host)
      : none;
  const recordings =
    Object.keys(responseGlobs).length + requestGlobs.length > 0 ? await import('./recordings.ts') : undefined;
  const responses = (await recordings?.readResponses(side, responseGlobs, revision)) ?? none;
  const requests = (await recordings?.readRequests(side, requestGlobs, revision)) ?? none;
  const contract = { validations: validations.value, responses: responses.value, requests: requests.value };
  return remarked({ ...side, contract }, validations, responses, requests);
}
