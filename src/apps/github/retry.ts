import type { Octokit } from '@octokit/rest';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../model/errors.ts';

interface FailedRequest {
  status?: number;
  response?: { headers: Record<string, string | number | undefined> };
}

export const MAX_ATTEMPTS = 3;
const TIMEOUT_MS = 30_000;
const FIRST_BACKOFF_MS = 500;
/** What GitHub's docs advise when a rate limit names no time. */
const DEFAULT_RATE_LIMIT_WAIT_MS = 60_000;
/** The hourly limit may be most of an hour from its reset, and no one waits that long for a check. */
const MAX_WAIT_MS = 125_000;

export function statusOf(error: unknown): number | undefined {
  return (error as FailedRequest).status;
}

/** A server error, a timeout or a dropped connection: the request may or may not have been carried out. */
export function isTransient(error: unknown): boolean {
  return (statusOf(error) ?? 0) >= 500;
}

export function brokenReply(): Error {
  return Object.assign(new Error('its reply was cut short or garbled'), { status: 502 });
}

/** How long GitHub asks us to wait, if the failure is either kind of rate limit. */
export function rateLimitWait(error: unknown): number | undefined {
  const { status, response } = error as FailedRequest;
  if (!response || (status !== 403 && status !== 429)) return undefined;
  const { headers } = response;
  if (headers['retry-after'] !== undefined) return Number(headers['retry-after']) * 1000;
  if (headers['x-ratelimit-remaining'] === '0') {
    return Math.max(0, Number(headers['x-ratelimit-reset']) * 1000 - Date.now()) + 1000;
  }
  return status === 429 || /rate limit/i.test(messageOf(error)) ? DEFAULT_RATE_LIMIT_WAIT_MS : undefined;
}

export function backoff(attempt: number): number {
  return FIRST_BACKOFF_MS * attempt ** 2;
}

function waitBeforeRetry(error: unknown, attempt: number, repeatable: boolean): number | undefined {
  if (attempt === MAX_ATTEMPTS) return undefined;
  const limited = rateLimitWait(error);
  if (limited !== undefined) return limited <= MAX_WAIT_MS ? limited : undefined;
  if (!repeatable) return undefined;
  if (isTransient(error)) return backoff(attempt);
  // A temporary 403 looks like a missing permission, and one more request tells them apart.
  return statusOf(error) === 403 && attempt === 1 ? 0 : undefined;
}

/**
 * Octokit's own plugins send a POST again after a 502, which can post twice, and hold every write back by
 * seconds. Here a POST is repeated only when a rate limit refused it, or when it says `repeatable`.
 */
export function retryRequests(api: Pick<Octokit, 'hook'>): void {
  api.hook.wrap('request', async (request, options) => {
    const repeatable = options.method !== 'POST' || options.request?.repeatable === true;
    for (let attempt = 1; ; attempt++) {
      const signal = AbortSignal.timeout(Number(options.request?.timeoutMs ?? TIMEOUT_MS));
      options.request = { ...options.request, signal };
      try {
        const response = await request(options);
        // Octokit hands over a reply that was cut short as text, which its paging reads as an empty list.
        if (response.status === 200 && typeof response.data === 'string') {
          throw brokenReply();
        }
        return response;
      } catch (error) {
        const wait = waitBeforeRetry(error, attempt, repeatable);
        if (wait === undefined) throw error;
        await sleep(wait);
      }
    }
  });
}
