import type { Evidence } from '../../../model/evidence.ts';
import { memoized } from '../../../model/memo.ts';
import { terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { namesTool } from '../../overlap/references.ts';
import { purposeSentences } from '../../overlap/shared-phrases.ts';
import { statedScope } from '../../overlap/stated-scope.ts';
import { isSameJob, purposeOf } from './purpose.ts';

const INVITES = /^\W*(?:use|call) (?:this|it)\b|^\W*(?:use|useful|best) (?:when|for|to)\b/i;

/** An old tool that still invites the requests which an added one is named for. */
export interface Claim {
  tool: Tool;
  added: Tool;
  sentence: string;
}

const invitationsOf = memoized((tool: Tool): string[] =>
  purposeSentences(statedScope(tool, new Set())).filter((sentence) => INVITES.test(sentence)),
);

function claimOn(added: Tool, tool: Tool, everywhere: ReadonlySet<string>): string | undefined {
  const [fresh, old] = [purposeOf(added), purposeOf(tool)];
  const subject = fresh.nouns.filter((noun) => !everywhere.has(noun));
  if (subject.length < 2 || subject.every((noun) => old.nouns.includes(noun))) return undefined;
  if (!fresh.verb || !isSameJob(fresh.verb, old.verb) || fresh.many !== old.many) return undefined;
  if (namesTool(tool.description, added.name)) return undefined;
  return invitationsOf(tool).find((sentence) =>
    ` ${terms(sentence).join(' ')} `.includes(` ${subject.join(' ')} `),
  );
}

export function claimsOnAdded({ head, changes }: Pick<Evidence, 'head' | 'changes'>): Claim[] {
  const isAdded = new Set(changes.filter(({ kind }) => kind === 'added').map(({ tool }) => tool));
  const old = head.tools.filter(({ name }) => !isAdded.has(name));
  const [first] = old;
  if (!first || isAdded.size === 0) return [];
  // A server's prefix is no part of a subject.
  const everywhere = new Set(
    purposeOf(first).nouns.filter(
      (noun) => old.length > 2 && old.every((tool) => purposeOf(tool).nouns.includes(noun)),
    ),
  );
  return head.tools
    .filter(({ name }) => isAdded.has(name))
    .flatMap((added) =>
      old.flatMap((tool) => {
        const sentence = claimOn(added, tool, everywhere);
        return sentence ? [{ tool, added, sentence }] : [];
      }),
    );
}
