import type { ToolsetSide } from '../../../model/evidence.ts';
import { clipped } from '../../../model/text/phrases.ts';
import { terms } from '../../../model/text/words.ts';
import type { Tool } from '../../../model/tool.ts';
import { eachTool } from '../each-tool.ts';
import { writtenInEnglish } from '../prose/english.ts';
import type { Rule } from '../types.ts';

/** "TODO", "n/a", "Description goes here". */
const PLACEHOLDER =
  /^\W*(?:todo|tbd|fixme|wip|n\/a|none|xxx|lorem ipsum|(?:no |tool |add a? ?)?description(?: (?:goes )?here)?\W*$)(?:\W*$|:| -)/i;
/** Words that could be said of any tool. */
const GENERIC_TERMS = new Set(
  terms(`handle manage process perform execute run work deal do does help helper utility function method operation action
    task thing stuff data information info detail item object resource various general generic misc miscellaneous
    related different multiple several needed necessary appropriate useful given specified specific provided all
    anything everything something etc request get gets fetch retrieve return call allows lets simple`),
);
const VAGUE_WORD =
  /\b(?:handles?|manages?|process(?:es)?|stuff|things?|various|operations|helper|utility|anything)\b/i;
const FEWEST_SPECIFIC_TERMS = 2;
const FEWEST_WORDS = 3;

function fault(tool: Tool, side: ToolsetSide): string | undefined {
  const text = tool.description.trim();
  if (text === '') return 'has no description';
  const quoted = `is described only as "${clipped(text, 80)}"`;
  if (PLACEHOLDER.test(text)) return quoted;
  if (!writtenInEnglish(tool, side)) return undefined;
  const all = terms(text);
  const name = new Set(terms(tool.name));
  const specific = all.filter((term) => !GENERIC_TERMS.has(term));
  if (specific.some((term) => !name.has(term))) return undefined;
  // "Close the page" says all there is to say of `close_page`; "Handles orders" and "Search" do not.
  const vague = VAGUE_WORD.test(text);
  return specific.length < FEWEST_SPECIFIC_TERMS || vague || text.split(/\s+/).length < FEWEST_WORDS
    ? `${quoted}, which adds nothing to its name`
    : undefined;
}

export const descriptionThin: Rule = {
  id: 'description-thin',
  severity: 'warning',
  doc: {
    summary: 'A description is missing, a placeholder, or only the name again in a few vague words.',
    why: 'The description is what a model chooses by. Without one, the tool is skipped when it is right and called when it is not.',
    fix: 'Say what the tool does, what it returns, and when to use it.',
    example: {
      bad: 'Handles orders.',
      good: 'Get one order by its id, with its items and delivery state. Use search_orders when the id is unknown.',
    },
  },
  check: eachTool((tool, side) => {
    const problem = fault(tool, side);
    if (problem === undefined) return [];
    return [
      {
        path: ['description'],
        message: `\`${tool.name}\` ${problem}. The model has to guess when to call it.`,
        remedy: 'Say what it does, what it returns, and when to use it.',
      },
    ];
  }),
};
