import type { Token } from '../../../../unread/tokens.ts';
import { commaSeparated, is, skipWhile, type Link, type LinkRules } from '../../serving/links.ts';

/** `import … from 'a'`, `export … from 'a'` or `export { … }`. The tree has the names that they bind. */
function statementAt(tokens: readonly Token[], first: number): Link[] {
  const isType = is(tokens[first + 1], 'type') && !is(tokens[first + 2], 'from', ',');
  const start = first + (isType ? 2 : 1);
  if (is(tokens[first], 'export') && !is(tokens[start], '{', '*')) return [];
  let last = skipWhile(tokens, start, (token) => token.kind === 'word' || is(token, '{', ',', '*'));
  if (is(tokens[last], '}')) {
    if (!is(tokens[last + 1], 'from')) return [{ first, last }];
    last += 2;
  }
  const source = tokens[last];
  return source?.kind === 'text' ? [{ first, last, from: isType ? undefined : source.value }] : [];
}

/** `require('a')` or `import('a')`, with the pattern that it is assigned to. */
function callAt(tokens: readonly Token[], at: number): Link[] {
  const source = tokens[at + 2];
  if (source?.kind !== 'text' || !is(tokens[at + 3], ')') || source.value.includes('${')) return [];
  const link = { first: at, last: at + 3, from: source.value };
  const equals = at - (is(tokens[at - 1], 'await') ? 2 : 1);
  let first = equals - 1;
  if (is(tokens[first], '}')) while (first > 0 && !is(tokens[first], '{')) first--;
  const pattern = tokens.slice(first, equals);
  const isBound =
    is(tokens[equals], '=') &&
    is(tokens[first - 1], 'const', 'let', 'var', 'import') &&
    !is(tokens[at + 4], '.', '(', '[') &&
    !pattern.some((token) => is(token, '...'));
  if (!isBound) return [{ ...link, isValue: true }];
  const bindings =
    pattern.length === 1
      ? pattern.map(({ value }) => ({ local: value }))
      : commaSeparated(pattern.slice(1, -1)).map(([key, colon, alias]) => ({
          local: (is(colon, ':') ? alias : key)?.value ?? '',
          name: key?.value,
        }));
  return [{ ...link, first, bindings }];
}

function linksIn(tokens: readonly Token[]): Link[] {
  return tokens.flatMap((token, at): Link[] => {
    if (!is(token, 'import', 'export', 'require')) return [];
    if (is(tokens[at + 1], '(')) return callAt(tokens, at);
    return is(token, 'require') || is(tokens[at - 1], '.') ? [] : statementAt(tokens, at);
  });
}

export const links: LinkRules = {
  linksIn,
  discovery:
    /\b(?:import|require)\((?!\s*(?:'[^'\n]*'|"[^"\n]*")\s*[,)])|\bimport\.meta\.glob\b|\brequire\.context\(/,
  hasBareKeys: true,
};
