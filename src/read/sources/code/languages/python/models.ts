// Pydantic models, dataclasses, TypedDicts and enums, and the fields that they share with a function's parameters.

import type { ToolParts } from '../../definitions/collector.ts';
import {
  classMember,
  enumValues,
  foreignBases,
  lineage,
  scopeOf,
  sharedField,
} from '../../evaluator/classes.ts';
import { evaluate } from '../../evaluator/expressions.ts';
import { cleandoc, reworded } from '../../evaluator/texts.ts';
import { extended, objectSchema, type SchemaProperty } from '../../library/schemas.ts';
import { titleCase } from '../../library/strings.ts';
import type { Expr, Site } from '../../tree.ts';
import {
  dict,
  isFalse,
  isTrue,
  nameOf,
  record,
  stringOf,
  text,
  type Class,
  type Dict,
  type Value,
} from '../../values.ts';
import {
  annotatedOptions,
  constrained,
  hintSchema,
  oneOf,
  resolved,
  fieldOptionsOf,
  type PydanticStyle,
  type SchemaDraft,
} from './hints.ts';

export interface HintedField {
  name: string;
  at: Site;
  hint?: Value;
  initial?: Value;
  /** From a docstring. */
  description?: Value;
}

export function propertyOf(
  { name, at, hint: given, initial, description }: HintedField,
  draft: SchemaDraft,
): SchemaProperty {
  const hint = given && resolved(given, draft);
  const own =
    fieldOptionsOf(initial) ?? new Map(initial && nameOf(initial) !== '...' ? [['default', initial]] : []);
  const settings = new Map(
    [...(hint ? annotatedOptions(hint, draft) : []), own].flatMap((each) => [...each]),
  );
  const key = stringOf(settings.get('validation_alias') ?? settings.get('alias')) ?? name;
  const typed = constrained(hint ? hintSchema(hint, draft) : dict(), own);
  const isModel = hint && refersToModel(typed);
  const initialValue = settings.get('default');
  const schema = extended(typed, {
    description:
      typed.entries.has('description') && !draft.style.inline
        ? undefined
        : (settings.get('description') ?? description),
    default: initialValue?.kind === 'dict' && initialValue.type ? undefined : initialValue,
    title:
      draft.style.titles === 'all' && !isModel && !typed.entries.has('title')
        ? titleCase(key).replaceAll('_', ' ').trim()
        : undefined,
  });
  const required =
    !settings.has('default') && !settings.has('default_factory') && nameOf(hint) !== 'NotRequired';
  return { name: key, at, schema, required };
}

function refersToModel(schema: Dict): boolean {
  const options = schema.entries.get('anyOf');
  const [first, second] = options?.kind === 'list' && options.items.length === 2 ? options.items : [schema];
  const isNullable = !second || (second.kind === 'dict' && stringOf(second.entries.get('type')) === 'null');
  return isNullable && first?.kind === 'dict' && first.entries.has('$ref');
}

export function docOf(doc: Expr | undefined, type: Pick<Class, 'scope'>): Value | undefined {
  const value = doc && evaluate(doc, type.scope);
  return value?.kind === 'text' ? reworded(value, cleandoc(value.text)) : undefined;
}

function setting(type: Class, name: string): Value | undefined {
  const chain = lineage(type);
  const read = (key: string, from: Class[] = chain): Value | undefined =>
    classMember(from, key, type, type.node.at);
  const [config, legacy] = [read('model_config'), read('Config')];
  const settings =
    config?.kind === 'dict' ? config.entries : config?.kind === 'unknown' ? config.named : undefined;
  return (
    settings?.get(name) ??
    read(`__${name}__`) ??
    (legacy?.kind === 'class' ? read(name, [legacy]) : undefined)
  );
}

function propertiesOf(type: Class, draft: SchemaDraft): SchemaProperty[] {
  const byName = new Map<string, SchemaProperty>();
  for (const owner of lineage(type).toReversed()) {
    for (const field of owner.node.fields) {
      if (!field.type || field.name.startsWith('_') || field.name === 'model_config') continue;
      const hint = evaluate(field.type, scopeOf(owner, field));
      if (nameOf(hint) === 'ClassVar') continue;
      const description = isTrue(setting(type, 'use_attribute_docstrings'))
        ? docOf(field.doc, owner)
        : undefined;
      const initial = field.value && sharedField(owner, field);
      const property = propertyOf(
        { ...field, hint, initial, description },
        { ...draft, scope: owner.scope, at: field.at },
      );
      const isPartial = isFalse(setting(owner, 'total')) && nameOf(hint) !== 'Required';
      const camel =
        /^to_(lower_)?camel$/.test(nameOf(setting(type, 'alias_generator'))) && property.name === field.name;
      const name = camel
        ? field.name.replace(/_([a-z\d])/g, (_, letter: string) => letter.toUpperCase())
        : property.name;
      byName.set(field.name, { ...property, name, required: property.required && !isPartial });
    }
  }
  return [...byName.values()];
}

/** Bases from a dependency that add no fields. */
const FIELDLESS_BASE = /^(BaseModel|TypedDict|Generic|ABC|NamedTuple|BaseSettings|SQLModel|object)$/;

function classSchema(type: Class, outer: SchemaDraft): Dict {
  const draft = { ...outer, enclosing: [...outer.enclosing, type], open: [] };
  const values = enumValues(type);
  const inherited = foreignBases(type)
    .filter((base) => base.kind === 'unknown')
    .filter((base) => !FIELDLESS_BASE.test(nameOf(base)));
  const extra = stringOf(setting(type, 'extra'));
  return extended(values ? oneOf(values, true) : objectSchema(propertiesOf(type, draft), inherited), {
    title: draft.style.titles === 'none' ? undefined : type.node.name,
    description: docOf(type.node.doc, type),
    additionalProperties: extra === 'forbid' ? false : extra === 'allow' || undefined,
  });
}

/** A class where it is used as a type. One that contains itself is never written inline. */
export function reference(type: Class, draft: SchemaDraft): Dict {
  const { name } = type.node;
  const { defs, style, enclosing } = draft;
  if (style.inline && !enclosing.includes(type)) return classSchema(type, draft);
  if (!defs.has(name)) {
    defs.set(name, dict());
    defs.set(name, classSchema(type, draft));
  }
  return record({ $ref: `#/$defs/${name}` });
}

export function startDraft(
  style: PydanticStyle,
  { scope, node }: Pick<Class, 'scope'> & { node: { at: Site } },
): SchemaDraft {
  return { style, scope, at: node.at, defs: new Map(), enclosing: [], open: [], unread: [] };
}

export function withDefs(schema: Dict, { defs }: SchemaDraft): Dict {
  return defs.size > 0 ? extended(schema, { $defs: dict(defs) }) : schema;
}

export const PYDANTIC: PydanticStyle = { titles: 'all', inline: false };

export function modelSchema(
  type: Class,
  style: PydanticStyle,
  draft: SchemaDraft = startDraft(style, type),
): Dict {
  return withDefs(classSchema(type, draft), draft);
}

/** A model that is itself offered as a tool. */
export function modelParts(type: Class, style: PydanticStyle): ToolParts {
  const { name, doc, at } = type.node;
  return { name: text(name, [at]), description: docOf(doc, type), inputSchema: modelSchema(type, style) };
}
