import { Language, Parser, type Node } from 'web-tree-sitter';
import { ASSETS, readAsset } from '../../../../host/assets.ts';
import { once } from '../../../../model/memo.ts';
import { syntaxError } from '../project.ts';
import type { Site, SourceFile } from '../tree.ts';

const initialise = once(async () => Parser.init({ wasmBinary: await readAsset(ASSETS.treeSitter) }));

/** `tolerated` accepts errors in valid syntax that the grammar does not know yet. */
export async function loadGrammar(
  grammar: string,
  tolerated: (error: Node) => boolean,
): Promise<(file: SourceFile) => Node> {
  await initialise();
  const parser = new Parser().setLanguage(await Language.load(await readAsset(grammar)));
  return (file) => {
    const root = parser.parse(file.text)?.rootNode;
    const error = root && firstError(root, tolerated);
    file.comments = root
      ?.descendantsOfType('comment')
      .map((comment) => ({ start: comment.startIndex, end: comment.endIndex }));
    if (root && !error) return root;
    const problem = error?.isMissing ? `\`${error.type}\` is missing` : 'unexpected text';
    throw syntaxError(file, (error?.startPosition.row ?? 0) + 1, problem);
  };
}

function firstError(node: Node, tolerated: (error: Node) => boolean): Node | undefined {
  if (node.isError || node.isMissing) return tolerated(node) ? undefined : node;
  if (!node.hasError) return undefined;
  for (const child of node.children) {
    const error = firstError(child, tolerated);
    if (error) return error;
  }
  return undefined;
}

export function siteOf(node: Node, file: SourceFile): Site {
  return { file, start: node.startIndex, end: node.endIndex };
}

/** A node's named children, without comments. */
export function childrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}
