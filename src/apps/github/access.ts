import type { Trust } from '../../model/settings.ts';
import type { Pull } from './pull.ts';

// How far each event trusts a pull request. What follows from `trust` is in read/config/trust.ts.

export interface Access {
  trust: Trust;
  /** Whether the pull request's code may run: a `server:`, a `command:` router or a validator. */
  commands: boolean;
}

/** An outsider is a fork or Dependabot: GitHub gives their runs no secrets. */
export function isOutsider(pull: Pull): boolean {
  return pull.fork || pull.dependabot;
}

function trustIn(pull: Pull, actor: string | undefined): Trust {
  return { fork: pull.fork, keyless: isOutsider(pull) || actor === 'dependabot[bot]' };
}

/** An outsider's own run has no secret to steal. */
export function accessOnPullRequest(pull: Pull, actor: string | undefined): Access {
  return { trust: trustIn(pull, actor), commands: true };
}

/** This run has secrets, so an outsider's pull request is only read. */
export function accessOnPullRequestTarget(pull: Pull, actor: string | undefined): Access {
  return { trust: trustIn(pull, actor), commands: !isOutsider(pull) };
}

/** The queue runs every workflow of an approved pull request with secrets, a fork's too. */
export function accessOnMergeGroup(pull: Pull | undefined): Access {
  return { trust: { fork: pull?.fork ?? false, keyless: false }, commands: true };
}

/** Whether outsiders get the real model is the owner's choice, made by giving this job a key or not. */
export function accessOnWorkflowRun(pull: Pull): Access {
  return { trust: { fork: pull.fork, keyless: true }, commands: false };
}
