import { either } from '../../evaluator/choices.ts';
import { asDict, asList, merged } from '../../evaluator/collections.ts';
import { lengthOf, member, property } from '../../evaluator/members.ts';
import { operate } from '../../evaluator/operators.ts';
import { asText, cleandoc, dedent, reworded } from '../../evaluator/texts.ts';
import { deepCopy, fromPairs } from '../../library/dicts.ts';
import { distinct, numbered, sorted } from '../../library/lists.ts';
import { givenPath } from '../../library/paths.ts';
import { table } from '../../library/table.ts';
import {
  argument,
  dict,
  list,
  native,
  NOTHING,
  primitive,
  stringOf,
  unknown,
  type Value,
} from '../../values.ts';
import type { Builtin } from '../types.ts';
import { FILE_FUNCTIONS } from './files.ts';

function rewording(change: (content: string) => string): Builtin {
  return ({ args: [value], at }) => value && reworded(asText(value, at), change(asText(value, at).text));
}

/** `wrapper` with the signature and docstring of `wrapped`, as the frameworks see it. */
function keepsSignature(wrapper: Value | undefined, wrapped: Value | undefined): Value | undefined {
  for (const one of wrapper?.kind === 'choice' ? wrapper.options : [wrapper])
    if (one?.kind === 'function' && wrapped) one.entries.set('__wrapped__', wrapped);
  return wrapper;
}

const wraps: Builtin = (call) =>
  native(({ args: [wrapper] }) => keepsSignature(wrapper, argument(call, 0, 'wrapped')));

const first: Builtin = ({ args }) => args[0];

export const LIBRARY = table<Builtin>({
  str: ({ args: [value = NOTHING], at }) =>
    value.kind === 'native' && givenPath(value) ? undefined : asText(value, at),
  'int float': ({ args: [value] }) => (value?.kind === 'scalar' ? value : undefined),
  'bool os.path.abspath os.path.realpath': first,
  'list tuple iter': ({ args: [items = NOTHING], at }) => ({ ...asList(items, at) }),
  'set frozenset': ({ args: [items = NOTHING], at }) => distinct(asList(items, at)),
  sorted: ({ args: [items = NOTHING], named, at }) =>
    named.size > 0 ? { ...asList(items, at) } : sorted(asList(items, at)),
  enumerate: ({ args: [items = NOTHING], at }) => numbered(asList(items, at)),
  'dict collections.OrderedDict types.MappingProxyType': (call) => {
    const made = merged(call.run, fromPairs(call.args[0], call), dict(call.named));
    for (const framework of call.at.file.language.frameworks)
      framework.object?.(Object.assign(made, { at: call.at }), call.run);
    return made;
  },
  len: ({ args }) => lengthOf(args[0]),
  callable: ({ args: [value] }) =>
    value?.kind === 'function'
      ? primitive(true)
      : value?.kind === 'scalar' || value?.kind === 'text'
        ? primitive(false)
        : undefined,
  isinstance: ({ args, at, run }) => operate('instanceof', args, at, run),
  getattr: ({ args: [of, key, fallback], at }) => {
    const name = stringOf(key);
    if (!of || name === undefined) return undefined;
    if (fallback && of.kind === 'dict' && of.rest.length === 0) return property(of, name, at) ?? fallback;
    const found = member(of, name, at);
    return fallback && found.kind === 'unknown'
      ? of.kind === 'function'
        ? fallback
        : either([fallback, found], at)
      : found;
  },
  vars: ({ args, at }) => asDict(args[0], at),
  'typing.cast typing.NewType typing_extensions.TypeAliasType': ({ args }) => args[1],
  'typing.get_args': ({ args: [hint] }) =>
    hint?.kind === 'unknown' && hint.name === 'Literal' && hint.args ? list(hint.args) : undefined,
  'copy.deepcopy copy.copy': (call) => call.args[0] && deepCopy(call.args[0], call),
  'textwrap.dedent': rewording((content) => dedent(content)),
  'inspect.cleandoc': rewording(cleandoc),
  'inspect.getdoc': (call) =>
    rewording(cleandoc)({ ...call, args: [member(call.args[0] ?? NOTHING, '__doc__', call.at)] }),
  'functools.wraps': wraps,
  'functools.update_wrapper': (call) =>
    keepsSignature(argument(call, 0, 'wrapper'), argument(call, 1, 'wrapped')),
  type: ({ args: [value] }) => (value?.kind === 'dict' ? value.type : undefined),
  'os.getenv os.environ.get': (call) => {
    const fallback = argument(call, 1, 'default');
    return fallback && either([fallback, unknown(call.at)], call.at);
  },
  ...FILE_FUNCTIONS,
});
