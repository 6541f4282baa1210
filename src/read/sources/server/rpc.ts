import { isObject, type JsonObject } from '../../../model/json.ts';

/** Carries JSON-RPC messages to a server and back. */
export interface Channel {
  send(message: JsonObject): Promise<void>;
  listen(receive: (message: unknown) => void): void;
  /** HTTP repeats the agreed protocol version in a header. */
  useVersion?(version: string): void;
}

/** There is no `tools/call` here, and must never be. */
type RpcMethod = 'initialize' | 'server/discover' | 'tools/list';

export interface Rpc {
  request(method: RpcMethod, params: JsonObject): Promise<JsonObject>;
  notify(method: 'notifications/initialized'): Promise<void>;
}

const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };

// The SDK's client is no use here: it refuses a whole list for one bad schema, which is what we must see.
export function openRpc(channel: Channel): Rpc {
  const waiting = new Map<unknown, (reply: JsonObject) => void>();
  channel.listen((message) => {
    if (!isObject(message) || message.id === undefined) return;
    if (message.method === undefined) return waiting.get(message.id)?.(message);
    // A server may wait for the answer to a request of its own before it gives ours.
    const answer: JsonObject = message.method === 'ping' ? { result: {} } : { error: METHOD_NOT_FOUND };
    channel.send({ jsonrpc: '2.0', id: message.id, ...answer }).catch(() => {});
  });

  return {
    notify: (method) => channel.send({ jsonrpc: '2.0', method }),
    request: async (method, params) => {
      const id = waiting.size + 1;
      const replied = new Promise<JsonObject>((resolve) => waiting.set(id, resolve));
      await channel.send({ jsonrpc: '2.0', id, method, params });
      const { result, error } = await replied;
      if (isObject(result)) return result;
      const answer = isObject(error) ? `the error ${JSON.stringify(error.message ?? error)}` : 'no result';
      throw new Error(`it answered \`${method}\` with ${answer}`);
    },
  };
}
