import { measureTokens } from '../../analyze/tokens/measure.ts';
import { InputError } from '../../model/errors.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Finding, Fix } from '../../model/finding.ts';
import { loadToolsets } from '../../read/sources/load.ts';
import type { LoadedToolset } from '../../read/sources/types.ts';
import type { Session } from '../../route/session.ts';
import type { Gathering } from '../gather.ts';
import { judge } from '../judge.ts';
import { proposeFixes } from './propose.ts';
import type { Workbench } from './workbench.ts';

/** The findings, with a tested fix where one was found. A router that fails now costs only the fixes. */
export async function withTestedFixes(
  findings: Finding[],
  { evidence, sessions }: { evidence: Evidence; sessions: Session[] },
  source: LoadedToolset,
  { revisions, host, log }: Gathering,
): Promise<Finding[]> {
  const regresses = ({ router }: Session): boolean =>
    evidence.routing.some(
      (run) => run.router === router && run.cases.some(({ outcome }) => outcome === 'regressed'),
    );
  const session = sessions.find(regresses) ?? sessions[0];
  const run = evidence.routing.find(({ router }) => router === session?.router);
  // Tools from a running server are in no file that we could edit.
  const { server, command } = source.entry.locations;
  if (!session || !run || server || command) return findings;

  const bench: Workbench = {
    evidence,
    findings,
    revision: revisions.head,
    session,
    run,
    judge,
    reload: async (edited) =>
      (await loadToolsets(source.entry, edited, new Set(), host)).toolsets.find(
        ({ name }) => name === source.name,
      ),
    measure: (candidate) =>
      measureTokens(evidence.base, { ...evidence.head, ...candidate }, evidence.renamed, host.now()),
  };
  const fixes = new Map<Finding, Fix>();
  try {
    await proposeFixes(bench, (finding, fix) => fixes.set(finding, fix));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    log.notices.push({ message: `Not every fix could be tested: ${error.message}` });
  }
  return findings.map((finding) => ({ ...finding, fix: fixes.get(finding) }));
}
