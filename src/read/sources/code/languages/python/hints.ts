// Type hints as the JSON Schema that Pydantic makes of them.

import { evaluate } from '../../evaluator/expressions.ts';
import type { LexicalScope } from '../../evaluator/scope.ts';
import { commonType, extended } from '../../library/schemas.ts';
import { table } from '../../library/table.ts';
import { STEP_COSTS } from '../../limits.ts';
import { named, type Site } from '../../tree.ts';
import {
  dict,
  isNothing,
  list,
  nameOf,
  numberOf,
  present,
  record,
  shown,
  stringOf,
  unknown,
  type Dict,
  type Unknown,
  type Value,
} from '../../values.ts';
import { reference } from './models.ts';

/** How a framework has Pydantic write its schemas. */
export interface PydanticStyle {
  /** What is given a `title` made from its name. */
  titles: 'all' | 'classes' | 'none';
  /** Whether models are written where they are used, and not under `$defs`. */
  inline: boolean;
  /** Whether `Annotated[str, 'text']` is a description. */
  plainAnnotations?: boolean;
}

export interface SchemaDraft {
  style: PydanticStyle;
  scope: LexicalScope;
  at: Site;
  defs: Map<string, Value>;
  /** The models that are being written, outermost first. */
  enclosing: Value[];
  /** The hints that are being written inside the innermost model. A recursive alias comes back to one. */
  open: Value[];
  /** The hints that could not be read. */
  unread: Value[];
}

const BASIC_TYPES = table<Parameters<typeof record>[0]>({
  'str StrictStr LiteralString constr': { type: 'string' },
  'int StrictInt conint': { type: 'integer' },
  'float StrictFloat confloat': { type: 'number' },
  'bool StrictBool': { type: 'boolean' },
  bytes: { type: 'string', format: 'binary' },
  'Any object JsonValue': {},
  'datetime AwareDatetime': { type: 'string', format: 'date-time' },
  date: { type: 'string', format: 'date' },
  time: { type: 'string', format: 'time' },
  timedelta: { type: 'string', format: 'duration' },
  UUID: { type: 'string', format: 'uuid' },
  Path: { type: 'string', format: 'path' },
  EmailStr: { type: 'string', format: 'email' },
  AnyUrl: { type: 'string', format: 'uri', minLength: 1 },
  HttpUrl: { type: 'string', format: 'uri', minLength: 1, maxLength: 2083 },
  PositiveInt: { type: 'integer', exclusiveMinimum: 0 },
  NonNegativeInt: { type: 'integer', minimum: 0 },
  PositiveFloat: { type: 'number', exclusiveMinimum: 0 },
});

export function hintSchema(hint: Value, draft: SchemaDraft): Dict {
  const value = resolved(hint, draft);
  draft.scope.run.step(STEP_COSTS.reflectedType);
  if (isNothing(value)) return record({ type: 'null' });
  if (value.kind === 'class') return reference(value, draft);
  const isReadable = value.kind === 'unknown' && !draft.open.includes(value);
  const schema = isReadable ? generic(value, { ...draft, open: [...draft.open, value] }) : undefined;
  if (schema) return schema;
  draft.unread.push(value);
  return dict(
    [],
    [
      value.kind === 'unknown'
        ? value
        : unknown((value.kind === 'text' && value.pieces[0]) || draft.at, { args: [value] }),
    ],
  );
}

/** A hint in quotes names a type that is declared further down. */
export function resolved(hint: Value, { scope, at }: Pick<SchemaDraft, 'scope' | 'at'>): Value {
  const name = stringOf(hint);
  return shown(name !== undefined && /^\w+$/.test(name) ? evaluate(named(name, at), scope) : hint);
}

function generic(hint: Unknown, draft: SchemaDraft): Dict | undefined {
  const args = hint.args ?? [];
  const name = nameOf(hint);
  const inner = (index: number): Dict => (args[index] ? hintSchema(args[index], draft) : dict());
  const plain = BASIC_TYPES.get(name);
  if (plain) return constrained(record(plain), hint.named ?? new Map());
  switch (name) {
    case 'Annotated':
      return annotatedOptions(hint, draft).reduce(
        (schema, settings) => constrained(schema, settings),
        inner(0),
      );
    case 'Required':
    case 'NotRequired':
    case 'ReadOnly':
    case 'Final':
    case 'SkipValidation':
      return inner(0);
    case 'Optional':
      return union([inner(0), record({ type: 'null' })]);
    case '|':
    case 'Union':
      return union(
        args.filter((arg) => nameOf(arg) !== 'SkipJsonSchema').map((arg) => hintSchema(arg, draft)),
      );
    case 'Literal':
      return oneOf(
        args.flatMap((arg) =>
          arg.kind === 'list'
            ? arg.items
            : arg.kind === 'unknown' && arg.name === 'Literal'
              ? (arg.args ?? [])
              : [arg],
        ),
      );
    default:
      return container(name, args, inner);
  }
}

const LIST_HINT = /^([lL]ist|Sequence|Iterable|Collection)$/;
const TUPLE_HINT = /^[tT]uple$/;
const SET_HINT = /^([sS]et|[fF]rozen[sS]et)$/;
const DICT_HINT = /^([dD]ict|(Mutable)?Mapping)$/;

function container(name: string, args: Value[], inner: (index: number) => Dict): Dict | undefined {
  const isAnyLength = args.length === 0 || nameOf(args[1]) === '...';
  if (LIST_HINT.test(name) || (TUPLE_HINT.test(name) && isAnyLength))
    return record({ type: 'array', items: inner(0) });
  if (SET_HINT.test(name)) return record({ type: 'array', items: inner(0), uniqueItems: true });
  if (TUPLE_HINT.test(name)) {
    return record({
      type: 'array',
      prefixItems: list(args.map((_, index) => inner(index))),
      minItems: args.length,
      maxItems: args.length,
    });
  }
  if (!DICT_HINT.test(name)) return undefined;
  const values = inner(1);
  return record({
    type: 'object',
    additionalProperties: values.entries.size + values.rest.length > 0 ? values : true,
  });
}

export function oneOf(values: Value[], always: boolean = false): Dict {
  const type = commonType(values);
  const isWhole = type === 'number' && values.every((value) => Number.isInteger(numberOf(value)));
  const only = values.length === 1 && !always && values[0]?.kind !== 'unknown';
  return record({
    ...(only ? { const: values[0] } : { enum: list(values) }),
    type: isWhole ? 'integer' : type,
  });
}

function isNull(schema: Value): boolean {
  return schema.kind === 'dict' && stringOf(schema.entries.get('type')) === 'null';
}

function alternativesOf(schema: Dict): Value[] {
  const options = schema.entries.get('anyOf');
  return options?.kind === 'list' ? options.items : [schema];
}

function union(schemas: Dict[]): Dict {
  const options = schemas.flatMap((schema) =>
    schema.entries.size === 1 ? alternativesOf(schema) : [schema],
  );
  const sorted = [...options.filter((option) => !isNull(option)), ...options.filter(isNull).slice(0, 1)];
  return sorted.length === 1 && schemas[0] ? schemas[0] : record({ anyOf: list(sorted) });
}

export type FieldOptions = ReadonlyMap<string, Value>;

const FIELD_FUNCTION = /^(Field|field|StringConstraints)$/;

/** The arguments of a call of Pydantic's `Field` or a dataclass's `field`. */
export function fieldOptionsOf(value: Value | undefined): FieldOptions | undefined {
  if (value?.kind !== 'unknown' || !value.named) return undefined;
  // FastAPI's `Query`, `Header` and the like are fields too.
  if (!FIELD_FUNCTION.test(nameOf(value)) && !/^fastapi\.[A-Z]/.test(value.origin ?? '')) return undefined;
  const settings = new Map([
    ...(value.args?.[0] ? [['default', value.args[0]] as const] : []),
    ...value.named,
  ]);
  if (nameOf(settings.get('default')) === '...') settings.delete('default');
  return settings;
}

export function annotatedOptions(hint: Value, draft: SchemaDraft): FieldOptions[] {
  if (hint.kind !== 'unknown' || hint.name !== 'Annotated') return [];
  const [inner, ...notes] = hint.args ?? [];
  const own = notes.flatMap((note): FieldOptions[] => {
    if (note.kind === 'text') return draft.style.plainAnnotations ? [new Map([['description', note]])] : [];
    const bound =
      /^(Gt|Ge|Lt|Le)$/.test(nameOf(note)) && note.kind === 'unknown' ? note.args?.[0] : undefined;
    const settings = bound ? new Map([[nameOf(note).toLowerCase(), bound]]) : fieldOptionsOf(note);
    return settings ? [settings] : [];
  });
  return [...(inner ? annotatedOptions(inner, draft) : []), ...own];
}

const BOUNDS = table({
  gt: 'exclusiveMinimum',
  ge: 'minimum',
  lt: 'exclusiveMaximum',
  le: 'maximum',
  multiple_of: 'multipleOf',
  'pattern regex': 'pattern',
  'min_length min_items': 'min',
  'max_length max_items': 'max',
});

/** Bounds go on the option that is not null. The title and description go on the whole schema. */
export function constrained(schema: Dict, settings: FieldOptions): Dict {
  const bounded = (option: Value): Dict => {
    const type = option.kind === 'dict' ? stringOf(option.entries.get('type')) : undefined;
    const size = type === 'array' ? 'Items' : type === 'object' ? 'Properties' : 'Length';
    const keywords = [...settings].flatMap(([name, value]) => {
      const keyword = BOUNDS.get(name);
      return keyword && type !== 'null'
        ? [[keyword === 'min' || keyword === 'max' ? keyword + size : keyword, present(value)] as const]
        : [];
    });
    return extended(option, Object.fromEntries(keywords));
  };
  const options = alternativesOf(schema);
  const whole =
    options.length === 2 && options.some(isNull)
      ? extended(schema, { anyOf: list(options.map(bounded)) })
      : bounded(schema);
  const words = ['title', 'description', 'examples', 'deprecated'].map(
    (name) => [name, present(settings.get(name))] as const,
  );
  const extra = settings.get('json_schema_extra');
  return extended(whole, Object.fromEntries([...words, ...(extra?.kind === 'dict' ? extra.entries : [])]));
}
