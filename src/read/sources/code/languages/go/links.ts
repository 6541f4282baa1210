import type { Token } from '../../../../unread/tokens.ts';
import { is, skipWhile, type Link, type LinkRules } from '../../serving/links.ts';

/** The tree has the names that they bind. */
function linksIn(tokens: readonly Token[]): Link[] {
  return tokens.flatMap((token, first): Link[] => {
    if (!is(token, 'import')) return [];
    const isGroup = is(tokens[first + 1], '(');
    const last = skipWhile(tokens, first, (one) => (isGroup ? !is(one, ')') : one.kind !== 'text'));
    return tokens
      .slice(first, last + 1)
      .filter(({ kind }) => kind === 'text')
      .map(({ value }) => ({ first, last, from: value }));
  });
}

export const links: LinkRules = {
  linksIn,
  ownName: /^package (\w+)/m,
  initializer: 'init',
  main: 'main',
  hasBareKeys: true,
};
