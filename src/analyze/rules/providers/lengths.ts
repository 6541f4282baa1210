import type { ToolsetSide } from '../../../model/evidence.ts';
import { clipped, grouped } from '../../../model/text/phrases.ts';
import { capitalized } from '../../../model/text/sentences.ts';
import type { Text } from '../prose/passages.ts';
import type { Target } from './targets.ts';
import type { Breach } from './violation.ts';

/** For a tool's own description, or the server's instructions. */
export function lengthBreaches(source: Text, target: Target, { settings }: ToolsetSide): Breach[] {
  const { text, label, tool } = source;
  const size = `${capitalized(label)} has ${grouped(text.trimEnd().length)} characters`;
  const cut = target.cutsAt && (settings.maxDescription ?? target.cutsAt);
  if (cut && text.trimEnd().length > cut) {
    const lost = text.slice(cut).trim();
    const shown =
      lost.length > 240 ? `${clipped(lost, 100)} ${clipped(lost.slice(-130), 130)}` : clipped(lost, 240);
    return [
      {
        ...source.at(cut),
        key: 'cut',
        problem: `${size}.`,
        outcome: `cuts it at ${grouped(cut)}, so the model never reads "${shown}"`,
        remedy:
          'Shorten it, and put what matters first. If your clients cut at another length, set `max-description:`.',
      },
    ];
  }
  if (tool && target.onceRefusedPast && text.length > target.onceRefusedPast && !settings.maxDescription) {
    const limit = grouped(target.onceRefusedPast);
    const outcome = `refused descriptions over ${limit} until 2025, mostly on Azure, and an older deployment may still`;
    const remedy = `If you use one, shorten it to ${limit}.`;
    return [{ ...source.at(0), key: 'long', problem: `${size}.`, outcome, doubtful: true, remedy }];
  }
  if (tool && target.needsDescription && text === '') {
    return [
      {
        ...source.at(0),
        key: 'empty',
        problem: `${capitalized(label)} is empty.`,
        remedy: 'Describe the tool.',
      },
    ];
  }
  return [];
}
