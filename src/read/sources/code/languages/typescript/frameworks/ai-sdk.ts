// The Vercel AI SDK (https://ai-sdk.dev/docs/ai-sdk-core/tools-and-tool-calling). A tool's name is its key in
// `tools`. Other packages' `tool({ ... })` are read alike.

import type { ToolParts } from '../../../definitions/collector.ts';
import { fieldsOf, optionsOf, partsOf } from '../../../frameworks/fields.ts';
import { allOf, anyOf } from '../../../frameworks/markers.ts';
import { acrossVersions, withFaults, type Fault } from '../../../publishing/faults.ts';
import type { AtLeast } from '../../../publishing/versions.ts';
import {
  dict,
  present,
  shown,
  stringOf,
  type EvaluatedCall,
  type Dict,
  type Value,
} from '../../../values.ts';
import type { Framework } from '../../types.ts';
import { givenAs, hasParameters, inexpressibleFaults } from '../given.ts';
import { npmRange } from '../versions.ts';
import { isZod4 } from '../zod-source.ts';

const AGENT_FUNCTION = /^(generateText|streamText|streamUI|ToolLoopAgent|Experimental_Agent|Agent)$/;

function agent(call: EvaluatedCall): Value | undefined {
  const { at, run } = call;
  const options = optionsOf(call);
  const field = fieldsOf(options, at, run);
  const tools = field('tools');
  if (!tools) return undefined;
  const value: Dict = { ...dict(), type: call.callee };
  const name = (): string | undefined =>
    stringOf(field('id')) ?? (call.name.endsWith('Agent') ? value.label : undefined);
  run.collector.addAgent({
    at,
    value,
    read: () => ({ name: name(), system: field('system', 'instructions'), tools: [tools] }),
  });
  return value;
}

/** Version 5 of `ai` renamed a tool's `parameters` to `inputSchema`, and each version reads only its own. */
const RENAMED_IN = '5.0.0';

const ZOD_4_UNREAD: Fault = {
  key: 'kind',
  effect: 'emptied',
  problem: 'is written in Zod 4, which `ai` reads only from version 5.',
  remedy: 'Upgrade `ai`, or import from `zod/v3`.',
};

function schemaFaults({ entries, rest }: Dict, { at, run }: EvaluatedCall): (Fault | undefined)[] {
  const isRenamed = (atLeast: AtLeast): boolean =>
    atLeast(npmRange('ai', at.file.path, run.project), RENAMED_IN);
  const [before, after] = ['parameters', 'inputSchema'].map((key) => present(entries.get(key)));
  const given = givenAs(after ?? before);
  if (rest.length > 0 || !(after ?? before) || (after && before)) return [];
  const fault = acrossVersions((atLeast): Fault | undefined => {
    if (isRenamed(atLeast) === !after) {
      if (!after && given && !hasParameters(given)) return undefined;
      const [has, reads] = after ? ['inputSchema', 'parameters'] : ['parameters', 'inputSchema'];
      return {
        key: 'field',
        effect: after ? 'request' : 'emptied',
        problem: `has its schema under \`${has}\`, which this version of \`ai\` ignores.`,
        remedy: `Rename the field to \`${reads}\`.`,
      };
    }
    if (!given) return undefined;
    if (given.kind === 'type')
      return isZod4(given.source, atLeast) && !isRenamed(atLeast) && hasParameters(given)
        ? ZOD_4_UNREAD
        : undefined;
    return {
      key: 'kind',
      effect: 'request',
      problem: 'has a plain object as its schema, and `ai` does not take that.',
      remedy: `Wrap it in \`${given.kind === 'shape' ? 'z.object' : 'jsonSchema'}()\`.`,
    };
  });
  return fault ? [fault] : inexpressibleFaults(given, 'input', 'request', (_, atLeast) => isRenamed(atLeast));
}

const AI_SDK_ORIGIN = /^(ai|@ai-sdk)\b/;
const TOOL_FUNCTION = /^(tool|dynamicTool|zodFunction|zodResponsesFunction|beta(Zod)?Tool)$/;
const TOOL_CALL = /\b(?:tool|dynamicTool|zodFunction|betaZodTool)\s*(?:<[^\n(]{0,200}>)?\(\s*\{/;
const USES_TOOLS = allOf(
  /\b(?:generateText|streamText|streamUI|ToolLoopAgent|Experimental_Agent)\b/,
  /\btools\b/,
);

export const aiSdk: Framework = {
  marker: anyOf(TOOL_CALL, USES_TOOLS),
  call: (call) => {
    const { callee, name, args, at, run } = call;
    if (callee.kind !== 'unknown') return undefined;
    if (AGENT_FUNCTION.test(name) && AI_SDK_ORIGIN.test(callee.origin ?? '')) return agent(call);
    const options = shown(args[0]);
    if (!TOOL_FUNCTION.test(name) || options?.kind !== 'dict') return undefined;
    const value = { ...options, label: undefined };
    const isKeyed = AI_SDK_ORIGIN.test(callee.origin ?? '');
    const read = (): ToolParts => {
      const parts = { ...partsOf(value, at, run), ...(isKeyed ? { name: undefined } : {}) };
      const faults = callee.origin === 'ai.tool' ? schemaFaults(value, call) : [];
      return parts.inputSchema && faults.some(Boolean)
        ? { ...parts, inputSchema: withFaults(parts.inputSchema, faults) }
        : parts;
    };
    run.collector.addTool({ at, value, certain: true, keyed: true, read });
    return value;
  },
};
