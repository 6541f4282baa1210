import {
  SdkHttpError,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
} from '@modelcontextprotocol/client';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../../model/errors.ts';
import type { JsonObject } from '../../../model/json.ts';
import { requestListing } from './listing.ts';

const POLL_MS = 100;
const END_SESSION_MS = 1000;

function explained(error: unknown): Error {
  if (error instanceof SdkHttpError) return new Error(`it answered HTTP ${error.status}`);
  // `fetch` says only "fetch failed", and keeps the reason in `cause`.
  if (error instanceof TypeError && error.cause)
    return new Error(`it cannot be reached (${messageOf(error.cause)})`);
  return new Error(`it does not speak Streamable HTTP (${messageOf(error)})`);
}

/** Whether anything at all serves the URL. */
export function answers(url: string, signal: AbortSignal): Promise<boolean> {
  return fetch(url, { method: 'OPTIONS', redirect: 'manual', signal }).then(
    async (response) => {
      await response.body?.cancel();
      return true;
    },
    () => false,
  );
}

export async function untilAnswering(url: string, signal: AbortSignal): Promise<void> {
  while (!(await answers(url, signal))) await delay(POLL_MS, undefined, { signal });
}

export async function listOverHttp(
  url: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<JsonObject> {
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  const abandoned = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  await transport.start();
  try {
    const listing = requestListing({
      send: (message) =>
        transport.send(message as JSONRPCMessage).catch((error) => Promise.reject(explained(error))),
      listen: (receive) => (transport.onmessage = receive),
      useVersion: (version) => transport.setProtocolVersion(version),
    });
    return await Promise.race([listing, abandoned]);
  } finally {
    // Ending the session is a courtesy, which a server may refuse or ignore.
    await Promise.race([
      transport.terminateSession().catch(() => {}),
      delay(END_SESSION_MS, undefined, { ref: false }),
    ]);
    await transport.close();
  }
}
