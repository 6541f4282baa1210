import type { Json } from '../../../model/json.ts';
import type { TextRange } from '../../../model/text/sentences.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Text } from '../prose/passages.ts';
import type { RuleReport } from '../types.ts';

/** A value that a definition shows the model for one parameter, or for a whole call. */
export interface Example {
  /** The tool that would be called with it, which need not be the one that shows it. */
  target: Tool;
  /** Empty: the arguments of a whole call. Each of them is an example of its own too. */
  parameter: string;
  value: Json;
  source: 'prose' | 'examples' | 'default' | 'input_examples';
  /**
   * `sure`: it is offered as a value. `unsure`: it may be a fragment or about something else, so it is at fault
   * only once it has been seen to work. `counter`: it is shown as what not to send.
   */
  standing: 'sure' | 'unsure' | 'counter';
  at: Pick<RuleReport, 'tool' | 'path' | 'place'>;
  /** Where prose has it. */
  written?: TextRange & { text: Text };
}
