import { missingFile } from '../../host/revision/decode.ts';
import { filesMatching } from '../../host/revision/globs.ts';
import type { Revision } from '../../host/revision/types.ts';
import { InputError } from '../../model/errors.ts';
import type { Remarks } from '../../model/remarks.ts';
import type { Review } from '../../model/review.ts';
import type { Overrides, RunSettings, Trust } from '../../model/settings.ts';
import { canonical } from '../../model/text/hash.ts';
import { planFork } from './fork.ts';
import { planSide, type SidePlan } from './plan.ts';
import { NO_CONFIG, readConfig, type ConfigFile } from './read.ts';
import type { Config } from './schema.ts';
import { runSettingsOf } from './settings.ts';

export interface Plan {
  run: RunSettings;
  base: SidePlan;
  head: SidePlan;
  fork: boolean;
  addsConfig: boolean;
  configChanges: Review['configChanges'];
}

function changesBetween(base: Config, head: Config): Review['configChanges'] {
  const [before, after] = [new Map(Object.entries(base)), new Map(Object.entries(head))];
  const shown = (value: unknown): string | null => (value === undefined ? null : canonical(value));
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((key) => ({ key, base: shown(before.get(key)), head: shown(after.get(key)) }))
    .filter((change) => change.base !== change.head);
}

/** A base with no config goes by the head's, except for the places that it does not have yet. */
function borrowed(plan: SidePlan, base: Revision): SidePlan {
  const present = (globs: string[] | undefined): string[] | undefined =>
    globs && filesMatching(base, globs).length > 0 ? globs : undefined;
  const entries = plan.entries.map((entry) => {
    const { tools, cases, system } = entry.locations;
    const locations = {
      ...entry.locations,
      tools: entry.name === undefined ? present(tools) : tools,
      cases: present(cases),
      system: system && present([system])?.[0],
    };
    return { ...entry, locations };
  });
  return { ...plan, entries };
}

/** The flat key and URL are for the head's provider. A base that names another must not get them. */
function keyedFor(head: SidePlan, keyed: SidePlan, unkeyed: SidePlan): SidePlan {
  const providers = (plan: SidePlan, toolset: string): string =>
    plan
      .settingsFor(toolset)
      .routers.map(({ use, baseUrl }) => `${use.replace(/(-responses)?:.*/, '')} ${baseUrl}`)
      .join();
  return {
    entries: keyed.entries,
    settingsFor: (toolset) =>
      (providers(keyed, toolset) === providers(head, toolset) ? keyed : unkeyed).settingsFor(toolset),
  };
}

async function readHeadConfig(head: Revision, overrides: Overrides): Promise<ConfigFile | undefined> {
  const file = await readConfig(head, overrides.config);
  if (!file && overrides.config !== undefined) throw missingFile(overrides.config);
  return file;
}

/** The plan for a command that looks at one revision. */
export async function resolveOne(
  revision: Revision,
  overrides: Overrides,
): Promise<{ run: RunSettings; side: SidePlan }> {
  const file = (await readHeadConfig(revision, overrides)) ?? NO_CONFIG;
  return { run: runSettingsOf(file.config, overrides), side: planSide(file, overrides) };
}

/** The only reader of config, and of the trust rule. */
export async function resolve(
  base: Revision,
  head: Revision,
  overrides: Overrides,
  trust: Trust,
  log: Remarks,
): Promise<Plan> {
  const headFile = await readHeadConfig(head, overrides);
  let broken = false;
  const baseFile = await readConfig(base, overrides.config).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    log.notices.push({ message: `The base's config cannot be read, so it was not used: ${error.message}` });
    broken = true;
    return undefined;
  });
  const own = headFile ?? NO_CONFIG;
  const configChanges = broken ? [] : changesBetween(baseFile?.config ?? {}, own.config);
  const shared = {
    fork: trust.fork,
    addsConfig: !baseFile && !broken && headFile !== undefined,
    configChanges,
  };

  if (trust.fork) {
    const trusted = planSide(baseFile ?? NO_CONFIG, overrides);
    const fork = planFork(trusted, planSide(own, { tools: overrides.tools, cases: overrides.cases }), head);
    if (configChanges.length > 0) {
      log.notices.push({
        message: "This pull request comes from a fork, so the base's config judged it, not its own.",
      });
    }
    return {
      ...shared,
      run: runSettingsOf(baseFile?.config ?? {}, overrides),
      base: baseFile ? trusted : borrowed(fork, base),
      head: fork,
    };
  }
  // Against `auto`, a newly named model would be blamed for every pick that the two make differently.
  const inherited =
    baseFile && baseFile.config.router === undefined
      ? {
          ...baseFile,
          config: { ...baseFile.config, router: own.config.router, 'base-url': own.config['base-url'] },
        }
      : baseFile;
  const forBase = { ...overrides, tools: overrides.baseTools ?? overrides.tools };
  const headPlan = planSide(own, overrides);
  const basePlan = keyedFor(
    headPlan,
    planSide(inherited ?? own, forBase),
    planSide(inherited ?? own, { ...forBase, apiKey: undefined, baseUrl: undefined }),
  );
  return {
    ...shared,
    run: runSettingsOf(own.config, overrides),
    base: baseFile ? basePlan : borrowed(basePlan, base),
    head: headPlan,
  };
}
