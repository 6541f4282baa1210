import { declaration } from './namespace.ts';
import type { Billing } from './types.ts';

export function openaiBilling(model: string, api: 'chat' | 'responses'): Billing {
  const early = /gpt-(3\.?5|4)(?![o.\d])/.test(model);
  const oSeries = /(^|\W)o\d/.test(model);
  const reasoning = oSeries || !/gpt-(3|4)/.test(model);
  return {
    method: 'computed',
    encoding: early ? 'cl100k' : 'o200k',
    scale: 1,
    framing: (messages) => 4 * messages.length + (reasoning ? 2 : 3),
    preamble: (choice, messages, count) => {
      const wrapper = count('namespace functions {\n\n} // namespace functions');
      const forced = typeof choice === 'object' ? 7 + count(choice.name) : 0;
      if (reasoning) return wrapper + (api === 'responses' ? 9 : oSeries ? 10 : 91);
      if (api === 'responses') return wrapper + 3 + (choice === 'required' ? 9 : forced);
      return wrapper + (messages[0]?.role === 'system' ? 5 : 9) + forced;
    },
    // The `;` that ends one declaration shares a token with the `//` that starts the next.
    tool: (tool, count) => count(`;\n\n${declaration(tool)}`),
  };
}
