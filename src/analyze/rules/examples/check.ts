import type { Validation } from '../../../model/evidence.ts';
import { isObject, type Json, type JsonObject } from '../../../model/json.ts';
import { formsOf, keywordsIn, propertiesOf } from '../../../model/schema/forms.ts';
import { partOf, valueAt } from '../../../model/schema/parts.ts';
import { checkValue } from '../../../model/schema/validate.ts';
import type { Parameter } from '../../../model/schema/walk.ts';
import type { Tool } from '../../../model/tool.ts';
import { isResolved, isWhollyResolved } from '../each-tool.ts';
import { parameterNamed, valueText } from './extract/index.ts';
import { hasPlaceholder, isPlaceholder } from './extract/literals.ts';
import type { Example } from './types.ts';

export type ExampleVerdict =
  /** It fits the schema. */
  | { kind: 'valid' }
  /** A command under `validators:` took it. */
  | { kind: 'accepted' }
  /** The schema could not be read or compiled, or ran out of time. */
  | { kind: 'unknown' | 'stalled' }
  /** Its parameter is gone, it breaks the schema, or a validator refused it. */
  | { kind: 'gone' | 'schema' | 'validator'; reason: string };

const PROSE_KEYWORDS = new Set(['description', 'title', 'default', 'examples']);

/** The parameter's declarations as a schema of their own. Many parameters then share one, and it compiles once. */
function standalone({ inputSchema: root }: Tool, { forms }: Parameter): JsonObject {
  const declarations = [
    ...new Set(forms.flatMap(({ parts }) => parts.slice(0, 1).map((part) => part.schema))),
  ].map((schema) =>
    Object.fromEntries(Object.entries(schema).filter(([keyword]) => !PROSE_KEYWORDS.has(keyword))),
  );
  const schema = declarations.length > 1 ? { anyOf: declarations } : declarations[0];
  const own = { ...schema, ...(root.$schema !== undefined && { $schema: root.$schema }) };
  if (!JSON.stringify(own).includes('"$ref":"#')) return own;
  // Local references need the whole schema, so it comes along under `$defs/root`.
  const { $id: _, ...rest } = root;
  return JSON.parse(
    JSON.stringify({ ...own, $defs: { root: rest } }).replace(/"\$ref":"#(?=[/"])/g, '$&/$$defs/root'),
  );
}

/** Whether the tool says which parameters it takes, as opposed to taking any. */
function listsParameters(tool: Tool): boolean {
  const forms = formsOf(tool.inputSchema, [partOf(tool.inputSchema, [])]);
  const open = ['additionalProperties', 'patternProperties'].some((keyword) =>
    keywordsIn(forms, keyword).some(({ value }) => value !== false),
  );
  const declared = isObject(tool.inputSchema.properties) || forms.some((form) => propertiesOf(form).size > 0);
  return declared && !open && isResolved(tool, ['inputSchema', 'properties']);
}

function againstSchema(tool: Tool, { parameter: name, value, source }: Example): ExampleVerdict {
  const parameter = parameterNamed(tool, name);
  if (name !== '' && !parameter) {
    return listsParameters(tool)
      ? { kind: 'gone', reason: 'is for a parameter that the tool does not have' }
      : { kind: 'unknown' };
  }
  const inProse = source === 'prose';
  if (!isWhollyResolved(tool, ['inputSchema', ...(parameter?.path ?? [])])) return { kind: 'unknown' };
  if (inProse && isPlaceholder(value)) return { kind: 'unknown' };
  const faults = checkValue(parameter ? standalone(tool, parameter) : tool.inputSchema, value);
  if (!Array.isArray(faults)) return { kind: faults === 'stalled' ? faults : 'unknown' };
  const fault = faults
    // Each argument of a call is judged on its own.
    .filter(({ path, keyword }) => parameter ?? (path.length === 0 && keyword !== 'additionalProperties'))
    // Prose shows one item for a list, and `...` for what it leaves out.
    .find(
      ({ path, keyword }) => !(inProse && (keyword === 'minItems' || isPlaceholder(valueAt(value, path)))),
    );
  if (!fault) return { kind: 'valid' };
  const inner = fault.path.filter((step) => typeof step === 'string').join('.');
  return { kind: 'schema', reason: `breaks the schema: ${inner ? `\`${inner}\`` : 'it'} ${fault.message}` };
}

/** In a list of lists, prose may show one of the inner ones. */
function againstSchemaOrItems(tool: Tool, example: Example): ExampleVerdict {
  const { source, value } = example;
  const verdict = againstSchema(tool, example);
  if (verdict.kind !== 'schema' || source !== 'prose' || !Array.isArray(value)) return verdict;
  const isItem = [[value], [[value]]].some(
    (whole) => againstSchema(tool, { ...example, value: whole }).kind === 'valid',
  );
  return isItem ? { kind: 'unknown' } : verdict;
}

function againstValidator(
  tool: Tool,
  parameter: string,
  value: Json,
  validations: readonly Validation[],
): ExampleVerdict | undefined {
  const run = validations.find(
    (own) =>
      own.tool === tool.name && own.parameter === parameter && valueText(own.value) === valueText(value),
  );
  if (run?.refusal === undefined) return run && { kind: 'accepted' };
  return { kind: 'validator', reason: `is refused by its validator: \`${run.refusal}\`` };
}

/** What would happen if a model sent the example to `tool`. */
export function judgeExample(
  tool: Tool,
  example: Example,
  validations: readonly Validation[],
): ExampleVerdict {
  const verdict = againstSchemaOrItems(tool, example);
  if ('reason' in verdict || (example.source === 'prose' && hasPlaceholder(example.value))) return verdict;
  return againstValidator(tool, example.parameter, example.value, validations) ?? verdict;
}
