import * as z from 'zod';
import { InputError } from '../../model/errors.ts';
import { isObject, type Json, type Path } from '../../model/json.ts';
import { listed } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { Document } from './types.ts';

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number, with no separators',
  int: 'a whole number',
  boolean: '`true` or `false`',
  array: 'a list',
  object: 'a map of keys to values',
  record: 'a map of keys to values',
};

function unionOptions(schema: unknown): unknown[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable)
    return unionOptions(schema.unwrap());
  return schema instanceof z.ZodUnion ? schema.options.flatMap(unionOptions) : [schema];
}

function schemaFor(value: Json, schema: unknown): unknown {
  const fits = (choice: unknown): boolean =>
    Array.isArray(value)
      ? choice instanceof z.ZodArray
      : isObject(value) === (choice instanceof z.ZodObject || choice instanceof z.ZodRecord);
  return unionOptions(schema).find(fits);
}

/** Forgives letter case in keys and choices, numbers in quotes, and keys left empty. Refuses any other unknown key. */
function normalise(value: Json, declared: unknown, path: Path, document: Document): Json {
  const schema = schemaFor(value, declared);
  if (schema instanceof z.ZodEnum) {
    // YAML 1.1 tools write `off` back as `false`.
    return value === false ? 'off' : typeof value === 'string' ? value.trim().toLowerCase() : value;
  }
  if (schema instanceof z.ZodNumber && typeof value === 'string' && /^\d+(\.\d+)?$/.test(value))
    return Number(value);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => normalise(item, schema.element, [...path, index], document));
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  if (schema instanceof z.ZodRecord) {
    return Object.fromEntries(
      entries.map(([key, item]) => [key, normalise(item, schema.valueType, [...path, key], document)]),
    );
  }
  if (!(schema instanceof z.ZodObject)) return value;
  const shape = new Map<string, unknown>(Object.entries(schema.shape));
  return Object.fromEntries(
    entries.flatMap(([typed, item]) => {
      const key = typed.toLowerCase();
      if (!shape.has(key)) {
        const remedy = didYouMean(
          typed,
          shape.keys(),
          `The keys here are ${listed([...shape.keys()], 'and', 40)}.`,
        );
        throw new InputError(`There is no key \`${typed}\`.`, remedy, {
          file: document.file,
          line: document.lineOf([...path, typed]),
        });
      }
      return item === null ? [] : [[key, normalise(item, shape.get(key), [...path, typed], document)]];
    }),
  );
}

function isWrongType(issue: Issue): boolean {
  return (
    issue.path.length === 0 &&
    (issue.code === 'invalid_type' ||
      (issue.code === 'invalid_union' && issue.errors.flat().every(isWrongType)))
  );
}

/** Inside a union, the issue of the branch that the value was meant for. */
function innermost(issue: Issue): Issue {
  const inner = issue.code === 'invalid_union' && issue.errors.flat().find((branch) => !isWrongType(branch));
  return inner ? innermost({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function expectedTypes(issue: Issue): string[] {
  if (issue.code === 'invalid_union') return issue.errors.flat().flatMap(expectedTypes);
  return issue.code === 'invalid_type' ? [TYPE_WORDS[issue.expected] ?? issue.expected] : [];
}

function explain(issue: Issue): [problem: string, remedy: string] {
  const name =
    issue.path.length > 0
      ? `\`${issue.path.filter((key) => typeof key === 'string').join('.')}\``
      : 'The file';
  if (issue.code === 'invalid_value') {
    const values = issue.values.map(String);
    const typed = String(issue.input);
    return [
      issue.input === null ? `${name} is empty.` : `${name} cannot be \`${typed}\`.`,
      didYouMean(typed, values, `Use ${listed(values, 'or')}.`),
    ];
  }
  const types = [...new Set(expectedTypes(issue))].join(' or ');
  if (!types) return [`${name} is not valid.`, `${issue.message}.`];
  if (issue.code === 'invalid_type' && issue.input === undefined)
    return [`${name} is missing.`, `Add it, as ${types}.`];
  return [`${name} has the wrong form.`, `Write it as ${types}.`];
}

export function validated<Schema extends z.ZodType>(document: Document, schema: Schema): z.infer<Schema> {
  const result = schema.safeParse(normalise(document.value, schema, [], document), { reportInput: true });
  if (result.success) return result.data;
  const issue = innermost(result.error.issues[0] as Issue);
  throw new InputError(...explain(issue), { file: document.file, line: document.lineOf(issue.path as Path) });
}
