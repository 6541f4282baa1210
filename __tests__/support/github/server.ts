import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { describe } from './openapi.ts';
import { Refusal, ROUTES } from './routes.ts';
import { REPOSITORY, type Site } from './site.ts';

export interface Token {
  login: string;
  /** Such as `pull-requests:write`, which includes `pull-requests:read`. */
  permissions: string[];
}

/** With `after`, the request is carried out and only its reply is lost. */
export type Fault = { after?: boolean } & (
  | { status: number; message?: string; headers?: Record<string, string> }
  | { drop: 'unanswered' | 'midway' }
);

interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

function send(response: ServerResponse, { status, body, headers }: Reply) {
  const raw = Buffer.isBuffer(body) || body === undefined;
  response.writeHead(status, {
    'content-type': raw ? 'application/octet-stream' : 'application/json',
    ...headers,
  });
  response.end(raw ? body : JSON.stringify(body));
}

function page(list: unknown[], url: URL): Reply {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const number = Number(url.searchParams.get('page') ?? 1);
  url.searchParams.set('page', String(number + 1));
  const headers = list.length > number * size ? { link: `<${url.href}>; rel="next"` } : undefined;
  return { status: 200, body: list.slice((number - 1) * size, number * size), headers };
}

/** Git's smart protocol, for a private repository. */
function serveGit(site: Site, request: IncomingMessage, body: Buffer, token: Token | undefined): Reply {
  if (request.headersDistinct.authorization?.length === 2)
    return { status: 400, body: { message: 'Duplicate header' } };
  if (!token?.permissions.includes('contents:read'))
    return { status: 401, headers: { 'www-authenticate': 'Basic' } };
  const advertising = request.method === 'GET';
  const reply = execFileSync(
    'git',
    ['upload-pack', '--stateless-rpc', ...(advertising ? ['--advertise-refs'] : []), '.'],
    {
      cwd: site.origin.path,
      env: { ...process.env, GIT_PROTOCOL: 'version=2' },
      input: request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body,
      stdio: 'pipe',
    },
  );
  const type = `application/x-git-upload-pack-${advertising ? 'advertisement' : 'result'}`;
  return { status: 200, body: reply, headers: { 'content-type': type } };
}

/** A GitHub Enterprise Server on loopback, with its API under /api/v3. */
export async function serve(site: Site) {
  const tokens = new Map<string, Token>();
  const state = {
    /** The operation of each API request, in order. */
    requests: [] as string[],
    /** Requests that GitHub would refuse as malformed. */
    violations: [] as string[],
    /** Sees each API request first. It may act, or give a fault to inject. */
    intercept: (_operation: string, _index: number): Fault | undefined | void | Promise<void> => {},
  };

  function tokenOf({ headers: { authorization = '' } }: IncomingMessage) {
    const [scheme, value = ''] = authorization.split(' ');
    return tokens.get(scheme?.toLowerCase() === 'basic' ? atob(value).replace('x-access-token:', '') : value);
  }

  function route(request: IncomingMessage, url: URL, text: string) {
    const token = tokenOf(request);
    const body = text ? JSON.parse(text) : undefined;
    const query = Object.fromEntries(url.searchParams);
    if (url.pathname === '/api/graphql') {
      return {
        id: 'graphql',
        answer: () => ({ status: 200, body: { data: { viewer: { login: token?.login } } } }),
      };
    }
    const {
      id = url.pathname,
      params = {},
      fault,
    } = describe(request.method!, url.pathname.replace('/api/v3', ''), query, body) ?? {};
    const answer = (): Reply => {
      const [permission, handle] = ROUTES[id] ?? [];
      if (!handle || fault) throw new Refusal(422, fault ?? 'No such operation');
      if (!token) throw new Refusal(401, 'Bad credentials');
      if (params.repo && `${params.owner}/${params.repo}` !== REPOSITORY) throw new Refusal(404, 'Not Found');
      if (
        permission &&
        !token.permissions.some((held) => [held, held.replace('write', 'read')].includes(permission))
      ) {
        throw new Refusal(403, 'Resource not accessible by integration');
      }
      const result = handle({ site, login: token.login, params, query, body });
      if (Array.isArray(result)) return page(result, url);
      return { status: result === undefined ? 204 : request.method === 'POST' ? 201 : 200, body: result };
    };
    return { id, answer };
  }

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, `http://${request.headers.host}`);
    const body = await buffer(request);
    if (!url.pathname.startsWith('/api/'))
      return send(response, serveGit(site, request, body, tokenOf(request)));

    const { id, answer } = route(request, url, body.toString());
    const fault = await state.intercept(id, state.requests.push(id) - 1);
    let reply: Reply = { status: 500 };
    try {
      if (!fault || fault.after) reply = answer();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 422) state.violations.push(`${id}: ${error.message}`);
      reply = { status: error.status, body: { message: error.message } };
    }
    if (!fault) return send(response, reply);
    if ('status' in fault)
      return send(response, { ...fault, body: { message: fault.message ?? 'Injected fault' } });
    if (fault.drop === 'unanswered') return void request.socket.destroy();
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .write('[', () => request.socket.destroy());
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: unknown) => {
      state.violations.push(`The stand-in failed: ${String(error)}`);
      send(response, { status: 500 });
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    issue: (token: Token) => {
      const secret = `ghs_${tokens.size}_standin`;
      tokens.set(secret, token);
      return secret;
    },
    close: () => {
      server.closeAllConnections();
      server.close();
    },
  });
}
