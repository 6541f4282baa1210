import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import { examplesIn, valueText } from '../../analyze/rules/examples/extract/index.ts';
import { hasPlaceholder } from '../../analyze/rules/examples/extract/literals.ts';
import { definitionsOf } from '../../analyze/rules/prose/passages.ts';
import type { Revision } from '../../host/revision/types.ts';
import type { Ended, Exec, Host } from '../../host/types.ts';
import { mapInTurn } from '../../model/collections.ts';
import type { Validation } from '../../model/evidence.ts';
import { remarkedList, remarked, type Remarked } from '../../model/remarks.ts';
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

const EXCEPTION_LINE = /^[\w.]*(?:Error|Exception)\b.{0,40}:/;

/** The last exception that a command printed, or else all that it did. */
function outputOf({ stderr, stdout, exitCode }: Ended): string {
  const lines = stripVTControlCharacters(stderr.trim() || stdout.trim()).split('\n');
  const thrown = lines.findLast((line) => EXCEPTION_LINE.test(line));
  return clipped(thrown ?? lines.join(' '), 200) || `exit code ${exitCode}`;
}

/** How the validator itself failed, if it did. Its exit code then says nothing about the example. */
function validatorFault(ended: Ended): string | undefined {
  if (ended.timedOut) return `did not end within ${TIMEOUT_SECONDS} seconds`;
  if (ended.exitCode === 0) return undefined;
  if (ended.exitCode === null) return 'was ended by a signal';
  const missing = ended.exitCode === 126 || ended.exitCode === 127 || NOT_STARTED.test(ended.stderr);
  return missing ? `could not start (\`${outputOf(ended)}\`)` : undefined;
}

function distinctExamples(toolset: Toolset, key: string): Validation[] {
  const found = examplesIn(toolset)
    .filter(({ target, parameter }) => `${target.name}.${parameter}` === key)
    .filter(
      ({ intent, source, value }) =>
        intent !== 'counterexample' && value !== '' && !(source === 'prose' && hasPlaceholder(value)),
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
    broken ??= validatorFault(ended);
    return ended.exitCode === 0 ? example : { ...example, refusal: outputOf(ended) };
  });
  return broken ?? results;
}

/** Gives each example of a parameter, on standard input, to the command that the config has for it. */
export async function runValidators(
  toolset: Toolset,
  validators: Record<string, string>,
  { folder }: Revision,
  { run }: Host,
): Promise<Remarked<Validation[]>> {
  const skipped = (message: string): Remarked<Validation[]> => remarked([], { notices: [{ message }] });
  const failed = (message: string): Remarked<Validation[]> =>
    remarked([], { gaps: [{ stage: 'validator', toolset: toolset.name, message }] });
  if (!run || !folder) {
    const names = listed(Object.keys(validators));
    return skipped(
      `The examples of ${names} were not given to their validators, since this run starts no commands.`,
    );
  }
  const tools = definitionsOf(toolset);
  const known = tools.flatMap(({ name, inputSchema }) =>
    parametersOf(inputSchema).map((own) => `${name}.${own.name}`),
  );
  const runOne = async ([key, command]: [string, string]): Promise<Remarked<Validation[]>> => {
    const unread = tools.some(({ name, unresolved }) => key.startsWith(`${name}.`) && unresolved.length > 0);
    if (!known.includes(key) && !unread) {
      const remedy = didYouMean(key, known, 'Write it as `tool.parameter`, or remove it.');
      return failed(`\`validators\` names \`${key}\`, which is no parameter of a tool. ${remedy}`);
    }
    const examples = distinctExamples(toolset, key);
    if (examples.length === 0) return skipped(`\`${key}\` has a validator, and no example to give it.`);
    const cwd = await folder();
    const outcome = await validate(examples, (input) =>
      run(command, { cwd, input, timeoutMs: TIMEOUT_SECONDS * 1000 }),
    );
    return typeof outcome === 'string'
      ? failed(
          `The validator of \`${key}\`, \`${command}\`, ${outcome}. Check that it runs from the repository's root.`,
        )
      : remarked(outcome);
  };
  return remarkedList(await mapInTurn(Object.entries(validators), runOne));
}
