import { counted } from '../../../model/text/phrases.ts';
import type { Check } from '../doctor/check.ts';
import { howToAdd, type Proposal } from './proposals.ts';
import type { Comparison } from './witness.ts';

function summaryOf({ toolset, listed, declared, differences }: Comparison): string {
  const lists = `The server of \`${toolset}\` lists ${counted(listed, 'tool')}`;
  if (declared === 0) return `${lists}, and none is found in the source.`;
  return differences.length === 0
    ? `${lists}, just as they are read from the source.`
    : `${lists}, with ${counted(differences.length, 'difference')} from the source.`;
}

/** A line for each server, and one for each difference. */
export function liveChecks(
  comparisons: readonly Comparison[],
  proposals: readonly Proposal[],
  toolsets: number,
): Check[] {
  return comparisons.flatMap((comparison): Check[] => {
    const { toolset, declared, differences } = comparison;
    const proposal = proposals.find((each) => each.toolset === toolset);
    const common = { area: 'sources', status: differences.length > 0 ? 'warning' : 'ok' } as const;
    const remedy = proposal
      ? `To review what it lists, ${howToAdd(proposal, toolsets)}.`
      : 'Reviews go by the listing, and may lack lines and fixes where the source differs.';
    if (declared === 0 && !proposal) return [{ ...common, status: 'ok', message: summaryOf(comparison) }];
    return [
      { ...common, message: summaryOf(comparison), ...(differences.length > 0 && { remedy }) },
      ...differences.map(({ message, file, line }) => ({ ...common, message, ...(file && { file, line }) })),
    ];
  });
}
