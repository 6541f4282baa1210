import type { Node } from 'web-tree-sitter';
import { once } from '../../../../../../model/memo.ts';
import {
  literal,
  named,
  temporary,
  type AttributeExpr,
  type ClassExpr,
  type ClassField,
  type Expr,
  type FunctionExpr,
  type Param,
  type SourceFile,
  type Stmt,
} from '../../../tree.ts';
import { unescaped } from '../../escapes.ts';
import { childrenOf, siteOf } from '../../tree-sitter.ts';
import { expression } from './expressions.ts';
import { resultVariables, statements } from './statements.ts';

export function lowerFunction(node: Node, file: SourceFile): FunctionExpr {
  const [self] = parameters(node.childForFieldName('receiver'), file);
  const result = node.childForFieldName('result');
  const results = result?.type === 'parameter_list' ? parameters(result, file) : [];
  const body = (): Stmt[] => {
    const statementsOfBody = [
      ...resultVariables(node, file),
      ...statements(childrenOf(node.childForFieldName('body')), file),
    ];
    return self
      ? [{ kind: 'declare', name: self.name, value: named('this', self.at) }, ...statementsOfBody]
      : statementsOfBody;
  };
  const at = siteOf(node, file);
  return {
    kind: 'function',
    at,
    name: node.childForFieldName('name')?.text,
    params: parameters(node.childForFieldName('parameters'), file),
    receiver: self?.type,
    typeParams: parameters(node.childForFieldName('type_parameters'), file).map(({ name }) => name),
    returns: { kind: 'list', items: results.flatMap(({ type }) => type ?? []), at },
    body: once(body),
    method: self !== undefined,
  };
}

function parameters(list: Node | null, file: SourceFile): Param[] {
  return childrenOf(list).flatMap((node) => {
    const declared = node.childForFieldName('type') ?? node;
    // A generic type is lowered without its arguments, which its site still covers.
    const type: Expr = { ...expression(declared, file), at: siteOf(declared, file) };
    const rest = node.type === 'variadic_parameter_declaration' ? 'positional' : undefined;
    const names = node.childrenForFieldName('name').filter((name) => name.isNamed);
    if (names.length === 0) return [{ name: temporary(type.at), at: type.at, type, rest }];
    return names.map((name): Param => ({ name: name.text, at: siteOf(name, file), type, rest }));
  });
}

const TAG_PAIR = /(?:^|\s)([^\s:"]+):"((?:[^"\\]|\\.)*)"/g;

/** Each `key:"value"` of a struct tag is an attribute with one argument. */
function tagAttributes(tag: Expr): AttributeExpr[] {
  const content = tag.kind === 'literal' ? String(tag.value) : '';
  return Array.from(content.matchAll(TAG_PAIR), ([, name = '', value = '']) => ({
    name,
    args: [literal(unescaped(value), tag.at)],
  }));
}

/** An embedded struct is a field without a name. */
export function lowerStruct(node: Node, file: SourceFile, name: string = ''): ClassExpr {
  const fields = childrenOf(node.firstNamedChild).flatMap((member): ClassField[] => {
    const [type, tag] = ['type', 'tag']
      .map((field) => member.childForFieldName(field))
      .map((part) => (part ? expression(part, file) : undefined));
    const names = member.childrenForFieldName('name').filter((one) => one.isNamed);
    return (names.length > 0 ? names : [undefined]).map((one) => ({
      name: one?.text ?? '',
      at: siteOf(one ?? member, file),
      type,
      attributes: tag && tagAttributes(tag),
      shared: false,
    }));
  });
  return { kind: 'class', at: siteOf(node, file), name, bases: [], fields, hasOutsideMethods: true };
}
