import { JsonWriter } from '../../definitions/json.ts';
import { either } from '../../evaluator/choices.ts';
import { asDict, asList, copyEntries, merged, pairsOf, valuesOf } from '../../evaluator/collections.ts';
import { imported } from '../../evaluator/modules.ts';
import { decided } from '../../evaluator/operators.ts';
import { asText, dedent, joined, reworded } from '../../evaluator/texts.ts';
import { deepCopy, fromPairs } from '../../library/dicts.ts';
import { LIST_METHODS, distinct } from '../../library/lists.ts';
import { table } from '../../library/table.ts';
import {
  NOTHING,
  dict,
  list,
  numberOf,
  shown,
  stringOf,
  text,
  type EvaluatedCall,
  type Value,
} from '../../values.ts';
import type { Builtin } from '../types.ts';
import { valibotToJsonSchema, zodToJsonSchema } from './converters.ts';
import { FILE_FUNCTIONS } from './files.ts';
import { schema } from './schema.ts';

const first: Builtin = ({ args }) => args[0];

/** A tagged template is lowered to a call with the strings, then the values. */
function tag(tidy: (content: string) => string): Builtin {
  return ({ args: [strings, ...values], at }) => {
    if (strings?.kind === 'text') return reworded(strings, tidy(strings.text));
    if (strings?.kind !== 'list') return undefined;
    const frame = joined(strings.items, at, '\0');
    const parts = tidy(frame.text).split('\0');
    const filled = parts.flatMap((part, index) => [text(part), values[index] ?? text('')]);
    return joined([...filled, text('', [at])], at);
  };
}

function stringify({ args: [value = NOTHING, , indent] }: EvaluatedCall): Value | undefined {
  const writer = new JsonWriter();
  const json = writer.write(value, []);
  return json === undefined || writer.gaps.length > 0
    ? undefined
    : text(JSON.stringify(json, null, numberOf(indent)));
}

/** The same schema, but no longer plain data, which these SDKs refuse. */
function wrapped(json: Value | undefined): Value | undefined {
  return json?.kind === 'dict' ? { kind: 'native', json } : json;
}

export const LIBRARY = table<Builtin>({
  'Object.freeze Promise.resolve Promise.all ai.zodSchema url.fileURLToPath': first,
  '@modelcontextprotocol/server.completable': first,
  'ai.jsonSchema @modelcontextprotocol/server.fromJsonSchema': ({ args: [json] }) => wrapped(json),
  'Object.keys': ({ args: [value], at }) => asList(asDict(value, at), at),
  'Object.values': ({ args: [value], at }) => (value?.kind === 'list' ? value : valuesOf(asDict(value, at))),
  'Object.entries': ({ args: [value], at }) => pairsOf(asDict(value, at)),
  'Object.fromEntries Map': (call) => {
    const made = fromPairs(call.args[0], call);
    if (call.name === 'Map') made.type = call.callee;
    call.run.collector.maps.add(made);
    return made;
  },
  'Object.assign': ({ args: [target, ...sources], at, run }) =>
    target?.kind === 'dict'
      ? copyEntries(run, target, merged(run, ...sources.map((source) => asDict(source, at))))
      : target,
  import: ({ args: [specifier], at, run }) => {
    const from = stringOf(specifier);
    return from === undefined ? undefined : imported(from, undefined, at, run);
  },
  'Object.create': () => dict(),
  structuredClone: (call) => call.args[0] && deepCopy(call.args[0], call),
  'Array.from': (call) => {
    const items = { ...asList(call.args[0] ?? NOTHING, call.at) };
    return call.args[1] ? LIST_METHODS.get('map')?.(items, { ...call, args: [call.args[1]] }) : items;
  },
  'Array.isArray': ({ args: [value = NOTHING] }) =>
    decided(['unknown', 'choice'].includes(value.kind) ? undefined : value.kind === 'list'),
  Set: ({ args: [items], at }) => (items ? distinct(asList(items, at)) : list([])),
  String: ({ args: [value = NOTHING], at }) => asText(value, at),
  Boolean: first,
  'Number parseInt parseFloat': ({ args: [value], at }) => {
    const given = shown(value);
    const number = given?.kind === 'text' ? Number(given.text) : numberOf(given);
    if (number === undefined || Number.isNaN(number)) return undefined;
    const parsed: Value = { kind: 'scalar', value: number };
    return value?.kind === 'choice' ? either([parsed, ...value.options.slice(1)], at) : parsed;
  },
  'JSON.stringify': stringify,
  'String.raw': tag((content) => content),
  'dedent *.dedent ts-dedent outdent *.outdent strip-indent endent': tag((content) =>
    dedent(content, 1).trim(),
  ),
  'common-tags.source common-tags.stripIndent common-tags.codeBlock': tag((content) =>
    dedent(content, 1).trim(),
  ),
  'common-tags.stripIndents': tag((content) => content.replace(/^[ \t]+/gm, '').trim()),
  'common-tags.oneLine': tag((content) => content.replace(/\n\s*/g, ' ').trim()),
  'zod-to-json-schema zod-to-json-schema.zodToJsonSchema': zodToJsonSchema,
  '@valibot/to-json-schema.toJsonSchema': valibotToJsonSchema,
  '@valibot/to-json-schema.toStandardJsonSchema': (call) => wrapped(valibotToJsonSchema(call)),
  '*.zodToJsonSchema': ({ args: [value] }) => value && schema(value),
  ...FILE_FUNCTIONS,
});
