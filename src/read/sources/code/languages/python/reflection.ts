// What a program uses to find, mark and wrap its own functions.

import { apply } from '../../evaluator/calls.ts';
import { truth } from '../../evaluator/choices.ts';
import { lineage } from '../../evaluator/classes.ts';
import { asList } from '../../evaluator/collections.ts';
import { member, setMember } from '../../evaluator/members.ts';
import { imported, packageName } from '../../evaluator/modules.ts';
import { decided } from '../../evaluator/operators.ts';
import { withArguments } from '../../library/functions.ts';
import { LIST_METHODS } from '../../library/lists.ts';
import { table } from '../../library/table.ts';
import { list, NOTHING, numberOf, primitive, stringOf, text, type Value } from '../../values.ts';
import type { Builtin } from '../types.ts';

/** What `dir` lists, without the names that every object has. */
function attributeNames(value: Value | undefined): string[] | undefined {
  if (value?.kind === 'native') return value.names?.().toSorted();
  const type = value?.kind === 'dict' ? value.type : value;
  if (type?.kind !== 'class') return undefined;
  const fields = lineage(type).flatMap(({ node }) => node.fields.filter((field) => field.value));
  const names = [...fields.map(({ name }) => name), ...(value?.kind === 'dict' ? value.entries.keys() : [])];
  return [...new Set(names)].filter((name) => name !== 'constructor').toSorted();
}

function kindTest(test: (value: Value) => boolean): Builtin {
  return ({ args: [value] }) =>
    decided(!value || ['unknown', 'choice', 'native'].includes(value.kind) ? undefined : test(value));
}

function asListMethod(name: string): Builtin {
  return (call) => {
    const [callback, items] = call.args;
    if (!callback || !items || call.args.length > 2) return undefined;
    return LIST_METHODS.get(name)?.(asList(items, call.at), { ...call, args: [callback] });
  };
}

/** Longer ranges are work, and no table of tools. */
const MAX_RANGE = 500;

export const REFLECTION = table<Builtin>({
  'functools.partial': ({ args: [target, ...args], named }) =>
    target && withArguments(target, { args, named }),
  'staticmethod classmethod': ({ args }) => args[0],
  'importlib.import_module': ({ args: [name], at, run }) => {
    const specifier = stringOf(name);
    return specifier === undefined ? undefined : imported(specifier, undefined, at, run);
  },
  globals: ({ run }) => ({ kind: 'native', member: (name, at) => packageName(name, at, run) }),
  setattr: ({ args: [of, key, value], at, run }) => {
    if (of && key && value) setMember(of, key, value, at, run);
    return NOTHING;
  },
  hasattr: ({ args: [of, key], at }) => {
    const name = stringOf(key);
    if (!of || name === undefined || of.kind === 'unknown' || of.kind === 'choice') return undefined;
    if (member(of, name, at).kind !== 'unknown')
      return of.kind === 'dict' && !of.type ? undefined : primitive(true);
    // Whatever else has a dunder attribute, a function has only those that the program set.
    return of.kind === 'function' && !name.startsWith('__') && !of.entries.has(name)
      ? primitive(false)
      : undefined;
  },
  dir: ({ args: [of] }) => {
    const names = attributeNames(of);
    return names && list(names.map((name) => text(name)));
  },
  'inspect.getmembers': ({ args: [of, given], named, at, run }) => {
    const predicate = given ?? named.get('predicate');
    const pairs = attributeNames(of)?.flatMap((name) => {
      const value = member(of ?? NOTHING, name, at);
      const isLeftOut = predicate && truth(apply(predicate, [value], at, run), at) === false;
      return isLeftOut ? [] : [list([text(name), value])];
    });
    return pairs && list(pairs);
  },
  'inspect.isroutine inspect.isfunction': kindTest((value) => value.kind === 'function'),
  'inspect.ismethod': kindTest((value) => value.kind === 'function' && value.self !== undefined),
  'inspect.isclass': kindTest((value) => value.kind === 'class'),
  issubclass: ({ args: [type, base] }) =>
    decided(type?.kind === 'class' && base?.kind === 'class' ? lineage(type).includes(base) : undefined),
  map: asListMethod('map'),
  filter: (call) => (call.args[0]?.kind === 'function' ? asListMethod('filter')(call) : undefined),
  reversed: ({ args: [items] }) =>
    items?.kind === 'list' ? { ...items, items: items.items.toReversed() } : undefined,
  zip: ({ args }) => {
    const lists = args.flatMap((arg) => (arg.kind === 'list' && !arg.condition ? [arg.items] : []));
    if (lists.length < args.length || lists.flat().some((item) => item.kind === 'unknown')) return undefined;
    const length = Math.min(...lists.map((items) => items.length), MAX_RANGE);
    return list(Array.from({ length }, (_, index) => list(lists.flatMap((items) => items[index] ?? []))));
  },
  range: ({ args }) => {
    const length = args.length === 1 ? numberOf(args[0]) : undefined;
    return length !== undefined && length <= MAX_RANGE
      ? list(Array.from({ length }, (_, index) => primitive(index)))
      : undefined;
  },
  'itertools.chain': ({ args, at }) => list(args.flatMap((arg) => asList(arg, at).items)),
});
