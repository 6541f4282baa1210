import { createInterface } from 'node:readline';
import type { Child } from '../../../host/types.ts';
import type { Channel } from './rpc.ts';

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // Launchers such as `npm start` print a banner first, and clients pass over it.
    return undefined;
  }
}

export function stdioChannel(child: Child): Channel {
  return {
    send: async (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
    listen: (receive) =>
      createInterface({ input: child.stdout }).on('line', (line) => receive(parseLine(line))),
  };
}
