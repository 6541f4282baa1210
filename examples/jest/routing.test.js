// Each routing case as a test of its own. Run `npm install`, then `npm test`.
import { expect, test } from '@jest/globals';
import { runCases } from 'toolshift';

// For your own model, name it here: 'anthropic:MODEL'. Its key comes from the usual variable.
const { cases, gaps } = await runCases({
  tools: 'tools.json',
  cases: 'library.routing',
  router: 'lexical',
});

// A router that fails leaves cases out, and those would fail no test.
test('every case ran', () => {
  expect(gaps).toEqual([]);
});

for (const { message, expect: expected, picked, argumentFault, ok } of cases) {
  test(message, () => {
    const fault = argumentFault ?? `${picked ?? 'none'} was picked, not ${expected.join(' or ') || 'none'}`;
    expect(ok || fault).toBe(true);
  });
}
