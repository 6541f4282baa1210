import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ROOT } from './dist.ts';

export function serverCommand(fixture: 'official' | 'scripted', ...args: (string | number)[]) {
  return [
    'node',
    JSON.stringify(join(ROOT, '__tests__/read/sources/server/fixtures', `${fixture}.mjs`)),
    ...args,
  ].join(' ');
}

/** The files of a project whose scripted server lists these pages. JSON is YAML too. */
export function scripted(pages: Record<string, unknown>, server = {}) {
  return {
    'toolshift.yml': { router: 'lexical', server: { command: serverCommand('scripted'), ...server } },
    'pages.txt': pages,
  };
}

export async function listening(handler?: (...args: Parameters<RequestListener>) => unknown) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { port, url: `http://127.0.0.1:${port}/mcp`, close };
}

export async function freeAddress() {
  const { close, ...address } = await listening();
  await close();
  return address;
}

export async function eventually(holds: () => boolean) {
  for (let tries = 0; tries < 600 && !holds(); tries++) await delay(50);
  return holds();
}

export function linesOf(file: string) {
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
}

/** A zombie counts as ended: in a container nothing may reap it. */
export function isRunning(pid: string) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).trim().startsWith('Z');
  } catch (error) {
    if ((error as { status?: number }).status === 1) return false;
    throw error;
  }
}
