import type { Case } from '../../../model/case.ts';
import { InputError } from '../../../model/errors.ts';
import type { ToolsetSide } from '../../../model/evidence.ts';
import { withoutRepeats } from '../../../model/remarks.ts';
import type { Tool } from '../../../model/tool.ts';
import { formatOf, parseCases } from '../../../read/cases/parse.ts';
import type { Survey } from '../../../read/sides/survey.ts';
import { TRUSTED } from '../../../review/review.ts';
import { isOffline } from '../../../route/routers.ts';
import { remoteOpener } from '../../../route/routers/remote/open.ts';
import { createRunner } from '../../../route/runner.ts';
import { caseFileFor, unreadNotices } from '../case-place.ts';
import { commentOf, continuation } from '../case-text.ts';
import type { Disk } from '../types.ts';
import { draftWith } from './model.ts';
import type { Dropped } from './screen.ts';
import { INTRODUCTION, skeletonOf } from './skeleton.ts';

export interface DraftedFile {
  file: string;
  created: boolean;
  /** How many cases a model added. */
  cases: number;
  /** How many tools got a line to fill in. */
  blanks: number;
}

export interface Drafts {
  files: DraftedFile[];
  dropped: Dropped[];
}

export function uncoveredTools({ tools, cases }: ToolsetSide): Tool[] {
  const expected = new Set(cases.flatMap(({ expect }) => expect));
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()].filter(
    ({ name }) => !expected.has(name),
  );
}

/** Someone who names a model expects drafts, and must hear why there are none. */
function noteUnusableModels({ name, settings }: ToolsetSide, { run, host, log }: Survey): void {
  for (const spec of settings.routers.filter((one) => !isOffline(one) && !one.use.startsWith('command:'))) {
    const fault = remoteOpener(run, host)(spec, settings).unavailable;
    if (fault) log.gaps.push({ stage: 'router', toolset: name, message: fault.message });
  }
}

/** Adds cases for each tool that has none, to the end of a file. Also gives the new cases, by toolset. */
export async function draftCases(
  found: Survey,
  disk: Disk,
  output?: string,
): Promise<Drafts & { added: Map<string, Case[]> }> {
  const { toolsets, revision, run, host, log } = found;
  if (output !== undefined && formatOf(output) !== 'lines')
    throw new InputError('Drafts are written a case a line.', 'Name a `*.routing` file.', { file: output });
  const runner = createRunner(run, TRUSTED, host, log);
  const files = new Map<string, DraftedFile>();
  const added = new Map<string, Case[]>();
  const dropped: Dropped[] = [];

  for (const { side, source } of toolsets) {
    const uncovered = uncoveredTools(side);
    if (uncovered.length === 0) continue;
    const ask = await runner.asker(side.settings);
    if (!ask) noteUnusableModels(side, found);
    const file = output ?? caseFileFor(source, Boolean(ask) && toolsets.length > 1, revision);
    // A file that holds anything but cases is refused here, before the model is paid.
    const known = (await parseCases(file, await disk.read(file))).cases.length;
    const screen = ask && (await draftWith(ask, side, uncovered, found));
    dropped.push(...(screen?.dropped ?? []));

    const before = await disk.read(file);
    const drafts = [...uncovered.map(({ name }) => name), 'none'].flatMap(
      (name) => screen?.lines.get(name) ?? [],
    );
    const left = uncovered.filter(({ name }) => !screen?.lines.has(name));
    const blanks = skeletonOf(left, new Set(before.split(/\r\n|\n|\r/)));
    const tally = files.get(file) ?? { file, created: !disk.has(file), cases: 0, blanks: 0 };
    files.set(file, { ...tally, cases: tally.cases + drafts.length, blanks: tally.blanks + blanks.length });
    if (drafts.length + blanks.length === 0) continue;

    const scope = toolsets.length > 1 ? `${side.name}: ` : '';
    const sections = [
      before === '' ? INTRODUCTION : [],
      titled(`${scope}Drafted by a model. Correct or delete what is wrong.`, drafts),
      titled(`${scope}Put a request between the quotes, and remove the "#".`, blanks),
    ].filter((section) => section.length > 0);
    const text = continuation(
      before,
      sections.flatMap((section, index) => (index > 0 ? ['', ...section] : section)),
    );
    await disk.append(file, text);
    added.set(side.name, (await parseCases(file, before + text)).cases.slice(known));
    log.notices.push(...unreadNotices(file, [source], revision));
  }
  Object.assign(log, withoutRepeats(log));
  return { files: [...files.values()], dropped, added };
}

function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [commentOf(title), ...lines] : [];
}
