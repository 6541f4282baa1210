import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import { examplesIn, valueText } from '../../analyze/rules/examples/extract/index.ts';
import { hasPlaceholder } from '../../analyze/rules/examples/extract/literals.ts';
import { definitionsOf } from '../../analyze/rules/prose/passages.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Ended, Exec, Host } from '../../host/types.ts';
import type { Validation } from '../../model/evidence.ts';
import type { Remarks } from '../../model/remarks.ts';
import { parametersOf } from '../../model/schema/walk.ts';
import { clipped, listed } from '../../model/text/phrases.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { Toolset } from '../../model/tool.ts';

const TIMEOUT_SECONDS = 30;
const MOST_EXAMPLES = 200;
const AT_ONCE = 4;
// An interpreter exits with 1 or 2 for a missing script, just as the script would for a bad example.
const NOT_STARTED =
  /Cannot find (?:module|package)|can't open file|No module named|Missing script|cannot open \S+: No such file|is not recognized as/;

function said({ stderr, stdout, exitCode }: Ended): string {
  const lines = stripVTControlCharacters(stderr.trim() || stdout.trim()).split('\n');
  const thrown = lines.findLast((line) => /^[\w.]*(?:Error|Exception)\b.{0,40}:/.test(line));
  return clipped(thrown ?? lines.join(' '), 200) || `exit code ${exitCode}`;
}

/** Why this says nothing about the example. */
function breakdown(ended: Ended): string | undefined {
  if (ended.timedOut) return `did not end within ${TIMEOUT_SECONDS} seconds`;
  if (ended.exitCode === 0) return undefined;
  if (ended.exitCode === null) return 'was ended by a signal';
  const missing = ended.exitCode === 126 || ended.exitCode === 127 || NOT_STARTED.test(ended.stderr);
  return missing ? `could not start (\`${said(ended)}\`)` : undefined;
}

function distinctExamples(toolset: Toolset, key: string): Validation[] {
  const found = examplesIn(toolset)
    .filter(({ target, parameter }) => `${target.name}.${parameter}` === key)
    .filter(
      ({ standing, source, value }) =>
        standing !== 'counter' && value !== '' && !(source === 'prose' && hasPlaceholder(value)),
    )
    .map(({ target, parameter, value }) => ({ tool: target.name, parameter, value }));
  return [...new Map(found.map((example) => [valueText(example.value), example])).values()];
}

async function validate(
  examples: Validation[],
  start: (input: string) => ReturnType<Exec>,
): Promise<Validation[] | string> {
  if (examples.length > MOST_EXAMPLES) return `has more than ${MOST_EXAMPLES} examples to check`;
  let broken: string | undefined;
  const results = await pLimit(AT_ONCE).map(examples, async (example) => {
    if (broken) return example;
    const ended = await start(valueText(example.value)).ended;
    broken ??= breakdown(ended);
    return ended.exitCode === 0 ? example : { ...example, refusal: said(ended) };
  });
  return broken ?? results;
}

/** Gives each example of a parameter, on standard input, to the command that the config has for it. */
export async function runValidators(
  toolset: Toolset,
  validators: Record<string, string>,
  revision: Revision,
  { run }: Host,
  log: Remarks,
): Promise<Validation[]> {
  if (!run || !revision.folder) {
    const names = listed(Object.keys(validators));
    log.notices.push({
      message: `The examples of ${names} were not given to their validators, since this run starts no commands.`,
    });
    return [];
  }
  const gap = (message: string): number =>
    log.gaps.push({ stage: 'validator', toolset: toolset.name, message });
  const tools = definitionsOf(toolset);
  const known = tools.flatMap(({ name, inputSchema }) =>
    parametersOf(inputSchema).map((own) => `${name}.${own.name}`),
  );
  const validations: Validation[] = [];
  for (const [key, command] of Object.entries(validators)) {
    const examples = distinctExamples(toolset, key);
    const unread = tools.some(({ name, unresolved }) => key.startsWith(`${name}.`) && unresolved.length > 0);
    if (!known.includes(key) && !unread) {
      const remedy = didYouMean(key, known, 'Write it as `tool.parameter`, or remove it.');
      gap(`\`validators\` names \`${key}\`, which is no parameter of a tool. ${remedy}`);
    } else if (examples.length === 0) {
      log.notices.push({ message: `\`${key}\` has a validator, and no example to give it.` });
    } else {
      const cwd = await revision.folder();
      const outcome = await validate(examples, (input) =>
        run(command, { cwd, input, timeoutMs: TIMEOUT_SECONDS * 1000 }),
      );
      if (typeof outcome !== 'string') validations.push(...outcome);
      else
        gap(
          `The validator of \`${key}\`, \`${command}\`, ${outcome}. Check that it runs from the repository's root.`,
        );
    }
  }
  return validations;
}
