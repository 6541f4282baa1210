// Edited text that is declared apart from the description that uses it.
import { hash } from '../../model/text/hash.ts';
import type { UnreadPart } from '../../model/unread.ts';
import type { Description } from './descriptions.ts';
import { isGroup, textsIn, wordOf, type Clause, type Group } from './outline.ts';
import { declaredName, docstringOf, isProse } from './shapes.ts';
import type { NetSide } from './side.ts';
import type { Token } from './tokens.ts';

interface NamedText {
  file: string;
  /** The constant or function that holds it. */
  name: string;
  text: Token;
}

/** A name that many files declare for themselves, so that it tells nothing across files. */
const COMMON_NAME = /^[A-Za-z][a-z]*$/;
/** The names inside `${…}` and `{…}`. */
const PLACEHOLDER = /\{([^{}]*)\}/g;

/** A file's own declarations. Those of Go's `const (…)` count, and a class is too large to stand for a text. */
function topDeclarations({ clauses }: Group): Clause[] {
  return clauses.flatMap((clause) => {
    const [keyword, block] = clause;
    if (/^(?:const|var)$/.test(wordOf(keyword)) && isGroup(block, '(')) return declarationsOnLines(block);
    return clause.some((piece) => wordOf(piece) === 'class') ? [] : [clause];
  });
}

/** Inside round brackets a line break ends no clause, so each `name =` starts one here. */
function declarationsOnLines({ clauses }: Group): Clause[] {
  const pieces = clauses.flat();
  const starts = pieces.flatMap((piece, index) =>
    piece.kind === 'mark' && piece.value === '=' ? index - 1 : [],
  );
  return starts.map((start, index) => pieces.slice(start, starts[index + 1]));
}

async function namedTexts(side: NetSide, files: readonly string[]): Promise<NamedText[]> {
  const each = files.map(async (file) => {
    const outline = await side.outline(file);
    return (outline ? topDeclarations(outline) : []).flatMap((clause) => {
      const name = declaredName(clause);
      const texts = name
        ? textsIn(clause).filter((text) => isProse(text) && text !== docstringOf(clause))
        : [];
      return texts.map((text) => ({ file, name, text }));
    });
  });
  return (await Promise.all(each)).flat();
}

function namesIn({ text }: Description): string[] {
  if (text.kind === 'word') return [text.value];
  return [...text.value.matchAll(PLACEHOLDER)].flatMap(([, inside = '']) => inside.match(/\w+/g) ?? []);
}

/** The texts of `own` that the other side lacks, that no definition holds, and that a description refers to. */
export async function editedConstants(
  own: NetSide,
  other: NetSide,
  files: readonly string[],
): Promise<UnreadPart[]> {
  const theirs = new Set((await other.tokens(files)).map(({ value }) => value));
  const edited = (await namedTexts(own, files)).filter(
    ({ text }) => !theirs.has(text.value) && !own.isKnown(text.value),
  );
  const shared = edited.map(({ name }) => name).filter((name) => !COMMON_NAME.test(name));
  const users = new Set([...edited.map(({ file }) => file), ...(await own.filesWith([...new Set(shared)]))]);
  const parts = new Map<NamedText, UnreadPart>();
  for (const user of users) {
    const names = new Set((await own.descriptions(user)).flatMap(namesIn));
    for (const constant of edited.filter(({ name }) => names.has(name))) {
      const { file, name, text } = constant;
      if (user !== file && (COMMON_NAME.test(name) || (await own.declarations(user, name)).length > 0))
        continue;
      const reason = `a description in \`${user}\` uses \`${name}\`, and no definition that was found holds this text`;
      parts.set(constant, {
        file,
        line: text.line,
        endLine: text.endLine,
        reason,
        digest: hash([name, text.value]),
      });
    }
  }
  return [...parts.values()];
}
