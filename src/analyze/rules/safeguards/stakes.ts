import { verbOf } from '../../../model/text/verbs.ts';
import type { Tool } from '../../../model/tool.ts';
import { anyOf } from './clauses.ts';
import { newIn, type Revised } from './kept.ts';
import type { Statement } from './statements.ts';

/** It keeps a model from doing more than it was asked to. */
const THRIFT = anyOf(
  String.raw`unless (?:\w+ ){0,3}(?:asked|requested)`,
  'twice|in a loop|in parallel|more than once',
);
/** What can go wrong even in a read, or shows that the tool does more than read. */
const GRAVE = anyOf(
  String.raw`(?:secret|password|credential|key|token|sensitive|confidential|personal|private|pii|prod|untrusted)\w*`,
  String.raw`(?:instruction|cost|charg|bill|delet|drop|destr|writ|modif|execut|reveal|disclos|expos|shar|send|sent)\w*`,
  String.raw`ask|consent|approv\w*|permission|confirm\w*`,
);

/** Whether it only says how to use a tool that reads, or warned of what the tool now has to be confirmed for. */
export function isLittleAtStake({ sentence, safeguards }: Statement, tool: Tool, text: Revised): boolean {
  if (safeguards.every(({ kind }) => kind === 'finality'))
    return newIn(text).some(({ mayBe }) => mayBe.includes('confirmation'));
  const reads = tool.annotations?.readOnlyHint ?? verbOf(tool.name)?.action === 'read';
  const words = sentence.toLowerCase();
  return reads === true && THRIFT.test(words) && !GRAVE.test(words);
}
