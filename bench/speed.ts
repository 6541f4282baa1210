// Times whole reviews with GNU time: the median of five runs, after one that is not counted.
// Usage: tsx bench/speed.ts DATA_FOLDER
import { execaSync } from 'execa';
import { join } from 'node:path';
import { asFiles, DIST, project, routingSet, type Definition, type Sample } from './support/project.ts';

const [data = ''] = process.argv.slice(2);
const RUNS = 5;

interface Cost {
  seconds: number;
  megabytes: number;
}

function measure(label: string, cwd: string): Cost {
  const once = (): number[] => {
    const command = [
      'node',
      join(DIST, 'cli.js'),
      'review',
      '--router',
      'lexical',
      '--no-cache',
      '--head',
      'HEAD',
    ];
    const { stderr, exitCode } = execaSync('/usr/bin/time', ['--format', '%e %M', ...command], {
      cwd,
      reject: false,
    });
    if (exitCode !== 0 && exitCode !== 1) throw new Error(`The review was incomplete: ${stderr}`);
    return stderr.split('\n').at(-1)?.split(' ').map(Number) ?? [];
  };
  const runs = Array.from({ length: RUNS + 1 }, once).slice(1);
  const median = (column: number): number =>
    runs.map((run) => run[column] ?? NaN).toSorted((a, b) => a - b)[RUNS >> 1] ?? NaN;
  const cost = { seconds: median(0), megabytes: Math.round(median(1) / 1024) };
  console.log(`${label}: ${cost.seconds} s, ${cost.megabytes} MB`);
  return cost;
}

/** 120 real tools and 300 cases, and as many renamed copies of both as `times` asks for. */
function toolset(times: number): { tools: Definition[]; cases: Sample[] } {
  const azure = routingSet(data, 'azure');
  const tools = azure.tools.slice(0, 120);
  const own = azure.cases.filter(
    ({ expect }) => expect === null || tools.some(({ name }) => name === expect),
  );
  const cases = Array.from({ length: 300 }, (_, index): Sample => {
    const { message, expect } = own[index % own.length] as Sample;
    return { message: index < own.length ? message : `Please: ${message}`, expect };
  });
  const regions = [
    '',
    'north',
    'south',
    'east',
    'west',
    'alpine',
    'coastal',
    'desert',
    'island',
    'polar',
  ].slice(0, times);
  const named = (region: string, name: string): string => (region ? `${region}_${name}` : name);
  const worded = (region: string, text: string): string =>
    region ? `${text} In the ${region} region.` : text;
  return {
    tools: regions.flatMap((region) =>
      tools.map((tool) => ({
        ...tool,
        name: named(region, tool.name),
        description: worded(region, tool.description),
      })),
    ),
    cases: regions.flatMap((region) =>
      cases.map(({ message, expect }) => ({
        message: worded(region, message),
        expect: expect && named(region, expect),
      })),
    ),
  };
}

function oneToolEdit(times: number): Cost {
  const { tools, cases } = toolset(times);
  const repo = project(asFiles(tools, cases));
  if (times === 1) {
    repo.commit({ 'README.md': 'A change that touches no tool.' });
    measure('an unrelated change, 120 tools and 300 cases', repo.path);
  }
  const edited = tools.map((tool, index) =>
    index === 5
      ? { ...tool, description: `${tool.description} Also lists clusters and their node pools.` }
      : tool,
  );
  repo.commit(asFiles(edited, cases));
  return measure(`one tool edited, ${tools.length} tools and ${cases.length} cases`, repo.path);
}

const [usual, tenfold] = [oneToolEdit(1), oneToolEdit(10)];
console.log(
  `ten times the size: ${(tenfold.seconds / usual.seconds).toFixed(1)}x the time, ${(tenfold.megabytes / usual.megabytes).toFixed(1)}x the memory`,
);
