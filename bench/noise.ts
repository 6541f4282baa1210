// How often a noisy model blocks a harmless pull request, and how often a real fall is caught, with `scope: all`.
// Usage: npx tsx bench/noise.ts [NUMBER_OF_CASES...]
import { HOPELESS, noisy, oneOf, passRates, seeded, SOLID } from './support/noisy.ts';
import { isBlocked, percent, sideOf, simulate, type Example, type Mind } from './support/simulation.ts';

const PULL_REQUESTS = 1000;
const FALLS = 1000;
const EDITED = 'Does the first thing, in other words.';

const before = Array.from({ length: 10 }, (_, index) => ({
  name: `tool_${index}`,
  description: `Does thing ${index}.`,
}));
const after = before.with(0, { name: 'tool_0', description: EDITED });

const sizes = process.argv.slice(2).map(Number).filter(Boolean);
for (const size of sizes.length > 0 ? sizes : [100, 1000]) {
  const examples = Array.from({ length: size }, (_, index): Example => ({
    message: `Request ${index}`,
    expect: `tool_${index % 10}`,
  }));
  const [base, head] = [sideOf(before, examples, 'all'), sideOf(after, examples, 'all')];

  let [blocked, calls] = [0, 0];
  for (let index = 0; index < PULL_REQUESTS; index++) {
    const random = seeded(`harmless ${size} ${index}`);
    const run = await simulate(base, head, noisy(examples, passRates(examples, random), random));
    blocked += Number(isBlocked(run));
    calls += run.calls;
  }
  console.log(`${size} cases: harmless pull requests blocked ${percent(blocked, PULL_REQUESTS)}`);
  console.log(`${size} cases: ${(calls / PULL_REQUESTS / size).toFixed(2)} calls a case`);

  for (const fallenRate of [HOPELESS, 0.1, 0.3]) {
    let [caught, falls] = [0, 0];
    while (falls < FALLS) {
      const random = seeded(`fall ${size} ${fallenRate} ${falls}`);
      const rates = passRates(examples, random);
      const solid = [...rates.keys()].filter((message) => rates.get(message) === SOLID);
      const fallen = new Set(Array.from({ length: size / 20 }, () => oneOf(solid, random)));
      const worse = new Map(
        [...rates].map(([message, rate]) => [message, fallen.has(message) ? fallenRate : rate]),
      );
      const [onBase, onHead] = [noisy(examples, rates, random), noisy(examples, worse, random)];
      const mind: Mind = (message, tools) =>
        (tools[0]?.description === EDITED ? onHead : onBase)(message, tools);
      const { cases } = await simulate(base, head, mind);
      caught += cases.filter(({ message, outcome }) => outcome === 'regressed' && fallen.has(message)).length;
      falls += fallen.size;
    }
    console.log(`${size} cases: falls from ${SOLID} to ${fallenRate} caught ${percent(caught, falls)}`);
  }
}
