import type { RouterSpec } from '../model/router-spec.ts';
import type { Settings, Trust } from '../model/settings.ts';
import { canonical } from '../model/text/hash.ts';
import { listed } from '../model/text/phrases.ts';
import { notice, type Context } from './batch.ts';
import { openOffline } from './routers/offline/index.ts';
import type { AgentFiles } from './routers/remote/endpoint.ts';
import { remoteOpener, type RemoteOpener } from './routers/remote/open.ts';
import { keyVariablesSet } from './routers/remote/providers.ts';
import type { Router } from './routers/types.ts';

const OFFLINE = ['auto', 'lexical', 'embedded'] as const;

export interface Opened {
  router: Router;
  /** The user named this router, so its findings block. */
  named: boolean;
  /** `auto` stands in for a router whose key is missing. */
  standIn?: boolean;
}

export interface Routers {
  /** The router as it is specified. One without its key throws a `RouterFault` at its first call. */
  open: (spec: RouterSpec, settings: Settings, agent?: AgentFiles) => Promise<Opened>;
  /** The same, but `auto` where the run could not have had a key. */
  openOrStandIn: (spec: RouterSpec, settings: Settings, agent?: AgentFiles) => Promise<Opened>;
  remote: RemoteOpener;
}

export function isOffline({ use }: RouterSpec): boolean {
  return OFFLINE.some((name) => name === use);
}

export function createRouters({ run, host, log }: Context, trust: Trust): Routers {
  const remote = remoteOpener(run, host);
  // An embedding model is loaded once, however many toolsets use it.
  const offline = new Map<string, Promise<Router>>();

  const open: Routers['open'] = async (spec, settings, agent) => {
    const use = OFFLINE.find((name) => name === spec.use);
    if (!use) return { router: remote(spec, settings, agent), named: true };
    const key = canonical([use, settings.embeddingModel]);
    const router = offline.get(key) ?? openOffline(use, settings, host, log);
    offline.set(key, router);
    return { router: await router, named: use !== 'auto' };
  };

  const openOrStandIn: Routers['open'] = async (spec, settings, agent) => {
    const lacking = !isOffline(spec) && remote(spec, settings, agent).unavailable?.kind === 'unavailable';
    const expected = trust.keyless || (trust.fork && spec.use.startsWith('command:'));
    if (!lacking || !expected || settings.onMissingKey === 'fail') return open(spec, settings, agent);
    const { router } = await open({ use: 'auto' }, settings);
    const why =
      spec.use.startsWith('command:') && !(host.run && agent)
        ? "a fork's code may not run here"
        : 'this run has no key, as is usual for a fork, Dependabot, or `toolshift pr` without `--router`';
    notice(
      log,
      `\`${spec.use}\` did not run: ${why}. The offline \`${router.name}\` router ran in its place, and its findings are only warnings.`,
      true,
    );
    return { router, named: false, standIn: true };
  };
  return { open, openOrStandIn, remote };
}

/** Someone who sets a key expects it to be used. */
export function pointOutUnusedKey({ routers }: Settings, { host, log }: Context): void {
  if (!routers.every(isOffline)) return;
  const keys = [...(routers.some((spec) => spec.apiKey) ? ['api-key'] : []), ...keyVariablesSet(host.env)];
  if (keys.length === 0) return;
  const verb = keys.length === 1 ? 'is set, and no router uses it' : 'are set, and no router uses them';
  notice(log, `${listed(keys)} ${verb}. To route with your own model, set \`router\` to \`PROVIDER:MODEL\`.`);
}

/** For each of the head's routers, the different one that the base runs on, if the pull request changes it. */
export function replacedRouters(
  base: readonly RouterSpec[],
  head: readonly RouterSpec[],
): Map<RouterSpec, RouterSpec> {
  const behaviour = ({
    apiKey: _key,
    apiKeyEnv: _variable,
    timeoutMs: _timeout,
    ...spec
  }: RouterSpec): string => canonical(spec);
  const missingFrom =
    (others: readonly RouterSpec[]) =>
    (spec: RouterSpec): boolean =>
      !others.some((other) => behaviour(other) === behaviour(spec));
  // `auto` was never the model in production: naming one for the first time changes nothing for users.
  const dropped = base.filter(missingFrom(head)).filter(({ use }) => use !== 'auto');
  const added = head.filter(missingFrom(base));
  const replaced = new Map<RouterSpec, RouterSpec>();
  for (const sameModelOnly of [true, false]) {
    for (const spec of added.filter((one) => !replaced.has(one))) {
      const index = dropped.findIndex(({ use }) => !sameModelOnly || use === spec.use);
      for (const old of index < 0 ? [] : dropped.splice(index, 1)) replaced.set(spec, old);
    }
  }
  return replaced;
}
