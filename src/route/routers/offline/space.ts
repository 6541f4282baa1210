import type { ToolWording } from '../../../analyze/overlap/tool-wording.ts';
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
/** From here on, a tool does that kind of thing itself: it writes stories, say, or does sums. */
const TOOL_DOES_IT = 0.3;
const MOST_CHOICES = 12;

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
  meaningOf: (profile: ToolWording) => Promise<EmbeddedTool>;
  /** Near 0 for unrelated texts and 1 for equal ones, whatever cosine the model gives unrelated texts. */
  likeness(a: Vector, b: Vector): number;
  /** How much a message reads like conversation that the tool has no part in. */
  chattiness(message: Vector, tool: EmbeddedTool): number;
  /** The direction that all conversation shares. */
  smallTalk: Vector;
}

/** A definition read four ways, which routes better than any one of them, or than its best sentence. */
function readings({ label, sentences, parameters }: ToolWording): [text: string, weight: number][] {
  const name = label.replace(/ \d+\b/g, '');
  const named = (text: string): string => (text ? `${name}: ${text}` : name);
  const inputs = parameters.flatMap((parameter) => [
    parameter.name,
    ...parameter.choices.slice(0, MOST_CHOICES),
  ]);
  return [
    [named(sentences[0] ?? ''), 1],
    [sentences.join(' ') || name, 1],
    [named(inputs.map(spaced).join(', ')), 0.6],
    [name, 0.5],
  ];
}

export async function openSpace(embed: Embed): Promise<EmbeddingSpace> {
  const conversation = await Promise.all(CONVERSATION.map(embed));
  const cosines = conversation.flatMap((a, at) => conversation.slice(0, at).map((b) => dot(a, b)));
  const chance = Math.min(0.95, cosines.reduce((sum, cosine) => sum + cosine) / cosines.length);
  const likeness = (a: Vector, b: Vector): number => (dot(a, b) - chance) / (1 - chance);

  const read = async (profile: ToolWording): Promise<EmbeddedTool> => {
    const parts = readings(profile).map(async ([text, weight]) => [await embed(text), weight] as const);
    const vector = unit(weightedSum(await Promise.all(parts)));
    const exclusions = profile.exclusions.map(async ({ text, to }) => {
      const excluded = await embed(text);
      return {
        what: weightedSum([
          [excluded, 1],
          [vector, -dot(excluded, vector)],
        ]),
        to,
      };
    });
    const unrelated = conversation.filter((kind) => likeness(kind, vector) < TOOL_DOES_IT);
    return { vector, exclusions: await Promise.all(exclusions), unrelated };
  };
  const meanings = new WeakMap<ToolWording, Promise<EmbeddedTool>>();

  return {
    embed,
    likeness,
    smallTalk: mean(conversation),
    meaningOf(profile) {
      const meaning = meanings.get(profile) ?? read(profile);
      meanings.set(profile, meaning);
      return meaning;
    },
    chattiness(message, { unrelated }) {
      const nearest = unrelated.map((kind) => likeness(message, kind)).toSorted((a, b) => b - a);
      return (
        nearest.slice(0, NEAREST_CONVERSATIONS).reduce((sum, each) => sum + each, 0) / NEAREST_CONVERSATIONS
      );
    },
  };
}
