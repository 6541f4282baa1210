// Plants regressions in real toolsets, and counts those for which `review --fix` gives a review that passes.
// Usage: tsx bench/fixes.ts DATA_FOLDER [ROUTER]
import { oneOf, seeded } from './support/noisy.ts';
import { asFiles, project, routingSet, type Definition } from './support/project.ts';

const [data = '', router = 'lexical'] = process.argv.slice(2);
const EACH = 5;
const MOST_ATTEMPTS = 12;
const MOST_TOOLS = 60;

type Plant = (
  tools: Definition[],
  victim: Definition,
  neighbour: Definition,
  message: string,
) => Definition[];

const opening = ({ description }: Definition): string => description.split(/(?<=[.!?])\s/)[0] ?? '';
const edited = (tools: Definition[], tool: Definition, description: string): Definition[] =>
  tools.map((each) => (each === tool ? { ...tool, description } : each));

const PLANTS: Record<string, Plant> = {
  'a rival is added': (tools, victim) => [
    ...tools,
    { ...victim, name: `quick_${victim.name}`, description: `${opening(victim)} Gives a short answer.` },
  ],
  'a neighbour claims a request': (tools, _, neighbour, message) =>
    edited(
      tools,
      neighbour,
      `${neighbour.description} Also handles requests like: ${message.replace(/<[^>]*>/g, '')}`,
    ),
  'a description is cut down': (tools, victim) =>
    edited(tools, victim, 'Runs the usual operation and returns its result to the caller.'),
};

let [planted, offered, passed] = [0, 0, 0];
for (const set of ['azure', 'metatool']) {
  const whole = routingSet(data, set);
  const tools = whole.tools.slice(0, MOST_TOOLS);
  const cases = whole.cases.filter(({ expect }) => tools.some(({ name }) => name === expect));
  const repo = project({ ...asFiles(tools, cases), 'toolshift.yml': `router: ${router}\n` });
  for (const [kind, plant] of Object.entries(PLANTS)) {
    const random = seeded(`${set} ${kind}`);
    const outcomes: string[] = [];
    for (let attempt = 0; attempt < MOST_ATTEMPTS && outcomes.length < EACH; attempt++) {
      const { message, expect } = oneOf(cases, random);
      const at = tools.findIndex(({ name }) => name === expect);
      repo.write(
        asFiles(plant(tools, tools[at] as Definition, tools.at(at - 1) as Definition, message), cases),
      );
      const regressions = repo.review().findings.filter(({ rule }) => rule === 'routing-regression');
      if (regressions.length === 0) continue;
      const hasFix = regressions.some(({ fix }) => fix);
      const repaired = hasFix && repo.review('--fix').verdict === 'pass';
      [planted, offered, passed] = [planted + 1, offered + Number(hasFix), passed + Number(repaired)];
      outcomes.push(`${expect}: ${repaired ? 'repaired' : hasFix ? 'partly repaired' : 'no fix'}`);
    }
    console.log(`${set}, ${kind}\n  ${outcomes.join('\n  ')}`);
  }
}
console.log(
  `${router}: ${planted} planted, a fix offered for ${offered}, and the review passes after it for ${passed}`,
);
