import type { ToolsetSide } from '../../../model/evidence.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Target } from './targets.ts';
import type { Breach } from './violation.ts';

function serverNameOf({ settings, name }: ToolsetSide): string | undefined {
  return settings.serverName ?? (name === 'default' ? undefined : name);
}

export function nameBreaches({ name }: Tool, target: Target, side: ToolsetSide): Breach[] {
  const breaches: Breach[] = [];
  if (target.name && !target.name.pattern.test(name)) {
    breaches.push({
      path: ['name'],
      key: 'characters',
      problem: `The name \`${name}\` may have only ${target.name.rule}.`,
      remedy: `Rename it, as in \`${name.replace(/[^\w-]+/g, '_').replace(/^(?=[\d-])/, '_')}\`.`,
    });
  }
  const server = serverNameOf(side);
  const full = target.prefixed?.(server ?? 'server', name) ?? name;
  const { nameLength = Infinity } = target;
  if (full.length > nameLength) {
    const guessed = full !== name && server === undefined;
    const subject = full === name ? `The name \`${name}\`` : `With its server's prefix, \`${full}\``;
    breaches.push({
      path: ['name'],
      key: 'length',
      problem: `${subject} has ${full.length} characters, and the limit is ${nameLength}.`,
      ...(full !== name && { outcome: 'cannot offer the tool' }),
      doubtful: guessed && full.length - 'server'.length < nameLength,
      remedy: `Shorten it by ${full.length - nameLength}.${guessed ? ' If the server has another name, set `server-name:`.' : ''}`,
    });
  }
  return breaches;
}
