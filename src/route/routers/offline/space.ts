import type { ToolWording } from '../../../analyze/overlap/tool-wording.ts';
import { memoized } from '../../../model/memo.ts';
import { spaced } from '../../../model/text/words.ts';
import type { Embed } from './embedding/embedder.ts';
import { dot, mean, unit, weightedSum, type Vector } from './embedding/vectors.ts';
import type { Excluded } from './redirects.ts';

/** What an assistant answers by itself. A message that is more like these than like a tool needs none. */
const CONVERSATION = [
  'Hello, how are you?',
  'Thank you, goodbye.',
  'Who are you and what can you do?',
  'Yes, that is fine.',
  'Write a poem.',
  'Write a short story.',
  'Write an essay about this topic.',
  'Rewrite this text so that it reads better.',
  'Correct the grammar of this sentence.',
  'Explain this concept in simple terms.',
  'What is the difference between these two things?',
  'Why does that happen?',
  'What does this word mean?',
  'Answer this general knowledge question.',
  'Solve this riddle.',
  'Work out this arithmetic problem.',
  'Write a function in a programming language.',
  'Give me some personal advice.',
  'What is your opinion?',
  'Brainstorm a few ideas.',
  'Pretend to be a character.',
  'Tell me something funny.',
  'What would a person do in this situation?',
  'Classify the sentiment of this sentence.',
];
const NEAREST_CONVERSATIONS = 3;
/** At this likeness to a kind of conversation, a tool does that job itself: it writes stories, say, or does sums. */
const SAME_JOB_LIKENESS = 0.3;
const MAX_CHOICES = 12;
const PARAMETERS_WEIGHT = 0.6;
const NAME_WEIGHT = 0.5;
/** Keeps `likeness` finite for a model that finds all texts alike. */
const MAX_CHANCE_COSINE = 0.95;

export interface EmbeddedTool {
  vector: Vector;
  /** For each exclusion, the part of its meaning that the tool's own does not share. */
  exclusions: Excluded<Vector>[];
  /** The kinds of conversation that the tool has nothing to do with. */
  unrelated: Vector[];
}

/** One model's view of tools and messages. */
export interface EmbeddingSpace {
  embed: Embed;
  meaningOf: (wording: ToolWording) => Promise<EmbeddedTool>;
  /** Near 0 for unrelated texts and 1 for equal ones, whatever cosine the model gives unrelated texts. */
  likeness(a: Vector, b: Vector): number;
  /** How much a message reads like conversation that the tool has no part in. */
  conversationLikeness(message: Vector, tool: EmbeddedTool): number;
  /** The direction that all conversation shares. */
  meanConversation: Vector;
}

/** Four texts for one definition. Their weighted sum routes better than any one of them, or than its best sentence. */
function weightedTexts({ label, sentences, parameters }: ToolWording): [text: string, weight: number][] {
  const name = label.replace(/ \d+\b/g, '');
  const named = (text: string): string => (text ? `${name}: ${text}` : name);
  const inputs = parameters.flatMap((parameter) => [
    parameter.name,
    ...parameter.choices.slice(0, MAX_CHOICES),
  ]);
  return [
    [named(sentences[0] ?? ''), 1],
    [sentences.join(' ') || name, 1],
    [named(inputs.map(spaced).join(', ')), PARAMETERS_WEIGHT],
    [name, NAME_WEIGHT],
  ];
}

export async function openSpace(embed: Embed): Promise<EmbeddingSpace> {
  const conversation = await Promise.all(CONVERSATION.map(embed));
  const cosines = conversation.flatMap((a, at) => conversation.slice(0, at).map((b) => dot(a, b)));
  const chance = Math.min(MAX_CHANCE_COSINE, cosines.reduce((sum, cosine) => sum + cosine) / cosines.length);
  const likeness = (a: Vector, b: Vector): number => (dot(a, b) - chance) / (1 - chance);

  const embedTool = async (wording: ToolWording): Promise<EmbeddedTool> => {
    const parts = weightedTexts(wording).map(async ([text, weight]) => [await embed(text), weight] as const);
    const vector = unit(weightedSum(await Promise.all(parts)));
    const exclusions = wording.exclusions.map(async ({ text, to }) => {
      const excluded = await embed(text);
      return {
        what: weightedSum([
          [excluded, 1],
          [vector, -dot(excluded, vector)],
        ]),
        to,
      };
    });
    const unrelated = conversation.filter((kind) => likeness(kind, vector) < SAME_JOB_LIKENESS);
    return { vector, exclusions: await Promise.all(exclusions), unrelated };
  };

  return {
    embed,
    likeness,
    meanConversation: mean(conversation),
    meaningOf: memoized(embedTool),
    conversationLikeness(message, { unrelated }) {
      const nearest = unrelated.map((kind) => likeness(message, kind)).toSorted((a, b) => b - a);
      return (
        nearest.slice(0, NEAREST_CONVERSATIONS).reduce((sum, each) => sum + each, 0) / NEAREST_CONVERSATIONS
      );
    },
  };
}
