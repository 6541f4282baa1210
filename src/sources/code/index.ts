import { hasExtension } from '../../revision/search.ts';
import type { Revision } from '../../revision/types.ts';
import type { Prose } from '../../toolset/types.ts';
import { packageFolder } from '../group.ts';
import type { Found } from '../types.ts';
import { readAgents } from './definitions/agents.ts';
import { byPlace, declarations, withVariants, type Declared } from './definitions/identity.ts';
import { namelessNotices, readSightings } from './definitions/readings.ts';
import { toProse } from './definitions/tool.ts';
import { Run } from './evaluator/run.ts';
import { explore, isMarked } from './explore.ts';
import { go } from './go/language.ts';
import type { Language } from './language.ts';
import { leadsOf } from './leads.ts';
import { CODE_LIMITS } from './limits.ts';
import { Project } from './project.ts';
import { python } from './python/language.ts';
import { recall, remember } from './reuse.ts';
import { typescript } from './typescript/language.ts';

const LANGUAGES = [typescript, python, go];

/** A file with none of these is read only if another imports it. */
const WORDS = [
  'tool',
  'Tool',
  'TOOL',
  'Agent',
  'mcp',
  'Mcp',
  'MCP',
  'inputSchema',
  'input_schema',
  'parameters',
];

/** The tools, agents and server instructions that source files declare. None of the code is run. */
export async function readCode(revision: Revision, include: (path: string) => boolean): Promise<Found> {
  const extensions = LANGUAGES.flatMap((language) => language.extensions);
  const candidates = (await revision.search(WORDS, extensions)).filter(
    (path) => include(path) && !/\.d\.[cm]?ts$|\{\{/.test(path),
  );
  const known = recall(revision, candidates, include);
  if (known) return known;
  const project = new Project(revision);
  const included = new Map<string, boolean>();
  const found = await evaluateAll(project, candidates, revision, (path) => {
    included.set(path, include(path));
    return include(path);
  });
  remember({ found, files: revision.files, candidates, read: [...project.asked], included });
  return found;
}

async function evaluateAll(
  project: Project,
  candidates: string[],
  revision: Revision,
  include: (path: string) => boolean,
): Promise<Found> {
  for (const path of candidates) project.text(path);
  await project.fetch();

  const leads = new Set<string>();
  let earlier = new Map<string, Language>();
  let callers = 0;
  for (let round = 1, steps = 0; ; round++) {
    const pattern = leads.size > 0 ? new RegExp(`\\b(?:${[...leads].join('|')})\\b`) : undefined;
    const roots = rootsAmong(candidates, pattern, project);
    for (const language of new Set(roots.values())) await project.loadParser(language);
    await project.fetch([...roots.keys()].filter((path) => !earlier.has(path)));
    earlier = roots;
    const run = new Run(project, new Set(roots.keys()));
    explore(run, roots, pattern);
    const declared = declarations(readSightings(run)).filter(
      ({ tool, readings }) =>
        include(tool.file) || readings.some(({ sighting }) => include(sighting.at.file.path)),
    );
    const found = collect(run, declared, revision, include);
    if (!(await project.fetch())) {
      const fresh = leadsOf(run, declared, callers === 0).filter((lead) => !leads.has(lead));
      if (fresh.length === 0 || ++callers > CODE_LIMITS.callers) return found;
      for (const lead of fresh) leads.add(lead);
    }
    steps += run.steps;
    if (round < CODE_LIMITS.rounds && steps < CODE_LIMITS.steps) continue;
    found.notices.push(
      'Some imports were not followed: the code is too large, or they are nested too deeply.',
    );
    return found;
  }
}

function rootsAmong(
  candidates: string[],
  leads: RegExp | undefined,
  project: Project,
): Map<string, Language> {
  const roots = new Map<string, Language>();
  for (const path of candidates) {
    const language = LANGUAGES.find(({ extensions }) => hasExtension(path, extensions));
    const text = project.text(path);
    if (language && text && (isMarked(text, language) || leads?.test(text))) roots.set(path, language);
  }
  return roots;
}

function collect(
  run: Run,
  declared: Declared[],
  revision: Revision,
  include: (path: string) => boolean,
): Found {
  const { toolsets, taken } = readAgents(run, declared, include);
  const served = declared.filter((one) => !taken.has(one));
  return {
    tools: withVariants(served, (file) => packageFolder(revision, file)).toSorted(byPlace),
    instructions: instructionsOf(run, include),
    agents: toolsets,
    notices: [
      ...run.project.notices,
      ...run.notices,
      ...namelessNotices(
        run,
        declared.flatMap(({ readings }) => readings),
      ),
    ],
  };
}

function instructionsOf(run: Run, include: (path: string) => boolean): Prose[] {
  const { instructions, mounts } = run.sightings;
  const found = new Map<unknown, Prose>();
  for (const { value, at, server } of instructions.slice()) {
    if (!include(at.file.path) || mounts.has(server) || value.kind === 'unknown') continue;
    const prose = run.task(at, () => toProse(value, at));
    if (prose && !found.has(at)) found.set(at, prose);
  }
  return [...found.values()];
}
