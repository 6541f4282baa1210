import type { Node } from 'web-tree-sitter';
import { ROOT } from '../../../library/paths.ts';
import { literal, type Module, type SourceFile } from '../../../tree.ts';
import { loadGrammar, childrenOf, siteOf } from '../../tree-sitter.ts';
import { statements } from './statements.ts';

/** The grammar lacks a few forms of the newest Pythons. */
function isNewSyntax(error: Node): boolean {
  for (let node = error.parent; node; node = node.parent) {
    if (node.type === 'type_parameter' || node.type === 'interpolation') return true;
  }
  return error.parent?.type === 'except_clause';
}

const TEMPLATE_PREFIX = /\b(r?)t(r?)(?=["'])/gi;
const LAZY_IMPORT = /^([ \t]*)lazy (import|from)\b/gm;
/** Captures what stands before a list of type parameters, and the list. */
const TYPE_PARAMETERS =
  /^([ \t]*(?:(?:async )?def|class|type) +\w+)(\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\])/gm;

/** The grammar loses count of the indentation at a line within brackets that is indented less than its block. */
function withBracketsOnOneLine({ text, language }: SourceFile): string {
  const tokens = new RegExp(`${language.stringOrComment.source}|[()[\\]{}\\r\\n]`, 'g');
  let depth = 0;
  return text.replace(tokens, (token, string: string | undefined) => {
    if (string) return token;
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth > 0) return ' '.repeat(token.length);
    return token;
  });
}

function respelt(file: SourceFile): string {
  const { stringOrComment } = file.language;
  const strings = new RegExp(`${TEMPLATE_PREFIX.source}|${stringOrComment.source}`, 'gi');
  return withBracketsOnOneLine(file)
    .replace(strings, (token, before: string | undefined, after: string) =>
      before === undefined ? token : `${before}f${after}`,
    )
    .replace(LAZY_IMPORT, '$1$2     ')
    .replace(TYPE_PARAMETERS, (_, head: string, list: string) => head + ' '.repeat(list.length));
}

export async function loadPython(grammar: string): Promise<(file: SourceFile) => Module> {
  const parse = await loadGrammar(grammar, { respelt, tolerates: isNewSyntax });
  return (file) => {
    const root = parse(file);
    const nodes = childrenOf(root);
    const starImports = nodes
      .filter(
        (node) => node.type === 'import_from_statement' && node.lastNamedChild?.type === 'wildcard_import',
      )
      .map((node) => node.childForFieldName('module_name')?.text ?? '');
    const value = literal(ROOT + file.path, siteOf(root, file));
    return { body: [{ kind: 'declare', name: '__file__', value }, ...statements(nodes, file)], starImports };
  };
}
