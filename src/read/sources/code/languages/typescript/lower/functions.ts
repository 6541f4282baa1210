import type * as t from '@babel/types';
import { once } from '../../../../../../model/memo.ts';
import { codeAt } from '../../../comments.ts';
import {
  assignment,
  generatorBody,
  named,
  temporary,
  type ClassExpr,
  type Expr,
  type ClassField,
  type FunctionExpr,
  type Param,
  type SourceFile,
  type Stmt,
} from '../../../tree.ts';
import { expression, keyName, siteOf } from './expressions.ts';
import { bind, hoisted, statements } from './statements.ts';

export function lowerFunction(node: t.Function, file: SourceFile, given?: string): FunctionExpr {
  const prologue: Stmt[] = [];
  const params = node.params
    .filter((param) => param.type !== 'Identifier' || param.name !== 'this')
    .map((param) => parameter(param, file, prologue));
  const body = (): Stmt[] =>
    node.body.type === 'BlockStatement'
      ? hoisted(statements(node.body.body, file))
      : [{ kind: 'return', value: expression(node.body, file) }];
  return {
    kind: 'function',
    at: siteOf(node, file),
    name: ('id' in node ? node.id?.name : undefined) ?? given,
    params,
    body: once(() => [...prologue, ...(node.generator ? generatorBody(body(), siteOf(node, file)) : body())]),
    async: node.async,
    method: node.type !== 'ArrowFunctionExpression' && node.type !== 'FunctionDeclaration',
  };
}

function parameter(node: t.Node, file: SourceFile, prologue: Stmt[]): Param {
  const at = siteOf(node, file);
  switch (node.type) {
    case 'Identifier':
      return { name: node.name, at: { ...at, end: at.start + node.name.length } };
    case 'AssignmentPattern':
      return { ...parameter(node.left, file, prologue), initial: expression(node.right, file) };
    case 'RestElement':
      return { ...parameter(node.argument, file, prologue), rest: 'positional' };
    case 'TSParameterProperty': {
      const param = parameter(node.parameter, file, prologue);
      prologue.push(
        assignment(
          { kind: 'member', of: named('this', at), name: param.name, at },
          named(param.name, at),
          at,
        ),
      );
      return param;
    }
    default:
      prologue.push(...bind(node, named(temporary(at), at), file));
      return { name: temporary(at), at };
  }
}

/** Other decorators, such as those that inject or route, add nothing to a definition. */
const DEFINING_DECORATOR = /^[\w.]*tool\b|\bdescription\b/i;

export function withDecorators(value: Expr, all: t.Decorator[] | null | undefined, file: SourceFile): Expr {
  const decorators = (all ?? [])
    .map((one) => expression(one.expression, file))
    .filter(({ at }) => DEFINING_DECORATOR.test(codeAt(at)));
  return decorators.length > 0 ? { kind: 'decorated', decorators, value, at: value.at } : value;
}

export function lowerClass(node: t.Class, file: SourceFile, given?: string): ClassExpr {
  const fields = node.body.body.flatMap((member): ClassField[] => {
    if (!('key' in member) || member.type === 'TSDeclareMethod') return [];
    const field = { name: keyName(member.key), at: siteOf(member.key, file) };
    if (member.type === 'ClassMethod' || member.type === 'ClassPrivateMethod') {
      const value = withDecorators(lowerFunction(member, file, field.name), member.decorators, file);
      return member.kind === 'set' ? [] : [{ ...field, value, shared: true, getter: member.kind === 'get' }];
    }
    return member.value
      ? [{ ...field, value: expression(member.value, file, field.name), shared: member.static }]
      : [];
  });
  const bases = node.superClass ? [expression(node.superClass, file)] : [];
  return { kind: 'class', at: siteOf(node, file), name: node.id?.name ?? given ?? '', bases, fields };
}
