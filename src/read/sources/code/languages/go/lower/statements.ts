import type { Node } from 'web-tree-sitter';
import {
  assignment,
  indexed,
  literal,
  named,
  operation,
  perhaps,
  temporary,
  type Expr,
  type Site,
  type SourceFile,
  type Stmt,
} from '../../../tree.ts';
import { childrenOf, siteOf } from '../../tree-sitter.ts';
import { emptyBuilder, expression } from './expressions.ts';
import { lowerStruct } from './functions.ts';
import { embedded } from './loading.ts';

export function statements(nodes: readonly (Node | null | undefined)[], file: SourceFile): Stmt[] {
  return nodes.flatMap((node) => (node ? statement(node, file) : []));
}

function statement(node: Node, file: SourceFile): Stmt[] {
  const at = siteOf(node, file);
  const field = (name: string): Node | null => node.childForFieldName(name);
  const lower = (...nodes: (Node | null)[]): Stmt[] => statements(nodes, file);
  const values = (list: Node | null | undefined): Expr[] =>
    childrenOf(list).map((part) => expression(part, file));
  switch (node.type) {
    case 'block':
      return [{ kind: 'block', body: lower(...childrenOf(node)) }];
    case 'statement_list':
    case 'var_declaration':
    case 'var_spec_list':
    case 'const_declaration':
    case 'type_declaration':
      return lower(...childrenOf(node));
    case 'var_spec':
    case 'const_spec': {
      const names = namesOf(node, file);
      return bind(names, field('value') ? values(field('value')) : names.map(() => zero(node, file)), true);
    }
    case 'type_spec':
    case 'type_alias': {
      const [name = '', type] = [field('name')?.text, field('type') ?? node];
      return [
        {
          kind: 'declare',
          name,
          value: type.type === 'struct_type' ? lowerStruct(type, file, name) : expression(type, file),
        },
      ];
    }
    case 'short_var_declaration':
      return bind(values(field('left')), assigned(node, file), true);
    case 'assignment_statement': {
      const [left, right] = [values(field('left')), assigned(node, file)];
      const operator = field('operator')?.type.slice(0, -1);
      return bind(left, operator ? [operation(operator, [...left, ...right], at)] : right, false);
    }
    case 'labeled_statement':
      return lower(...childrenOf(node).slice(1));
    case 'expression_statement':
    case 'defer_statement':
    case 'go_statement':
      return values(node).map((value) => ({ kind: 'effect', value }));
    case 'return_statement': {
      const items = childrenOf(node)[0] ? values(childrenOf(node)[0]) : namedResults(node, file);
      const [only = { kind: 'opaque', at }] = items;
      return [
        {
          kind: 'return',
          value: items.length > 1 ? operation('results', [{ kind: 'list', items, at }], at) : only,
        },
      ];
    }
    case 'if_statement': {
      const test = expression(field('condition') ?? node, file);
      return [
        {
          kind: 'block',
          body: [
            ...lower(field('initializer')),
            { kind: 'if', test, yes: lower(field('consequence')), no: lower(field('alternative')) },
          ],
        },
      ];
    }
    case 'for_statement':
      return [loop(node, lower(field('body')), file)];
    case 'expression_switch_statement':
      return [{ kind: 'block', body: [...lower(field('initializer')), cases(node, file)] }];
    case 'type_switch_statement':
      return [{ kind: 'block', body: [...lower(field('initializer')), ...typeCases(node, file)] }];
    case 'break_statement':
      return [{ kind: 'leave', what: 'loop' }];
    case 'continue_statement':
      return [{ kind: 'leave', what: 'iteration' }];
    default:
      return [];
  }
}

/** The right side of an assignment. With two targets, a type assertion also says whether it holds. */
function assigned(node: Node, file: SourceFile): Expr[] {
  const [targets = [], given = []] = ['left', 'right'].map((side) =>
    childrenOf(node.childForFieldName(side)),
  );
  const [only] = given;
  if (given.length === 1 && only?.type === 'unary_expression' && only.text.startsWith('*')) {
    const at = siteOf(only, file);
    return [{ kind: 'call', callee: named('go:dereferenced', at), args: [expression(only, file)], at }];
  }
  const type = only?.type === 'type_assertion_expression' && only.childForFieldName('type');
  if (!type || targets.length === given.length) return given.map((one) => expression(one, file));
  const at = siteOf(only, file);
  const [args, types] = [[expression(only, file)], [expression(type, file)]];
  return [{ kind: 'call', callee: named('go:asserted', at), args, types, at }];
}

/** What a `return` without values returns. */
function namedResults(node: Node, file: SourceFile): Expr[] {
  let holder = node.parent;
  while (holder && !/^(func_literal|(function|method)_declaration)$/.test(holder.type))
    holder = holder.parent;
  return resultsOf(holder).flatMap((result) => namesOf(result, file));
}

function resultsOf(definition: Node | null): Node[] {
  const list = definition?.childForFieldName('result');
  return list?.type === 'parameter_list' ? childrenOf(list) : [];
}

function namesOf(spec: Node, file: SourceFile): Expr[] {
  return spec
    .childrenForFieldName('name')
    .filter((name) => name.isNamed)
    .map((name) => expression(name, file));
}

/** Declares the results that a function names. */
export function resultVariables(definition: Node, file: SourceFile): Stmt[] {
  return resultsOf(definition).flatMap((result) =>
    namesOf(result, file).flatMap((name) => bind([name], [zero(result, file)], true)),
  );
}

/** What `var name Type` starts as. */
function zero(spec: Node, file: SourceFile): Expr {
  const at = siteOf(spec, file);
  const type = spec.childForFieldName('type');
  const loaded = embedded(spec, file);
  if (loaded) return loaded;
  if (type?.type === 'slice_type') return { kind: 'list', items: [], at };
  if (type?.text === 'string') return literal('', at);
  const builder = emptyBuilder(type, at);
  if (builder) return builder;
  if (type?.type === 'type_identifier')
    return { kind: 'call', callee: named('go:zero', at), args: [], types: [expression(type, file)], at };
  return { kind: 'opaque', at };
}

/** `a, b := f()` takes each of a call's results. */
function bind(targets: Expr[], values: Expr[], declares: boolean): Stmt[] {
  const set = (target: Expr, value: Expr): Stmt =>
    declares && target.kind === 'name'
      ? { kind: 'declare', name: target.name, value }
      : assignment(target, value, target.at);
  const [only] = values;
  if (!only) return [];
  if (values.length === targets.length)
    return targets.map((target, index) => set(target, values[index] ?? only));
  const name = temporary(only.at);
  const each = targets.map((target, index) =>
    set(target, operation('result', [named(name, only.at), literal(index, only.at)], target.at)),
  );
  return [{ kind: 'declare', name, value: only }, ...each];
}

const OVER_POSITIONS = /^(\w+) := 0; \1 < len\([\w.]+\); \1\+\+$/;

function loop(node: Node, body: Stmt[], file: SourceFile): Stmt {
  const clause = childrenOf(node).find((part) => /^(range|for)_clause$/.test(part.type));
  const isCounted = OVER_POSITIONS.test(clause?.text ?? '');
  const source = isCounted
    ? clause?.descendantsOfType('argument_list')[0]?.firstNamedChild
    : clause?.childForFieldName('right');
  if (!clause || !source) return perhaps(body, siteOf(childrenOf(node)[0] ?? node, file));
  const at = siteOf(source, file);
  const name = temporary(at);
  const declaring = clause.childForFieldName('initializer') ?? clause;
  const names = childrenOf(declaring.childForFieldName('left')).map((target, index): Stmt => ({
    kind: 'declare',
    name: target.text,
    value: indexed(named(name, at), index, siteOf(target, file)),
  }));
  const over: Expr = { kind: 'call', callee: named('range', at), args: [expression(source, file)], at };
  return { kind: 'for', name, over, body: [{ kind: 'block', body: [...names, ...body] }] };
}

/** A chain of conditions, in a loop of one turn that `break` can leave. `label` is the field that a case tests. */
function chain(
  node: Node,
  label: 'value' | 'type',
  testOf: (labels: Expr[]) => Expr | undefined,
  at: Site,
): Stmt {
  const { file } = at;
  const labelsOf = (clause: Node): Node[] => clause.childrenForFieldName(label).filter((one) => one.isNamed);
  const bodyOf = (clause: Node | undefined): Stmt[] =>
    statements(childrenOf(clause).slice(clause ? labelsOf(clause).length : 0), file);
  const clauses = childrenOf(node);
  const body = clauses
    .filter((clause) => clause.type === 'expression_case' || clause.type === 'type_case')
    .reduceRight<Stmt[]>(
      (no, clause) => {
        const labels = labelsOf(clause).flatMap((one) => (label === 'value' ? childrenOf(one) : one));
        const test = testOf(labels.map((one) => expression(one, file)));
        return test ? [{ kind: 'if', test, yes: bodyOf(clause), no }] : no;
      },
      bodyOf(clauses.find((clause) => clause.type === 'default_case')),
    );
  return { kind: 'for', name: '%turn', over: { kind: 'list', items: [literal(0, at)], at }, body };
}

function cases(node: Node, file: SourceFile): Stmt {
  const subject = node.childForFieldName('value');
  const at = siteOf(subject ?? node, file);
  const testOf = (items: Expr[]): Expr | undefined =>
    subject ? operation('in', [expression(subject, file), { kind: 'list', items, at }], at) : items[0];
  return chain(node, 'value', testOf, at);
}

function typeCases(node: Node, file: SourceFile): Stmt[] {
  const subject = node.childForFieldName('value');
  if (!subject) return [];
  const at = siteOf(subject, file);
  const name = node.childForFieldName('alias')?.text ?? temporary(at);
  const callee = named('go:is', at);
  return [
    { kind: 'declare', name, value: expression(subject, file) },
    chain(node, 'type', (types) => ({ kind: 'call', callee, args: [named(name, at)], types, at }), at),
  ];
}
