import type { Finding, Fix } from '../../model/finding.ts';
import { blames, type CaseResult } from '../../model/routing.ts';
import type { Tool, Toolset } from '../../model/tool.ts';
import { draftSentences, lostSentences } from './draft.ts';
import { continuation, splicesToAppend } from './literal.ts';
import { prove, readBack, type FixContext } from './prove.ts';

/** Sentences to add to one description. */
interface Addition {
  tool: Tool;
  text: string;
}

/** The drafter sees this many of a pair's failing requests. The others, and all that pass, test its sentence. */
const SHOWN_MESSAGES = 2;
const MOST_PAID_TRIES = 3;
const MOST_GUIDANCE_TRIES = 2;

function toolNamed({ tools }: Toolset, name: string | null | undefined): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}

function withAddition(toolset: Toolset, { tool, text }: Addition): Toolset {
  const description = tool.description.trimEnd() + continuation(tool.description, text);
  return {
    ...toolset,
    tools: toolset.tools.map((each) => (each === tool ? { ...tool, description } : each)),
  };
}

async function testedAddition(
  context: FixContext,
  { tool, text }: Addition,
  partners: string[],
  cases: string[],
): Promise<Fix | undefined> {
  const span = tool.spans['/description'];
  if (!span) return undefined;
  const words = (value: string): string =>
    value
      .replace(/[`\s]+/g, ' ')
      .replace(/ (?=[.,])/g, '')
      .trim();
  for (const splice of splicesToAppend(
    await context.revision.read(span.file),
    span,
    tool.description,
    text,
  )) {
    const candidate = await readBack(context, splice, tool.name);
    if (!candidate || !words(toolNamed(candidate, tool.name)?.description ?? '').includes(words(text)))
      continue;
    const summary = `Add to \`${tool.name}\`: "${text}"`;
    return prove(context, {
      splice,
      candidate,
      summary,
      added: text,
      tools: [tool.name, ...partners],
      repairs: { cases },
    });
  }
  return undefined;
}

/** The additions that make the failing cases pass, as each is found. It is cheap, since only those cases run. */
async function* repairing(
  context: FixContext,
  additions: Addition[],
  failing: CaseResult[],
): AsyncGenerator<Addition> {
  const { head } = context.evidence;
  const cases = head.cases.filter(({ id }) => failing.some((result) => result.id === id));
  for (const addition of additions.slice(0, context.run.offline ? undefined : MOST_PAID_TRIES)) {
    const results = await context.trials.run(withAddition(head, addition), cases);
    if (results.every(({ ok }) => ok)) yield addition;
  }
}

async function additionsFor(
  context: FixContext,
  failing: CaseResult[],
  siblingName: string,
): Promise<Addition[]> {
  const { base, head } = context.evidence;
  const [taker, sibling] = [toolNamed(head, failing[0]?.head), toolNamed(head, siblingName)];
  if (!sibling) return [];
  const lost = lostSentences(toolNamed(base, siblingName), sibling);
  const growing = lost.map((_, index) => lost.slice(0, index + 1).join(' '));
  const restored = [...new Set([...lost, ...growing])].map((text) => ({ tool: sibling, text }));
  if (!taker) return restored;
  const messages = failing.slice(0, SHOWN_MESSAGES).map(({ message }) => message);
  const referrals = (await draftSentences({ taker, sibling, messages }, context.trials.ask)).map((text) => ({
    tool: taker,
    text,
  }));
  return failing[0] && blames(failing[0], siblingName)
    ? [...restored, ...referrals]
    : [...referrals, ...restored];
}

/** One edit that wins back all the cases that one tool has taken: a sentence for each tool that lost some. */
export async function fixRegressions(context: FixContext, failing: CaseResult[]): Promise<Fix | undefined> {
  const loserOf = ({ expect, base }: CaseResult): string =>
    expect.find((name) => name === base) ?? expect[0] ?? '';
  const [first = '', ...others] = [...new Set(failing.map(loserOf))];
  const lostBy = (name: string): CaseResult[] => failing.filter((result) => loserOf(result) === name);

  const more: Addition[] = [];
  for (const name of others) {
    const referrals = (await additionsFor(context, lostBy(name), name)).filter(
      ({ tool }) => tool.name !== name,
    );
    const { value } = await repairing(context, referrals, lostBy(name)).next();
    if (!value) return undefined;
    if (!more.some(({ text }) => text === value.text)) more.push(value);
  }
  for await (const { tool, text } of repairing(
    context,
    await additionsFor(context, lostBy(first), first),
    lostBy(first),
  )) {
    if (more.some((other) => other.tool !== tool)) continue;
    const whole = { tool, text: [text, ...more.map((other) => other.text)].join(' ') };
    const fix = await testedAddition(
      context,
      whole,
      [first, ...others, failing[0]?.head ?? ''],
      failing.map(({ id }) => id),
    );
    if (fix) return fix;
  }
  return undefined;
}

/** A sentence in one tool of an overlapping pair that names the other. */
export async function fixGuidance(
  context: FixContext,
  { tool: name, related }: Pick<Finding, 'tool' | 'related'>,
): Promise<Fix | undefined> {
  const { head } = context.evidence;
  const [taker, sibling] = [toolNamed(head, name), toolNamed(head, related[0])];
  if (!taker || !sibling) return undefined;
  const drafts = await draftSentences({ taker, sibling, messages: [] }, context.trials.ask);
  for (const text of drafts.slice(0, MOST_GUIDANCE_TRIES)) {
    const fix = await testedAddition(context, { tool: taker, text }, [sibling.name], []);
    if (fix) return fix;
  }
  return undefined;
}
