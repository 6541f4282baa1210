import type * as t from '@babel/types';
import {
  indexed,
  literal,
  methodCall,
  named,
  operation,
  perhaps,
  temporary,
  type KeyValue,
  type Expr,
  type SourceFile,
  type Stmt,
} from '../../../tree.ts';
import { expression, keyName, keyOf, siteOf } from './expressions.ts';

export function statements(nodes: readonly (t.Node | null | undefined)[], file: SourceFile): Stmt[] {
  return nodes.flatMap((node) => (node ? statement(node, file) : []));
}

export function hoisted(body: Stmt[]): Stmt[] {
  const isHoisted = (one: Stmt): boolean =>
    one.kind === 'declare' && (one.value.kind === 'function' || one.value.kind === 'import');
  return [...body.filter(isHoisted), ...body.filter((one) => !isHoisted(one))];
}

function statement(node: t.Node, file: SourceFile): Stmt[] {
  const at = siteOf(node, file);
  const lower = (...nodes: (t.Node | null | undefined)[]): Stmt[] => statements(nodes, file);
  switch (node.type) {
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }): Stmt[] => {
        const value = init ? expression(init, file, keyName(id)) : literal(undefined, at);
        return init && id.type === 'Identifier'
          ? [{ kind: 'declare', name: id.name, value, at: siteOf(id, file) }]
          : bind(id, value, file);
      });
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id ? [{ kind: 'declare', name: node.id.name, value: expression(node, file) }] : [];
    case 'TSEnumDeclaration':
      return [
        {
          kind: 'declare',
          name: node.id.name,
          value: { kind: 'object', entries: enumEntries(node, file), at },
        },
      ];
    case 'TSModuleDeclaration':
      return node.body?.type === 'TSModuleBlock' && !node.declare ? namespace(node, node.body, file) : [];
    case 'ExportNamedDeclaration':
      return lower(node.declaration);
    case 'ExpressionStatement':
      return [{ kind: 'effect', value: expression(node.expression, file) }];
    case 'ReturnStatement':
      return [
        { kind: 'return', value: node.argument ? expression(node.argument, file) : literal(undefined, at) },
      ];
    case 'BlockStatement':
      return [{ kind: 'block', body: hoisted(lower(...node.body)) }];
    case 'IfStatement':
      return [
        {
          kind: 'if',
          test: expression(node.test, file),
          yes: lower(node.consequent),
          no: lower(node.alternate),
        },
      ];
    case 'ForOfStatement':
    case 'ForInStatement': {
      const over = expression(node.right, file);
      const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
      const body = [
        ...(target ? bind(target, named(temporary(at), siteOf(target, file)), file) : []),
        ...lower(node.body),
      ];
      const keys =
        node.type === 'ForInStatement' ? methodCall(named('Object', at), 'keys', [over], over.at) : over;
      return [{ kind: 'for', name: temporary(at), over: keys, body: [{ kind: 'block', body }] }];
    }
    case 'ForStatement': {
      const counted = overPositions(node, file);
      if (counted) return [counted];
      const counters = node.init?.type === 'VariableDeclaration' ? node.init.declarations : [];
      const unknowns = counters.flatMap(({ id }) => bind(id, { kind: 'opaque', at: siteOf(id, file) }, file));
      return [
        perhaps(
          [{ kind: 'block', body: [...unknowns, ...lower(node.body)] }],
          siteOf(node.test ?? node, file),
        ),
      ];
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
      return [perhaps(lower(node.body), siteOf(node.test, file))];
    case 'TryStatement':
      return lower(node.block, node.finalizer);
    case 'LabeledStatement':
      return lower(node.body);
    case 'SwitchStatement':
      return cases(node, file);
    case 'ThrowStatement':
      return [{ kind: 'leave', what: 'function' }];
    case 'BreakStatement':
      return [{ kind: 'leave', what: 'loop' }];
    case 'ContinueStatement':
      return [{ kind: 'leave', what: 'iteration' }];
    default:
      return [];
  }
}

/** `for (let i = 0; i < items.length; i++)`. */
function overPositions({ init, test, update, body }: t.ForStatement, file: SourceFile): Stmt | undefined {
  const [counter] = init?.type === 'VariableDeclaration' ? init.declarations : [];
  const startsAtZero = counter?.init?.type === 'NumericLiteral' && counter.init.value === 0;
  const stepsByOne = update?.type === 'UpdateExpression' && update.operator === '++';
  const end =
    test?.type === 'BinaryExpression' && test.operator === '<' ? expression(test.right, file) : undefined;
  if (!startsAtZero || !stepsByOne || end?.kind !== 'member' || end.name !== 'length') return undefined;
  const over = methodCall(end.of, 'keys', [], end.at);
  return { kind: 'for', name: keyName(counter.id), over, body: statements([body], file) };
}

/** Declares the names of a pattern. */
export function bind(pattern: t.Node, value: Expr, file: SourceFile): Stmt[] {
  const at = siteOf(pattern, file);
  if (pattern.type === 'Identifier') return [{ kind: 'declare', name: pattern.name, value }];
  if (pattern.type === 'AssignmentPattern') {
    return bind(pattern.left, operation('??', [value, expression(pattern.right, file)], at), file);
  }
  const whole = named(`${temporary(at)}whole`, at);
  const held: Stmt = { kind: 'declare', name: `${temporary(at)}whole`, value };
  if (pattern.type === 'ArrayPattern') {
    const parts = pattern.elements.flatMap((part, index) => {
      if (part?.type === 'RestElement')
        return bind(part.argument, methodCall(whole, 'slice', [literal(index, at)], at), file);
      return part ? bind(part, indexed(whole, index, siteOf(part, file)), file) : [];
    });
    return [held, ...parts];
  }
  if (pattern.type !== 'ObjectPattern') return [];
  const taken = pattern.properties.flatMap((part) =>
    part.type === 'ObjectProperty' ? [keyOf(part, file)] : [],
  );
  const parts = pattern.properties.flatMap((part) => {
    const site = siteOf(part, file);
    if (part.type === 'RestElement')
      return bind(part.argument, operation('omit', [whole, { kind: 'list', items: taken, at }], site), file);
    const read: Expr = part.computed
      ? { kind: 'index', of: whole, keys: [keyOf(part, file)], at: site }
      : { kind: 'member', of: whole, name: keyName(part.key), at: siteOf(part.key, file) };
    return bind(part.value, read, file);
  });
  return [held, ...parts];
}

function enumEntries(node: t.TSEnumDeclaration, file: SourceFile): KeyValue[] {
  let next = 0;
  return node.members.map(({ id, initializer }) => {
    const at = siteOf(id, file);
    if (initializer?.type === 'NumericLiteral') next = initializer.value;
    const position = next++;
    return {
      key: literal(keyName(id), at),
      value: initializer ? expression(initializer, file) : literal(position, at),
    };
  });
}

function namespace(node: t.TSModuleDeclaration, block: t.TSModuleBlock, file: SourceFile): Stmt[] {
  const at = siteOf(node, file);
  const body = hoisted(statements(block.body, file));
  const entries = body.flatMap((one) =>
    one.kind === 'declare' ? [{ key: literal(one.name, at), value: named(one.name, at) }] : [],
  );
  const callee: Expr = {
    kind: 'function',
    params: [],
    body: () => [...body, { kind: 'return', value: { kind: 'object', entries, at } }],
    at,
  };
  return [{ kind: 'declare', name: keyName(node.id), value: { kind: 'call', callee, args: [], at } }];
}

/** A chain of conditions, in a loop of one turn that `break` can leave. */
function cases(node: t.SwitchStatement, file: SourceFile): Stmt[] {
  const subject = expression(node.discriminant, file);
  const { at } = subject;
  const bodyFrom = (index: number): Stmt[] =>
    statements(
      node.cases.find((one, position) => position >= index && one.consequent.length > 0)?.consequent ?? [],
      file,
    );
  const fallback = node.cases.findIndex((one) => !one.test);
  const chain = node.cases.reduceRight<Stmt[]>(
    (no, { test }, index) =>
      test
        ? [
            {
              kind: 'if',
              test: operation('==', [named(temporary(at), at), expression(test, file)], at),
              yes: bodyFrom(index),
              no,
            },
          ]
        : no,
    fallback < 0 ? [] : bodyFrom(fallback),
  );
  const held: Stmt = { kind: 'declare', name: temporary(at), value: subject };
  const turn: Expr = { kind: 'list', items: [literal(0, at)], at };
  return [{ kind: 'for', name: '%turn', over: turn, body: [{ kind: 'block', body: [held, ...chain] }] }];
}
