// What the `ai` package makes of a tool's schema, by version. conformance/ holds each case against it.

import { acrossVersions, type Fault } from '../../../publishing/faults.ts';
import type { AtLeast } from '../../../publishing/versions.ts';
import { present, type Dict, type EvaluatedCall } from '../../../values.ts';
import { givenAs, hasParameters, inexpressibleFaults, type Given } from '../given.ts';
import { npmRange } from '../versions.ts';
import { isZod4 } from '../zod-source.ts';

/** The version that renamed `parameters` to `inputSchema`, and learnt Zod 4. Each version reads only its own field. */
const RENAMED_IN = '5.0.0';

function ignoredField(has: string, reads: string, effect: Fault['effect']): Fault {
  return {
    key: 'field',
    effect,
    problem: `has its schema under \`${has}\`, which this version of \`ai\` ignores.`,
    remedy: `Rename the field to \`${reads}\`.`,
  };
}

function kindFault(given: Given, isRenamed: boolean, atLeast: AtLeast): Fault | undefined {
  if (given.kind !== 'type') {
    return {
      key: 'kind',
      effect: 'request',
      problem: 'has a plain object as its schema, and `ai` does not take that.',
      remedy: `Wrap it in \`${given.kind === 'shape' ? 'z.object' : 'jsonSchema'}()\`.`,
    };
  }
  if (isRenamed || !isZod4(given.source, atLeast)) return undefined;
  return {
    key: 'kind',
    effect: 'emptied',
    problem: 'is written in Zod 4, which `ai` reads only from version 5.',
    remedy: 'Upgrade `ai`, or import from `zod/v3`.',
  };
}

/** What is wrong with the schema in the `options` of a call of `tool`. */
export function schemaFaults(options: Dict, { at, run }: EvaluatedCall): (Fault | undefined)[] {
  const [old, current] = ['parameters', 'inputSchema'].map((key) => present(options.entries.get(key)));
  // With both fields it works on every version.
  if (options.rest.length > 0 || Boolean(old) === Boolean(current)) return [];
  const given = givenAs(current ?? old);
  const isRenamed = (atLeast: AtLeast): boolean =>
    atLeast(npmRange('ai', at.file.path, run.project), RENAMED_IN);
  const faultWith = (atLeast: AtLeast): Fault | undefined => {
    if (old && isRenamed(atLeast)) return ignoredField('parameters', 'inputSchema', 'emptied');
    if (current && !isRenamed(atLeast)) return ignoredField('inputSchema', 'parameters', 'request');
    return given && kindFault(given, isRenamed(atLeast), atLeast);
  };
  const fault = acrossVersions(faultWith);
  if (fault?.effect === 'emptied' && given && !hasParameters(given)) return [];
  return fault ? [fault] : inexpressibleFaults(given, 'input', 'request', (_, atLeast) => isRenamed(atLeast));
}
