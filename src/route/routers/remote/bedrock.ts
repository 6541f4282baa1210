import {
  BedrockRuntimeClient,
  ConverseCommand,
  CountTokensCommand,
  type BedrockRuntimeClientConfig,
  type ConverseRequest,
  type ConverseResponse,
  type Message,
  type Tool,
} from '@aws-sdk/client-bedrock-runtime';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import {
  BadReply,
  MAX_OUTPUT_TOKENS,
  readArguments,
  type ClientSettings,
  type ModelRequest,
  type ModelClient,
  type ModelReply,
} from './client.ts';

/** A model without a prompt cache for tools refuses a request that marks one. */
const CACHES_TOOLS = /anthropic\.claude-(?:3-7|[a-z]+-\d)/;

export function connect(settings: ClientSettings): ModelClient {
  const { model: modelId, baseUrl, timeoutMs, spec, env } = settings;
  const client = new BedrockRuntimeClient({
    ...authenticationOf(settings),
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1',
    endpoint: baseUrl,
    ignoreConfiguredEndpointUrls: true,
    defaultsMode: 'standard',
    maxAttempts: 1,
    // The default speaks only HTTP/2, which most gateways do not.
    requestHandler: new NodeHttpHandler(),
  });
  const withTimeout = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(timeoutMs) });
  return {
    async send(request) {
      const inferenceConfig = {
        maxTokens: spec.maxOutputTokens ?? MAX_OUTPUT_TOKENS,
        temperature: spec.temperature,
      };
      const input = { modelId, ...promptOf(request, CACHES_TOOLS.test(modelId)), inferenceConfig };
      return replyOf(await client.send(new ConverseCommand(input), withTimeout()));
    },
    async count(request) {
      const command = new CountTokensCommand({ modelId, input: { converse: promptOf(request, false) } });
      return (await client.send(command, withTimeout())).inputTokens;
    },
  };
}

function authenticationOf({ key, env }: ClientSettings): BedrockRuntimeClientConfig {
  if (key) return { token: { token: key }, authSchemePreference: ['httpBearerAuth'] };
  const credentials = {
    accessKeyId: env.AWS_ACCESS_KEY_ID ?? '',
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY ?? '',
    sessionToken: env.AWS_SESSION_TOKEN,
  };
  return { credentials, authSchemePreference: ['sigv4'] };
}

function promptOf(
  { system, messages, tools, steps }: ModelRequest,
  cached: boolean,
): Pick<ConverseRequest, 'system' | 'messages' | 'toolConfig'> {
  const marks = cached ? [{ cachePoint: { type: 'default' as const } }] : [];
  const definitions = tools.map(({ name, description, inputSchema, strict }): Tool => ({
    toolSpec: { name, description: description || undefined, inputSchema: { json: inputSchema }, strict },
  }));
  const lookups = steps.flatMap(({ reply, results }): Message[] => [
    reply.turn as Message,
    {
      role: 'user',
      content: reply.calls.map(({ id }, index) => ({
        toolResult: { toolUseId: id, content: [{ text: results[index] ?? '' }] },
      })),
    },
  ]);
  return {
    ...(tools.length > 0 && { toolConfig: { tools: [...definitions, ...marks] } }),
    ...(system && { system: [{ text: system }, ...marks] }),
    messages: [...messages.map(({ role, content }) => ({ role, content: [{ text: content }] })), ...lookups],
  };
}

function replyOf({ output, stopReason: stop, usage }: ConverseResponse): ModelReply {
  if (!stop) throw new BadReply('The reply holds no answer.');
  const blocks = output?.message?.content ?? [];
  const [cacheRead, cacheWrite] = [usage?.cacheReadInputTokens ?? 0, usage?.cacheWriteInputTokens ?? 0];
  const truncated = stop === 'max_tokens' || stop === 'model_context_window_exceeded';
  return {
    calls: blocks.flatMap(({ toolUse: call }) =>
      call?.name ? { id: call.toolUseId, name: call.name, args: readArguments(call.input) } : [],
    ),
    text: blocks.map(({ text = '' }) => text).join(''),
    stop: truncated ? 'truncated' : stop.startsWith('malformed') ? 'malformed' : 'done',
    usage: usage && {
      input: (usage.inputTokens ?? 0) + cacheRead + cacheWrite,
      cacheRead,
      cacheWrite,
      output: usage.outputTokens ?? 0,
    },
    turn: output?.message,
  };
}
