import type { Node } from 'web-tree-sitter';
import { ROOT } from '../../../library/paths.ts';
import { literal, type Module, type SourceFile } from '../../../tree.ts';
import { loadGrammar, childrenOf, siteOf } from '../../tree-sitter.ts';
import { statements } from './statements.ts';

/** The grammar lacks defaults of type parameters and a few other forms of the newest Pythons. */
function isNewSyntax(error: Node): boolean {
  for (let node = error.parent; node; node = node.parent) {
    if (node.type === 'type_parameter' || node.type === 'interpolation') return true;
  }
  return (
    error.parent?.type === 'except_clause' ||
    (error.text === 't' && /string/.test(error.nextSibling?.type ?? ''))
  );
}

export async function loadPython(grammar: string): Promise<(file: SourceFile) => Module> {
  const parse = await loadGrammar(grammar, isNewSyntax);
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
