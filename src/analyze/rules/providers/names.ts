import type { ToolsetSide } from '../../../model/evidence.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Target } from './targets.ts';
import type { Violation } from './violation.ts';

/** Stands in for the server's name in a client's prefix when the config gives none. */
const ASSUMED_SERVER_NAME = 'server';

function serverNameOf({ settings, name }: ToolsetSide): string | undefined {
  return settings.serverName ?? (name === 'default' ? undefined : name);
}

export function nameViolations({ name }: Tool, target: Target, side: ToolsetSide): Violation[] {
  const violations: Violation[] = [];
  if (target.name && !target.name.pattern.test(name)) {
    violations.push({
      path: ['name'],
      key: 'characters',
      problem: `The name \`${name}\` may have only ${target.name.rule}.`,
      remedy: `Rename it, as in \`${name.replace(/[^\w-]+/g, '_').replace(/^(?=[\d-])/, '_')}\`.`,
    });
  }
  const server = serverNameOf(side);
  const full = target.prefixed?.(server ?? ASSUMED_SERVER_NAME, name) ?? name;
  const { nameLength = Infinity } = target;
  if (full.length > nameLength) {
    const guessed = full !== name && server === undefined;
    const subject = full === name ? `The name \`${name}\`` : `With its server's prefix, \`${full}\``;
    violations.push({
      path: ['name'],
      key: 'length',
      problem: `${subject} has ${full.length} characters, and the limit is ${nameLength}.`,
      ...(full !== name && { outcome: 'cannot offer the tool' }),
      doubtful: guessed && full.length - ASSUMED_SERVER_NAME.length < nameLength,
      remedy: `Shorten it by ${full.length - nameLength}.${guessed ? ' If the server has another name, set `server-name:`.' : ''}`,
    });
  }
  return violations;
}
