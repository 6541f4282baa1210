import type { Node } from 'web-tree-sitter';
import { temporary, type Module, type SourceFile, type Stmt } from '../../../tree.ts';
import { loadGrammar, childrenOf, siteOf } from '../../tree-sitter.ts';
import { lowerFunction } from './functions.ts';
import { loadingInit } from './loading.ts';
import { statements } from './statements.ts';

/** The grammar takes `new` to be given a type, and since Go 1.26 it may be given a value. */
function isNewSyntax(error: Node): boolean {
  for (let node = error.parent; node; node = node.parent) {
    if (node.type === 'call_expression' && node.firstNamedChild?.text === 'new') return true;
  }
  return false;
}

/** A `new` whose argument does not start as only a type can. */
const NEW_OF_VALUE = /\bnew(?=\((?!\s*(?:\[|(?:map|chan|func|struct|interface)\b)))/g;
/** Captures a method up to its name, and its type parameters. */
const GENERIC_METHOD = /^(func \([^()\n]*\) \w+)(\[(?:[^[\]]|\[[^[\]]*\])*\])/gm;

function respelt({ text, language }: SourceFile): string {
  const calls = new RegExp(`${language.stringOrComment.source}|${NEW_OF_VALUE.source}`, 'g');
  return text
    .replace(calls, (token) => (token === 'new' ? 'New' : token))
    .replace(GENERIC_METHOD, (_, head: string, list: string) => head + ' '.repeat(list.length));
}

export async function loadGo(grammar: string): Promise<(file: SourceFile) => Module> {
  const parse = await loadGrammar(grammar, { respelt, tolerates: isNewSyntax });
  // A file sees the names of its whole package, as if through a star import.
  return (file) => {
    const body = childrenOf(parse(file)).flatMap((node) => topLevel(node, file));
    return { body: [...body, ...body.flatMap(loadingInit)], starImports: ['package'] };
  };
}

/** Every top-level name is lazy, since they may be declared in any order. */
function topLevel(node: Node, file: SourceFile): Stmt[] {
  if (node.type === 'import_declaration')
    return node.descendantsOfType('import_spec').map((spec) => imported(spec, file));
  if (node.type !== 'function_declaration' && node.type !== 'method_declaration') {
    return statements([node], file).map((one) => (one.kind === 'declare' ? { ...one, lazy: true } : one));
  }
  const value = lowerFunction(node, file);
  const receiver = node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]?.text;
  // A file may have several functions named `init`.
  const own = value.name === 'init' && !receiver ? temporary(value.at) : value.name;
  return [{ kind: 'declare', name: `${receiver ? `${receiver}.` : ''}${own}`, value, lazy: true }];
}

function imported(spec: Node, file: SourceFile): Stmt {
  const from = spec.childForFieldName('path')?.text.slice(1, -1) ?? '';
  const last =
    from
      .replace(/[/.]v\d+$/, '')
      .split('/')
      .at(-1) ?? '';
  const name = spec.childForFieldName('name')?.text ?? last.replace(/^go-|-go$/g, '').replaceAll('-', '');
  return { kind: 'declare', name, value: { kind: 'import', from, at: siteOf(spec, file) } };
}
