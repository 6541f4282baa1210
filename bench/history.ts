// Reviews real revisions of one server, and compares the regressions reported with those that were recorded.
// Usage: tsx bench/history.ts DATA_FOLDER [ROUTER...]
import { join } from 'node:path';
import type { Review } from '../src/model/review.ts';
import { jsonLines, share, toolshift } from './support/offline.ts';
import { asFiles, project, type Definition } from './support/project.ts';

interface Revision {
  base: Definition[];
  head: Definition[];
  cases: { message: string; baseExpect: string; expect: string; basePick: string; headPick: string }[];
}

// Each revision's repository is removed on exit.
process.setMaxListeners(0);

const [data = '.', ...routers] = process.argv.slice(2);
const withSchemas = (tools: Definition[]): Definition[] =>
  tools.map((tool) => ({ ...tool, inputSchema: { type: 'object' } }));

const revisions = jsonLines<Revision>(join(data, 'routing/azure-history/changes.jsonl')).map(
  ({ base, head, cases }) => {
    const repo = project(
      asFiles(
        withSchemas(base),
        cases.map(({ message, baseExpect }) => ({ message, expect: baseExpect })),
      ),
    );
    repo.commit(asFiles(withSchemas(head), cases));
    const broken = cases.filter((one) => one.basePick === one.baseExpect && one.headPick !== one.expect);
    return { path: repo.path, broken: new Set(broken.map(({ message }) => message)) };
  },
);

for (const router of routers.length > 0 ? routers : ['lexical', 'embedded', 'auto']) {
  let [reported, recorded, both, closeCalls] = [0, 0, 0, 0];
  const ran = new Set<string>();
  for (const { path, broken } of revisions) {
    const [run] = toolshift<Review>(path, ['review', '--router', router]).toolsets.flatMap(
      ({ routing }) => routing,
    );
    const regressed = run?.cases.filter(({ outcome }) => outcome === 'regressed') ?? [];
    if (run) ran.add(run.router);
    reported += regressed.length;
    recorded += broken.size;
    both += regressed.filter(({ message }) => broken.has(message)).length;
    closeCalls += run?.cases.filter(({ closeCall }) => closeCall).length ?? 0;
  }
  console.log(
    `${router} (ran ${[...ran].join(', ')}): recorded among the reported ${share(both, reported)}`,
    `| found among the recorded ${share(both, recorded)} | ${closeCalls} close calls`,
  );
}
