// Checks `compare` against what a plain comparison finds in real changes, and explains each difference.
// Usage: npx tsx bench/pairs.ts DATA_FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RENAME_THRESHOLD, renameScores } from '../src/analyze/diff/renames.ts';
import type { Change, Detail } from '../src/model/change.ts';
import type { Json, JsonObject } from '../src/model/json.ts';
import type { Tool } from '../src/model/tool.ts';
import { reviewedPairs } from './support/cli.ts';

type Entry =
  | string
  | { tool: string; param?: string; key?: string; values?: Json[]; base?: Json; head?: Json };
interface Pair {
  changes: Change[];
  base: Tool[];
  head: Tool[];
}

/** A fact is a kind of change, a tool, and then a parameter or hint and a value where it has them. */
function expectedFacts(changes: Record<string, Entry[] | boolean>): string[] {
  return Object.entries(changes).flatMap(([kind, entries]) =>
    (Array.isArray(entries) ? entries : []).flatMap((entry) => {
      if (typeof entry === 'string') return [`${kind} ${entry}`];
      const fact = `${kind} ${entry.tool} ${entry.param ?? entry.key}`;
      return kind.startsWith('enumValues')
        ? (entry.values ?? []).map((value) => `${fact} ${JSON.stringify(value)}`)
        : [fact];
    }),
  );
}

function enumFacts(subject: string, base: Json | undefined, head: Json | undefined): string[] {
  if (!Array.isArray(base)) return [`enumIntroduced ${subject}`];
  if (!Array.isArray(head)) return [`enumLifted ${subject}`];
  const only = (kind: string, values: Json[], others: Json[]): string[] =>
    values
      .filter((value) => !others.includes(value))
      .map((value) => `${kind} ${subject} ${JSON.stringify(value)}`);
  return [...only('enumValuesRemoved', base, head), ...only('enumValuesAdded', head, base)];
}

function detailFacts(tool: string, { kind, parameter, path, base, head, breaking }: Detail): string[] {
  const subject = `${tool} ${parameter}`;
  const facts: Partial<Record<Detail['kind'], string[]>> = {
    'parameter-added': [`paramsAdded ${subject}`, ...(breaking ? [`paramsNewlyRequired ${subject}`] : [])],
    'parameter-removed': [`paramsRemoved ${subject}`],
    'parameter-renamed': [`paramRenamed ${subject} ${base as string}`],
    'parameter-required': [`paramsNewlyRequired ${subject}`],
    'parameter-optional': [`paramsNoLongerRequired ${subject}`],
    'parameter-description-changed': [`paramDescriptionsChanged ${subject}`],
    'type-changed': [`paramTypesChanged ${subject}`],
    'enum-changed': enumFacts(subject, base, head),
    'annotation-changed': [`annotationsChanged ${tool}`, `annotationChanges ${tool} ${path[1]}`],
    'other-changed': path[0] === 'inputSchema' ? [] : [`otherChanged ${tool}`],
  };
  return facts[kind] ?? [];
}

function foundFacts({ tool, kind, from, description, schema, details }: Change): string[] {
  if (kind !== 'edited') return [[kind, tool, from].join(' ').trim()];
  return [
    ...(description ? [`descriptionChanged ${tool}`] : []),
    ...(schema ? [`schemaChanged ${tool}`] : []),
    ...details.flatMap((detail) => detailFacts(tool, detail)),
  ];
}

// From the MCP specification, and not from the code under test.
const DEFAULTS: JsonObject = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

/** Whether a hint means the same on both sides: it is at its default, or `readOnlyHint` makes it moot. */
function sameInEffect({ base, head }: Pair, tool: string, hint: string): boolean {
  const sides = [base, head].map((tools) => ({
    ...DEFAULTS,
    ...tools.find(({ name }) => name === tool)?.annotations,
  }));
  const moot = /^(destructive|idempotent)Hint$/.test(hint) && sides.some(({ readOnlyHint }) => readOnlyHint);
  return moot || sides[0]?.[hint] === sides[1]?.[hint];
}

function explanation(fact: string, pair: Pair): string | undefined {
  const [kind = '', tool = '', part = ''] = fact.split(' ');
  const details = pair.changes.find((change) => change.tool === tool)?.details ?? [];
  if (
    /^(added|removed|renamed)$/.test(kind) &&
    pair.changes.some((change) => change.from && [change.from, change.tool].includes(tool))
  ) {
    return 'a removed and an added tool are one rename';
  }
  const renamed = details.some(
    (detail) => detail.kind === 'parameter-renamed' && [detail.base, detail.head].includes(part),
  );
  if (renamed && /^(paramRenamed|paramsAdded|paramsRemoved|paramsNewlyRequired)$/.test(kind)) {
    return 'a removed and an added parameter are one rename';
  }
  const hints = kind === 'annotationChanges' ? [part] : Object.keys(DEFAULTS);
  if (kind.startsWith('annotation') && hints.every((hint) => sameInEffect(pair, tool, hint))) {
    return 'a hint is written out at its default, or is moot in a read-only tool';
  }
  return kind === 'enumLifted' ? 'an enum is dropped, which the plain comparison has no list for' : undefined;
}

/** The score of each rename, and the best among the removed and added tools that are not one. */
function scoresOf({ changes, base, head }: Pair): string[] {
  const score = renameScores(base);
  const only = (tools: Tool[], others: Tool[]): Tool[] =>
    tools.filter(({ name }) => !others.some((other) => other.name === name));
  const [best] = only(base, head)
    .flatMap((old) => only(head, base).map((tool) => ({ old, tool, score: score(old, tool) })))
    .toSorted((one, other) => other.score - one.score);
  if (!best) return [];
  const verdict = changes.some(({ from }) => from === best.old.name) ? 'rename' : 'no rename';
  return [`  ${best.score.toFixed(2)} ${best.old.name} -> ${best.tool.name}: ${verdict}`];
}

const explained = new Map<string, Set<string>>();
const scores: string[] = [];
const tally = { pairs: 0, exact: 0, facts: 0, agreed: 0, unexplained: 0 };
for await (const { id, folder, review } of reviewedPairs(process.argv[2] ?? '.')) {
  const [about, base, head] = ['about', 'base', 'head'].map((name) =>
    JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')),
  );
  const pair: Pair = {
    changes: review.toolsets.flatMap(({ changes }) => changes),
    base: base.tools,
    head: head.tools,
  };
  const [expected, found] = [
    new Set(expectedFacts(about.changes)),
    new Set(pair.changes.flatMap(foundFacts)),
  ];
  const differences = [...expected, ...found].filter((fact) => !expected.has(fact) || !found.has(fact));
  for (const fact of differences) {
    const why = explanation(fact, pair);
    if (why) explained.set(why, new Set([...(explained.get(why) ?? []), id]));
    else console.log(`UNEXPLAINED ${id}: ${expected.has(fact) ? 'missed' : 'extra'} ${fact}`);
    tally.unexplained += Number(!why);
  }
  tally.pairs++;
  tally.exact += Number(differences.length === 0);
  tally.facts += expected.size;
  tally.agreed += [...expected].filter((fact) => found.has(fact)).length;
  scores.push(...scoresOf(pair));
}

console.log(
  `${tally.exact} of ${tally.pairs} changes agree exactly; ${tally.agreed} of ${tally.facts} facts; ${tally.unexplained} unexplained.`,
);
for (const [why, ids] of explained) console.log(`  ${why}: ${[...ids].join(', ')}`);
console.log(
  [
    `The closest removed and added tools of each change (threshold ${RENAME_THRESHOLD.threshold}):`,
    ...scores,
  ].join('\n'),
);
process.exitCode = tally.unexplained > 0 ? 1 : 0;
