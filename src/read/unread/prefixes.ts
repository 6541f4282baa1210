// A prefix that only the reader lost must not be reported as a rename of every tool.
import { groupBy } from '../../model/collections.ts';
import { hash } from '../../model/text/hash.ts';
import { counted } from '../../model/text/phrases.ts';
import { lettersOf } from '../../model/text/words.ts';
import type { Tool } from '../../model/tool.ts';
import type { UnreadPart } from '../../model/unread.ts';
import { onlyOn, type NetSide } from './side.ts';

/** Fewer tools may well have been given a prefix one by one. */
const FEWEST_WITH_PREFIX = 3;

async function timesWritten(
  prefix: string,
  names: readonly string[],
  side: NetSide,
  files: readonly string[],
): Promise<number> {
  const strings = (await side.tokens(files)).filter(({ kind }) => kind === 'text').map(({ value }) => value);
  const isPrefix = (text: string): boolean => lettersOf(text.split(/\$?\{|%/)[0] ?? '') === lettersOf(prefix);
  const declared = await Promise.all(
    files.flatMap((file) => names.map((name) => side.declarations(file, name))),
  );
  return strings.filter((text) => isPrefix(text) || names.includes(text)).length + declared.flat().length;
}

/**
 * Tools that all gain or lose one prefix, although the change neither writes nor deletes that prefix. Gives the
 * base's name for each such tool of the head.
 */
export async function unsupportedRenames(
  base: NetSide,
  head: NetSide,
  files: readonly string[],
): Promise<{ names: Map<Tool, string>; parts: UnreadPart[] }> {
  // The names that a server lists are in no doubt.
  const read = onlyOn(head, base).filter(({ file }) => head.covers(file));
  const added = groupBy(read, ({ file }) => file);
  const renames = onlyOn(base, head).flatMap((old) => {
    const tool = added
      .get(old.file)
      ?.find(
        ({ name, description }) =>
          description === old.description && (old.name.endsWith(name) || name.endsWith(old.name)),
      );
    if (!tool) return [];
    const [short = '', long = ''] = [old.name, tool.name].toSorted((a, b) => a.length - b.length);
    return { old, tool, long, prefix: long.slice(0, -short.length) };
  });
  const names = new Map<Tool, string>();
  const parts: UnreadPart[] = [];
  for (const [prefix, group] of groupBy(renames, (rename) => rename.prefix)) {
    const [first] = group;
    const long = group.map((rename) => rename.long);
    if (!first || group.length < FEWEST_WITH_PREFIX) continue;
    if ((await timesWritten(prefix, long, base, files)) !== (await timesWritten(prefix, long, head, files)))
      continue;
    for (const { old, tool } of group) names.set(tool, old.name);
    const { file, line } = first.tool;
    const reason = `it is not clear whether ${counted(group.length, 'tool')} have the prefix \`${prefix}\`, so their names were taken as unchanged`;
    parts.push({ file, line, endLine: line, reason, digest: hash(['prefix', prefix]) });
  }
  return { names, parts };
}
