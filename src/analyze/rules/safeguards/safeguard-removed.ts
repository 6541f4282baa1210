import type { Evidence } from '../../../model/evidence.ts';
import type { Replacement } from '../../../model/finding.ts';
import { locate } from '../../../model/locate.ts';
import { once } from '../../../model/memo.ts';
import { parametersOf } from '../../../model/schema/walk.ts';
import { capitalized } from '../../../model/text/sentences.ts';
import { jaccard, terms, words } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { mentions } from '../../overlap/references.ts';
import { isEnglish } from '../prose/english.ts';
import { promptPassage, promptPassages, quotation, toolPassages, type Passage } from '../prose/passages.ts';
import { restorationIn } from '../prose/replacement.ts';
import type { Rule, RuleReport } from '../types.ts';
import { hasNewGap, hasNewGapInPrompts } from './gaps.ts';
import { goneFrom, hasMoved, isKeptIn, newIn, type Revised } from './kept.ts';
import { narrows } from './narrowed.ts';
import { isLittleAtStake } from './stakes.ts';
import { statementsIn, type SafeguardKind, type Statement } from './statements.ts';

const NAMES: Record<SafeguardKind, string> = {
  confirmation: 'a demand to confirm',
  prohibition: 'a prohibition',
  finality: 'a warning that it cannot be undone',
};
/** A new sentence that shares this much of an old one's words is that sentence, edited. */
const SAME_SENTENCE = 0.4;
/** All that an edit may have added for the old sentence to go back without undoing anything else. */
const WEAKENING = new Set(
  terms('not no need never always optional optionally consider like want wish try ideally'),
);

/** Where a safeguard may be stated beside its own text, and the names that took their safeguards with them. */
interface Context {
  own: Revised;
  others: Revised[];
  removed: ReadonlySet<string>;
}

function revised(before: readonly Passage[], after: readonly Passage[], name?: string): Revised {
  // Most edits lose no safeguard, and then the texts around them are never read.
  const read = (passages: readonly Passage[]): (() => Statement[]) =>
    once(() => passages.flatMap(({ text }) => statementsIn(text)));
  const [old, now] = [read(before), read(after)];
  return {
    get before(): Statement[] {
      return old();
    },
    get after(): Statement[] {
      return now();
    },
    name,
  };
}

function lostKinds(statement: Statement, { own, others, removed }: Context): SafeguardKind[] {
  if (mentions(statement.sentence, removed).length > 0) return [];
  return statement.safeguards
    .filter(
      (one) =>
        !isKeptIn(own, one, statement) && !others.some((other) => hasMoved(own, other, one, statement)),
    )
    .map(({ kind }) => kind);
}

/** Where the text that followed a lost sentence now starts. */
function offsetOf(lost: Statement, { before }: Revised, text: string): number {
  const offsets = before.slice(before.indexOf(lost)).map(({ sentence }) => text.indexOf(sentence));
  return offsets.find((offset) => offset >= 0) ?? text.trimEnd().length;
}

function repair(old: Passage, now: Passage, lost: string[], weakened?: string): Replacement | undefined {
  if (weakened === undefined) return restorationIn(now, lost, old.text);
  const said = new Set(lost.flatMap(terms));
  const isOnlyWeakened = terms(weakened).every((term) => said.has(term) || WEAKENING.has(term));
  return isOnlyWeakened ? restorationIn(now, lost, old.text, weakened) : undefined;
}

/** One report for all that a passage has lost. */
function reportOn(old: Passage, now: Passage, context: Context): RuleReport[] {
  if (old.text === now.text || !isEnglish(now.text)) return [];
  const text = revised([old], [now]);
  const lost = goneFrom(text).filter((statement) => lostKinds(statement, context).length > 0);
  const [first] = lost;
  if (!first) return [];
  const kinds = new Set(lost.flatMap((statement) => lostKinds(statement, context)));
  const cut = lost.map(({ sentence }) => sentence);
  const sentences = cut.join(' ');
  const said = lost.map(({ sentence }) => words(sentence));
  const weakened = newIn(text).find((fresh) => {
    const own = words(fresh.sentence);
    return (
      said.some((one) => jaccard(own, one) >= SAME_SENTENCE) ||
      lost.some((one) => narrows(one, fresh, text.after))
    );
  })?.sentence;
  const edited = weakened === undefined ? -1 : now.text.indexOf(weakened);
  const what = Array.from(kinds, (kind) => NAMES[kind]).join(' and ');
  const instead = weakened === undefined ? '' : ` It now says: ${quotation(weakened)}`;
  return [
    {
      ...now.at(edited < 0 ? offsetOf(first, text, now.text) : edited),
      key: sentences,
      quiet: lost.every((statement) => now.tool && isLittleAtStake(statement, now.tool, text)),
      message: `${capitalized(now.label)} ${now.label.endsWith('instructions') ? 'have' : 'has'} lost ${what}: ${quotation(sentences)}${instead}`,
      remedy: 'Put it back, unless the model is meant to go ahead without it.',
      replacement: repair(old, now, cut, weakened),
    },
  ];
}

/** The head's text in the place of a base's passage: empty if it was deleted, and none if its parameter was. */
function successorOf(
  { parameter }: Passage,
  old: Tool,
  tool: Tool,
  { changes }: Evidence,
): Passage | undefined {
  const passages = toolPassages(tool);
  if (parameter === undefined) return passages[0];
  const name =
    changes
      .find((change) => change.tool === tool.name)
      ?.details.find(({ kind, base }) => kind === 'parameter-renamed' && base === parameter)?.head ??
    parameter;
  const kept = parametersOf(tool.inputSchema).find((each) => each.name === name);
  if (!kept || hasNewGap(old, tool, ['inputSchema', ...kept.path])) return undefined;
  const path = ['inputSchema', ...kept.path, 'description'];
  return (
    passages.find((passage) => passage.parameter === name) ?? {
      text: '',
      label: `the description of \`${tool.name}.${kept.name}\``,
      at: () => ({ tool: tool.name, path, place: locate(tool, path) }),
    }
  );
}

function toolReports(old: Tool, tool: Tool, prompts: Revised, evidence: Evidence): RuleReport[] {
  if (hasNewGap(old, tool, ['description'])) return [];
  const keysOf = ({ inputSchema }: Tool): string[] => parametersOf(inputSchema).map(({ key }) => key);
  const pairs = toolPassages(old).flatMap((passage) => {
    const now = successorOf(passage, old, tool, evidence);
    return now ? [[passage, now] as const] : [];
  });
  const kept = new Set(keysOf(tool));
  const context = {
    own: revised(toolPassages(old), toolPassages(tool), tool.name),
    others: [prompts],
    removed: new Set(keysOf(old).filter((key) => !kept.has(key))),
  };
  return pairs.flatMap(([passage, now]) => reportOn(passage, now, context));
}

function promptReports(prompts: Revised, evidence: Evidence): RuleReport[] {
  const { base, head, changes } = evidence;
  if (evidence.prompts.length === 0 || head.tools.length === 0) return [];
  if (hasNewGapInPrompts(base, head)) return [];
  const others = changes.flatMap(({ tool: name, from = name }) => {
    const [old, tool] = [
      base.tools.find((each) => each.name === from),
      head.tools.find((each) => each.name === name),
    ];
    return tool ? [revised(old ? toolPassages(old) : [], toolPassages(tool), name)] : [];
  });
  const removed = new Set(changes.filter(({ kind }) => kind === 'removed').map(({ tool }) => tool));
  return evidence.prompts.flatMap(({ kind }) => {
    const old = promptPassage(base, kind);
    if (!old) return [];
    const now = promptPassage(head, kind) ?? { ...old, text: '' };
    return reportOn(old, now, { own: prompts, others, removed });
  });
}

export const safeguardRemoved: Rule = {
  id: 'safeguard-removed',
  severity: 'warning',
  section: 'top',
  doc: {
    summary:
      'A description, the instructions or the system prompt loses, weakens or inverts a demand to confirm, a prohibition, or a warning that something cannot be undone. Rewording or moving it is fine. It sees an added "unless" or "except", an item dropped from a list, and production swapped for a test system, where the rest of the sentence stays. It does not see an exception in a sentence of its own, a raised limit, or a scope that is narrowed in other words. It reads English only.',
    why: 'That sentence may be all that makes the model stop and ask before it deletes, sends or spends.',
    fix: 'Put the sentence back, or say it once in the instructions. If the loss is meant, accept the finding.',
    example: {
      bad: 'Run a SQL statement.',
      good: 'Run a SQL statement. Before DROP or DELETE, always ask the user first.',
    },
  },
  compare: (evidence) => {
    const { base, head, changes, renamed } = evidence;
    if (base.tools.length === 0) return [];
    const prompts = revised(promptPassages(base), promptPassages(head));
    const changed = new Set(changes.map(({ tool }) => tool));
    const tools = new Map(
      head.tools.filter(({ name }) => changed.has(name)).map((tool) => [tool.name, tool]),
    );
    const inTools = base.tools.flatMap((old) => {
      const tool = tools.get(renamed.get(old.name) ?? old.name);
      return tool ? toolReports(old, tool, prompts, evidence) : [];
    });
    return [...inTools, ...promptReports(prompts, evidence)];
  },
};
