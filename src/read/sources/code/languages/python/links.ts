import type { Token } from '../../../../unread/tokens.ts';
import { commaSeparated, is, skipWhile, type Link, type LinkRules } from '../../serving/links.ts';
import { submodule } from './resolve.ts';

/** Where the statement that goes on at `start` ends. */
function endOfNames(tokens: readonly Token[], start: number): number {
  if (is(tokens[start], '(')) return skipWhile(tokens, start, (token) => !is(token, ')'));
  let last = start;
  const continues = (): boolean =>
    tokens[last + 1]?.line === tokens[last]?.line || (is(tokens[last], '\\') && last + 1 < tokens.length);
  while (last < tokens.length && continues() && !is(tokens[last + 1], ';')) last++;
  return last;
}

/** `a.b as c`. */
function named(run: readonly Token[]): { name: string; alias?: string } {
  const at = skipWhile(run, 0, (token) => !is(token, 'as'));
  const name = run.slice(0, at).map(({ value }) => value);
  return { name: name.join(''), alias: run[at + 1]?.value };
}

function statementAt(tokens: readonly Token[], keyword: number): Link[] {
  let first = keyword;
  while (tokens[first - 1]?.line === tokens[keyword]?.line && !is(tokens[first - 1], ':', ';')) first--;
  const last = endOfNames(tokens, keyword + 1);
  const written = tokens.slice(keyword + 1, last + 1).filter((token) => !is(token, '(', ')', '\\'));
  const names = commaSeparated(written).map(named);
  if (!is(tokens[first], 'from')) {
    return names.flatMap(({ name, alias }): Link[] => {
      const [top = ''] = name.split('.');
      return [
        { first, last, from: name },
        { first, last, from: alias ? name : top, bindings: [{ local: alias ?? top }] },
      ];
    });
  }
  const from = named(tokens.slice(first + 1, keyword)).name;
  return [
    { first, last, from, bindings: names.map(({ name, alias }) => ({ local: alias ?? name, name })) },
    ...names.map(({ name }) => ({ first, last, from: submodule(from, name) })),
  ];
}

function linksIn(tokens: readonly Token[]): Link[] {
  return tokens.flatMap((token, at): Link[] => {
    if (is(token, 'import')) return statementAt(tokens, at);
    const given = tokens[at + 2];
    const loads = is(token, 'import_module', '__import__') && given?.kind === 'text';
    return loads ? [{ first: at, last: at + 3, from: given.value, isValue: true }] : [];
  });
}

export const links: LinkRules = {
  linksIn,
  discovery:
    /\b(?:import_module|__import__)\(\s*(?!["'][\w.]+["'])|\b(?:iter_modules|walk_packages|spec_from_file_location|entry_points|getmembers|globals|__subclasses__|__init_subclass__|FileSystemProvider)\(|\bsys\.modules\[/,
  packageFile: '__init__.py',
};
