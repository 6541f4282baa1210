import type { ToolsetSide } from '../../../model/evidence.ts';
import { plainForm, verbOf } from '../../../model/text/verbs.ts';
import { nameWords } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { effectiveAnnotations } from '../../diff/annotations.ts';
import { eachTool, isWhollyResolved } from '../each-tool.ts';
import type { Rule, RuleReport } from '../types.ts';

const READING_OPENING = /^(?:returns?|checks?|previews?|reports?|estimates?)\b/i;
const READING_LAST_WORD = /^(?:get|list|read|status|preview|history|info)$/;

/** In `deploy_status` or `merge_request_diff` the verb is a noun, as the description or the name's end shows. */
function seemsToRead({ name, description }: Tool): boolean {
  const firstWord = /[a-z]+/i.exec(description)?.[0] ?? '';
  const opening = verbOf(plainForm(firstWord))?.action;
  if (opening === 'read' || READING_OPENING.test(description.trim())) return true;
  return opening === undefined && READING_LAST_WORD.test(nameWords(name).at(-1) ?? '');
}

/** Some SDKs write out MCP's defaults for every tool, so they are no claim until the server marks some tool as read-only. */
function hasOnlyDefaults({ annotations }: Tool, { tools }: ToolsetSide): boolean {
  const written =
    annotations?.readOnlyHint === false &&
    annotations.idempotentHint === false &&
    annotations.openWorldHint === true;
  return written && !tools.some((tool) => tool.annotations?.readOnlyHint === true);
}

function inspect(tool: Tool, side: ToolsetSide): RuleReport[] {
  const { name, annotations } = tool;
  const found = verbOf(name);
  if (!found || !annotations || !isWhollyResolved(tool, ['annotations'])) return [];
  const { verb, action, erases } = found;
  const words = nameWords(name);
  const reads = seemsToRead(tool);
  const hints = effectiveAnnotations(tool);
  const mismatch = (hint: string, claim: string, outcome: string, remedy: string): RuleReport[] => [
    {
      path: ['annotations', hint],
      message: `\`${name}\` is marked ${claim}, but its name says \`${verb}\`. ${outcome}`,
      remedy,
    },
  ];
  if (action !== 'read' && hints.readOnlyHint && !reads) {
    return mismatch(
      'readOnlyHint',
      'read-only',
      'Clients may run it without asking.',
      'Set `readOnlyHint: false`, or rename the tool.',
    );
  }
  if (erases && !hints.readOnlyHint && !hints.destructiveHint && !reads) {
    return mismatch(
      'destructiveHint',
      'as not destructive',
      'Clients may skip their confirmation.',
      'Set `destructiveHint: true`, or rename the tool.',
    );
  }
  const onlyReads = action === 'read' && verb === words[0] && !words.includes('and') && !words.includes('or');
  if (onlyReads && annotations.destructiveHint === true && !hints.readOnlyHint) {
    return mismatch(
      'destructiveHint',
      'as destructive',
      'Clients will ask before each call.',
      'Set `readOnlyHint: true`, or give it a name that says what it changes.',
    ).map((report) => (hasOnlyDefaults(tool, side) ? { ...report, severity: 'note' } : report));
  }
  return [];
}

export const annotationMismatch: Rule = {
  id: 'annotation-mismatch',
  severity: 'warning',
  doc: {
    summary:
      "An annotation contradicts the name: a `delete_*` that is read-only or not destructive, or a `get_*` that is destructive. The last is a note where the server leaves its SDK's default hints on every tool.",
    why: 'The model goes by the name and the client by the hints. One of them is misled about a call that changes things.',
    fix: 'Correct the hint or the name.',
    example: {
      bad: 'delete_order: { "readOnlyHint": true }',
      good: 'delete_order: { "destructiveHint": true }',
    },
  },
  check: eachTool(inspect),
};
