import { isObject, type Json, type JsonObject } from '../../../model/json.ts';
import { LIMITS } from '../../../model/limits.ts';
import { grouped } from '../../../model/text/phrases.ts';
import { openRpc, type Channel, type Rpc } from './rpc.ts';

const LEGACY_PROTOCOL = '2025-11-25';
const MODERN_PROTOCOL = '2026-07-28';
const CLIENT = { name: 'toolshift', version: '1' };

interface Handshake {
  instructions: Json | undefined;
  /** What every later request must carry. */
  params: JsonObject;
}

async function initialize(rpc: Rpc, channel: Channel): Promise<Handshake> {
  const { protocolVersion, instructions } = await rpc.request('initialize', {
    protocolVersion: LEGACY_PROTOCOL,
    capabilities: {},
    clientInfo: CLIENT,
  });
  channel.useVersion?.(typeof protocolVersion === 'string' ? protocolVersion : LEGACY_PROTOCOL);
  await rpc.notify('notifications/initialized');
  return { instructions, params: {} };
}

async function discover(rpc: Rpc, channel: Channel): Promise<Handshake> {
  channel.useVersion?.(MODERN_PROTOCOL);
  const params = {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': MODERN_PROTOCOL,
      'io.modelcontextprotocol/clientCapabilities': {},
      'io.modelcontextprotocol/clientInfo': CLIENT,
    },
  };
  return { instructions: (await rpc.request('server/discover', params)).instructions, params };
}

// The older handshake goes first. A modern server must refuse it with an error, whereas an older server
// may meet `server/discover` with silence or by exiting.
async function handshake(rpc: Rpc, channel: Channel): Promise<Handshake> {
  try {
    return await initialize(rpc, channel);
  } catch (refusal) {
    return discover(rpc, channel).catch(() => Promise.reject(refusal));
  }
}

/** A file may leave a schema out. A server may not, since clients then refuse its whole list: keep that visible. */
function withSchema(tool: Json): Json {
  return isObject(tool) ? { ...tool, inputSchema: tool.inputSchema ?? {} } : tool;
}

/** A server's instructions and every page of its tools, valid or not. */
export async function requestListing(channel: Channel): Promise<JsonObject> {
  const rpc = openRpc(channel);
  const { instructions, params } = await handshake(rpc, channel);
  const cursors = new Set<Json>();
  let tools: Json[] = [];
  let cursor: Json = null;
  // An empty string is a cursor like any other.
  do {
    cursors.add(cursor);
    const page = await rpc.request('tools/list', cursor === null ? params : { ...params, cursor });
    if (!Array.isArray(page.tools)) throw new Error('its answer to `tools/list` has no `tools` list');
    tools = tools.concat(page.tools.map(withSchema));
    cursor = page.nextCursor ?? null;
    if (cursor !== null && cursors.has(cursor)) throw new Error('its pages of tools go round in a circle');
    if (Math.max(tools.length, cursors.size) > LIMITS.tools) {
      throw new Error(`it has more than ${grouped(LIMITS.tools)} tools or pages`);
    }
  } while (cursor !== null);
  return typeof instructions === 'string' ? { tools, instructions } : { tools };
}
