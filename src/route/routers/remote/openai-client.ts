import OpenAI from 'openai';
import { toolsDigest } from '../definition.ts';
import type { ClientSettings, ModelRequest } from './client.ts';

export function openaiClient({ provider, key, baseUrl, timeoutMs, env }: ClientSettings): OpenAI {
  const atOpenai = provider === 'openai' || provider === 'openai-responses';
  const atAzure = provider === 'azure';
  // Azure's portal gives out the address of the resource, without the path of its API.
  const bareEndpoint = atAzure && baseUrl !== undefined && new URL(baseUrl).pathname === '/';
  return new OpenAI({
    apiKey: key ?? 'none',
    baseURL: bareEndpoint ? new URL('openai/v1', baseUrl).href : (baseUrl ?? null),
    adminAPIKey: null,
    organization: (atOpenai && env.OPENAI_ORG_ID) || null,
    project: (atOpenai && env.OPENAI_PROJECT_ID) || null,
    defaultHeaders: atAzure ? { 'api-key': key, authorization: null } : undefined,
    defaultQuery: atAzure && env.OPENAI_API_VERSION ? { 'api-version': env.OPENAI_API_VERSION } : undefined,
    timeout: timeoutMs,
    maxRetries: 0,
    logLevel: 'off',
  });
}

/** Sends requests with one list of tools to the machine that has it cached. */
export function promptCacheKey({ tools }: ModelRequest): string {
  return `toolshift-${toolsDigest(tools).slice(0, 32)}`;
}
