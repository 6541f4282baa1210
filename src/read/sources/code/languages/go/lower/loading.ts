// Variables that get their value from a file: by `go:embed`, or as the target of `Unmarshal`.

import type { Node } from 'web-tree-sitter';
import { literal, named, written, type Expr, type SourceFile, type Stmt } from '../../../tree.ts';
import { childrenOf, siteOf } from '../../tree-sitter.ts';
import { expression } from './expressions.ts';

const EMBED_DIRECTIVE = /^\/\/go:embed +["`]?([^\s"`]+)/;
const UNMARSHAL_CALL = /\.Unmarshal(Strict)?\(/;

/** The value of a `var` that has a `go:embed` directive among the comments above it. */
export function embedded(spec: Node, file: SourceFile): Expr | undefined {
  const at = siteOf(spec, file);
  const start = spec.parent?.type === 'var_declaration' ? spec.parent : spec;
  for (
    let above = start.previousNamedSibling;
    above?.type === 'comment';
    above = above.previousNamedSibling
  ) {
    const pattern = EMBED_DIRECTIVE.exec(above.text)?.[1];
    if (!pattern) continue;
    const isFolder = spec.childForFieldName('type')?.text.endsWith('.FS');
    const callee = named(isFolder ? 'go:embed.FS' : 'go:embed', at);
    return { kind: 'call', callee, args: [literal(pattern, at)], at };
  }
  return undefined;
}

/** The type that the nearest `var name T`, `name := T{}` or `name := make(T)` around `node` gives the name. */
function declaredType(name: string, node: Node): Node | null | undefined {
  for (let scope = node.parent; scope; scope = scope.parent) {
    for (const one of childrenOf(scope)) {
      const specs = one.type === 'var_declaration' ? one.descendantsOfType('var_spec') : [one];
      const found = specs.find(
        (spec) => /^(var_spec|short_var_declaration)$/.test(spec.type) && spec.firstNamedChild?.text === name,
      );
      if (!found) continue;
      const value = found.lastNamedChild?.firstNamedChild;
      const made = value?.childForFieldName('type') ?? value?.childForFieldName('arguments')?.firstNamedChild;
      return found.childForFieldName('type') ?? made;
    }
  }
  return undefined;
}

/** `json.Unmarshal(data, &name)` as an assignment to the name. Any other call stays as it is. */
export function withTargetAssigned(
  call: Extract<Expr, { kind: 'call' }>,
  node: Node,
  file: SourceFile,
): Expr {
  const { callee, args, at } = call;
  const [data, target] = args;
  const decodes = callee.kind === 'member' && UNMARSHAL_CALL.test(`.${callee.name}(`);
  const type = decodes && target?.kind === 'name' && declaredType(target.name, node);
  if (!type || !data) return call;
  const types = [expression(type, file)];
  const value: Expr = { kind: 'call', callee: named('go:decoded', at), args: [callee, data], types, at };
  return { ...call, args: [{ kind: 'assign', target, value, at }] };
}

/** A call of the function that the statement declares, if that is an `init` which decodes data. */
export function loadingInit(one: Stmt): Stmt[] {
  if (
    one.kind !== 'declare' ||
    one.value.kind !== 'function' ||
    one.value.name !== 'init' ||
    one.value.method ||
    !UNMARSHAL_CALL.test(written(one.value.at))
  )
    return [];
  return [{ kind: 'effect', value: { kind: 'call', callee: one.value, args: [], at: one.value.at } }];
}
