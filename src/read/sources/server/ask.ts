import type { Child } from '../../../host/types.ts';
import { messageOf } from '../../../model/errors.ts';
import type { JsonObject } from '../../../model/json.ts';
import type { ServerSpec } from '../../../model/settings.ts';
import { ListingFailure, howItEnded } from './failure.ts';
import type * as Http from './http.ts';
import { requestListing } from './listing.ts';
import { stdioChannel } from './stdio.ts';

const loadHttp = (): Promise<typeof Http> => import('./http.ts');

function remedyFor({ url, setup }: ServerSpec, timedOut: boolean): string {
  if (timedOut) {
    return `Check that it serves MCP ${url ? 'at `url`' : 'on standard input and output'}, or raise \`timeout\`.`;
  }
  return setup
    ? 'Run it by hand to see why. It gets no variables but the basics and those under `env`.'
    : 'A commit is checked out fresh: if the server needs an install or a build, give that as `setup`, and its variables under `env`.';
}

/** Asks a server that something else runs. */
export async function askRemote(url: string, spec: ServerSpec): Promise<JsonObject> {
  const { listOverHttp } = await loadHttp();
  // Not `AbortSignal.timeout`, whose timer would let the process end in silence once the server hangs up.
  const asking = new AbortController();
  const late = new Error(`it ran out of time after ${spec.timeoutMs / 1000} s`);
  const timer = setTimeout(() => asking.abort(late), spec.timeoutMs);
  try {
    return await listOverHttp(url, spec.headers, asking.signal);
  } catch (error) {
    throw new ListingFailure(
      `The server at \`${url}\` gave no tools: ${messageOf(error)}.`,
      'Check `url` and `headers`.',
    );
  } finally {
    clearTimeout(timer);
  }
}

async function askChild(
  child: Child,
  { url, headers }: ServerSpec,
  signal: AbortSignal,
): Promise<JsonObject> {
  if (!url) return requestListing(stdioChannel(child));
  const { listOverHttp, untilAnswering } = await loadHttp();
  await untilAnswering(url, signal);
  return listOverHttp(url, headers, signal);
}

/** Starts a server, asks it, and ends it. */
export async function askStarted(command: string, spec: ServerSpec, start: () => Child): Promise<JsonObject> {
  if (spec.url && (await (await loadHttp()).answers(spec.url, AbortSignal.timeout(spec.timeoutMs)))) {
    throw new ListingFailure(
      `Something already answers at \`${spec.url}\`, and would be taken for this commit's server.`,
      'Stop it, or use another port.',
    );
  }
  const child = start();
  const asking = new AbortController();
  const ended = child.ended.then((end) => Promise.reject(new Error(howItEnded(end, spec.timeoutMs))));
  try {
    return await Promise.race([askChild(child, spec, asking.signal), ended]);
  } catch (error) {
    const end = await child.stop();
    throw new ListingFailure(
      `The server \`${command}\` gave no tools: ${messageOf(error)}.`,
      remedyFor(spec, end.timedOut),
      end,
    );
  } finally {
    asking.abort();
    await child.stop();
  }
}
