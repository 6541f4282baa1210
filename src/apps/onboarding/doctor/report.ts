import { counted } from '../../../model/text/phrases.ts';
import { faint, joined, prose, type Block, type Inline } from '../../../report/blocks.ts';
import { AREAS, type Check } from './check.ts';

const ICONS = { ok: '✅', warning: '⚠️', error: '❌' };

export function checkLine({ status, message, remedy, file, line }: Check): Inline {
  return joined(
    [ICONS[status], prose(message), remedy && prose(remedy), file && faint(`${file}:${line}`)],
    ' ',
  );
}

export function doctorBlocks(checks: readonly Check[]): Block[] {
  const count = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length;
  const icon = count('error') > 0 ? ICONS.error : ICONS.ok;
  const sections = AREAS.flatMap((area): Block[] => {
    const list = checks.filter((check) => check.area === area).map(checkLine);
    return list.length > 0
      ? [{ heading: area.replace(/^./, (first) => first.toUpperCase()), level: 4 }, { list }]
      : [];
  });
  return [
    {
      heading: `${icon} Toolshift: ${counted(count('error'), 'error')} and ${counted(count('warning'), 'warning')} in the set-up`,
      level: 3,
    },
    ...sections,
  ];
}
