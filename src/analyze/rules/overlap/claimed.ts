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

/** The last two nouns of a name: "budget alert". */
function phraseOf(tool: Tool): string {
  return purposeOf(tool).nouns.slice(-2).join(' ');
}

/** The sentence in which a tool lists the added one's kind of thing beside its own: "a cost alert or budget alert". */
function claimOn(added: Tool, tool: Tool): string | undefined {
  const [fresh, old] = [purposeOf(added), purposeOf(tool)];
  const phrases = [added, tool].map(phraseOf);
  if (fresh.nouns.length < 2 || fresh.subject !== old.subject || phrases[0] === phrases[1]) return undefined;
  if (!fresh.verb || !isSameJob(fresh.verb, old.verb) || fresh.many !== old.many) return undefined;
  if (namesTool(tool.description, added.name)) return undefined;
  return invitationsOf(tool).find((sentence) =>
    phrases.every((phrase) => ` ${terms(sentence).join(' ')} `.includes(` ${phrase} `)),
  );
}

export function claimsOnAdded({ head, changes }: Pick<Evidence, 'head' | 'changes'>): Claim[] {
  const isAdded = new Set(changes.filter(({ kind }) => kind === 'added').map(({ tool }) => tool));
  const old = head.tools.filter(({ name }) => !isAdded.has(name));
  return head.tools
    .filter(({ name }) => isAdded.has(name))
    .flatMap((added) =>
      old.flatMap((tool) => {
        const sentence = claimOn(added, tool);
        return sentence ? [{ tool, added, sentence }] : [];
      }),
    );
}
