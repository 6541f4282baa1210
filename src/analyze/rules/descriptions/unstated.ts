import type { Evidence, ToolsetSide } from '../../../model/evidence.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { sentencesOf } from '../../../model/text/sentences.ts';
import { verbOf } from '../../../model/text/verbs.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { baseToolsByHeadName } from '../base-tools.ts';
import { writtenInEnglish } from '../prose/english.ts';
import { proseOf } from '../prose/passages.ts';
import type { RuleReport } from '../types.ts';

/** Something that some tools have to tell the model. */
export interface ExpectedStatement {
  key: string;
  /** Matches a sentence that says it. */
  pattern: RegExp;
  /** Whether the tool must say it. Any other tool is reported only for deleting it. */
  needs: (tool: Tool, side: ToolsetSide) => boolean;
  /** Completes "does not say". */
  subject: string;
  outcome: string;
  remedy: string;
}

/** Whether the tool gives a list of unknown length, going by its name. */
export function returnsList({ name }: Tool): boolean {
  const verb = verbOf(name)?.verb ?? '';
  return (
    verb === 'list' || verb === 'search' || (verb === 'find' && /[^s]s$/.test(nameWords(name).at(-1) ?? ''))
  );
}

export function hasParameter(tool: Tool, word: RegExp): boolean {
  return parametersOf(tool.inputSchema).some(({ key }) => nameWords(key).some((own) => word.test(own)));
}

function lacksStatement(tool: Tool, side: ToolsetSide, { pattern }: ExpectedStatement): boolean {
  const unread = tool.unresolved.some(({ path }) => path[0] === 'description' || path[0] === 'inputSchema');
  return !unread && !pattern.test(proseOf(tool).replace(/\s+/g, ' ')) && writtenInEnglish(tool, side);
}

/** A `compare` that reports tools that need a statement and lack it, and any tool that has just lost one. */
export function unstated(...statements: ExpectedStatement[]): (evidence: Evidence) => RuleReport[] {
  return (evidence) => {
    const { base, head } = evidence;
    const earlier = baseToolsByHeadName(evidence);
    return head.tools.flatMap((tool) =>
      statements.flatMap((statement): RuleReport[] => {
        const { key, pattern, needs, subject, outcome, remedy } = statement;
        if (!lacksStatement(tool, head, statement)) return [];
        const old = earlier.get(tool.name);
        const deleted =
          old && sentencesOf(old.description).find((sentence) => pattern.test(sentence.replace(/\s+/g, ' ')));
        const at = { tool: tool.name, path: ['description'], key };
        if (deleted) {
          const message = `\`${tool.name}\` no longer says ${subject}: "${clipped(deleted, 160)}" is gone. ${outcome}`;
          return [{ ...at, message, remedy: 'Put the sentence back, unless it has stopped being true.' }];
        }
        if (!needs(tool, head)) return [];
        const existing = old !== undefined && lacksStatement(old, base, statement) && needs(old, base);
        return [{ ...at, existing, message: `\`${tool.name}\` does not say ${subject}. ${outcome}`, remedy }];
      }),
    );
  };
}
