import type { Node } from 'web-tree-sitter';
import {
  literal,
  named,
  operation,
  written,
  type KeyValue,
  type Expr,
  type Site,
  type SourceFile,
} from '../../../tree.ts';
import { unescaped } from '../../escapes.ts';
import { childrenOf, siteOf } from '../../tree-sitter.ts';
import { lowerFunction, lowerStruct } from './functions.ts';
import { withTargetAssigned } from './loading.ts';

/** Types are lowered too: `[]T`, `map[K]V` and `*T` as subscripts of the names `[]`, `map` and `*`. */
export function expression(node: Node, file: SourceFile): Expr {
  const at = siteOf(node, file);
  const lower = (inner: Node | null | undefined): Expr =>
    inner ? expression(inner, file) : { kind: 'opaque', at };
  const field = (name: string): Expr => lower(node.childForFieldName(name));
  const of = (name: string, ...keys: Expr[]): Expr => ({ kind: 'index', of: named(name, at), keys, at });
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
    case 'package_identifier':
      return named(written(at), at);
    case 'interpreted_string_literal':
      return literal(unescaped(node.text.slice(1, -1)), at);
    case 'raw_string_literal':
      return literal(node.text.slice(1, -1).replaceAll('\r', ''), at);
    case 'int_literal':
    case 'float_literal':
      return literal(Number(node.text.replaceAll('_', '')), at);
    case 'true':
    case 'false':
      return literal(node.type === 'true', at);
    case 'nil':
      return literal(undefined, at);
    case 'selector_expression':
    case 'qualified_type':
      return { kind: 'member', of: lower(node.firstNamedChild), name: node.lastNamedChild?.text ?? '', at };
    case 'index_expression':
      return { kind: 'index', of: field('operand'), keys: [field('index')], at };
    case 'call_expression':
      return call(node, file);
    case 'type_conversion_expression': {
      const type = node.childForFieldName('type');
      if (type?.type !== 'generic_type') return field('operand');
      const types = childrenOf(type.childForFieldName('type_arguments')).map(lower);
      return { kind: 'call', callee: lower(type), args: [field('operand')], types, at };
    }
    case 'variadic_argument':
      return { kind: 'spread', value: lower(node.firstNamedChild), at };
    case 'composite_literal':
      return (
        emptyBuilder(node.childForFieldName('type'), at) ??
        composite(node.childForFieldName('body') ?? node, node.childForFieldName('type'), file, at)
      );
    case 'func_literal':
      return lowerFunction(node, file);
    case 'binary_expression': {
      const operator = node.childForFieldName('operator')?.type ?? '';
      const made = operation(operator === '!=' ? '==' : operator, [field('left'), field('right')], at);
      return operator === '!=' ? operation('not', [made], at) : made;
    }
    case 'unary_expression': {
      const operator = node.childForFieldName('operator')?.type ?? '';
      return operator === '&' || operator === '*'
        ? field('operand')
        : operation(operator === '!' ? 'not' : operator, [field('operand')], at);
    }
    case 'slice_type':
    case 'array_type':
      return of('[]', field('element'));
    case 'map_type':
      return of('map', field('value'));
    case 'pointer_type':
      return of('*', lower(node.firstNamedChild));
    case 'interface_type':
      return named('any', at);
    case 'struct_type':
      return lowerStruct(node, file);
    case 'generic_type':
    case 'type_elem':
    case 'type_assertion_expression':
    case 'type_instantiation_expression':
    case 'parenthesized_expression':
    case 'parenthesized_type':
      return lower(childrenOf(node)[0]);
    default:
      return { kind: 'opaque', at };
  }
}

/** `append([]byte(nil), data...)` is how a slice is copied. */
const APPENDS_TO_NIL = /^append\([\w.[\]]+\(nil\),/;

function call(node: Node, file: SourceFile): Expr {
  const lowerAll = (name: string): Expr[] =>
    childrenOf(node.childForFieldName(name)).map((part) => expression(part, file));
  const callee = expression(node.childForFieldName('function') ?? node, file);
  const at = siteOf(node, file);
  // The grammar cannot tell `f[T]()` from a call of an element.
  const [type] = callee.kind === 'index' ? callee.keys : [];
  if (
    callee.kind === 'index' &&
    type &&
    /^[A-Z]/.test(file.text.slice(callee.of.at.start, callee.of.at.end).split('.').at(-1) ?? '')
  ) {
    return { kind: 'call', callee: callee.of, args: lowerAll('arguments'), types: [type], at };
  }
  const [args, types] = [lowerAll('arguments'), lowerAll('type_arguments')];
  const [, copied] = args;
  if (copied?.kind === 'spread' && APPENDS_TO_NIL.test(node.text))
    return { kind: 'call', callee: named('slices.Clone', at), args: [copied.value], at };
  return withTargetAssigned({ kind: 'call', callee, args, types, at }, node, file);
}

const LIST_TYPE = /^(slice|array|implicit_length_array)_type$/;

function composite(body: Node, given: Node | null, file: SourceFile, at: Expr['at']): Expr {
  const type = given?.type === 'pointer_type' ? given.firstNamedChild : given;
  const inner = type?.childForFieldName(type.type === 'map_type' ? 'value' : 'element') ?? null;
  const valueOf = (element: Node | undefined): Expr => {
    const value = childrenOf(element)[0] ?? body;
    return value.type === 'literal_value' && value !== body
      ? composite(value, inner, file, siteOf(value, file))
      : expression(value, file);
  };
  const elements = childrenOf(body);
  if (LIST_TYPE.test(type?.type ?? '')) {
    return {
      kind: 'list',
      items: elements.map((element) =>
        valueOf(element.type === 'keyed_element' ? childrenOf(element)[1] : element),
      ),
      at,
    };
  }
  const entries = elements.map((element, index): KeyValue => {
    if (element.type !== 'keyed_element')
      return { key: literal(index, siteOf(element, file)), value: valueOf(element) };
    const [key, value] = childrenOf(element);
    const name = valueOf(key);
    return {
      key: name.kind === 'name' && type?.type !== 'map_type' ? literal(name.name, name.at) : name,
      value: valueOf(value),
    };
  });
  return {
    kind: 'object',
    entries,
    type: type && type.type !== 'map_type' ? expression(type, file) : undefined,
    at,
  };
}

/** The zero value of a type that text is written to. */
export function emptyBuilder(type: Node | null, at: Site): Expr | undefined {
  const isBuilder = type?.text === 'strings.Builder' || type?.text === 'bytes.Buffer';
  return isBuilder ? { kind: 'call', callee: named('strings.Builder', at), args: [], at } : undefined;
}
