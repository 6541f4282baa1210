import type { Env } from '../../../../host/types.ts';
import { InputError, messageOf } from '../../../../model/errors.ts';
import type { HubModel } from './catalog.ts';

const DEFAULT_ENDPOINT = 'https://huggingface.co';
const STALL_SECONDS = 10;

export const NO_HUB_REMEDY =
  'Allow access to the hub, or set `embedding-model` to a folder that holds the model.';

/** The variables mean what they mean to Hugging Face's own clients. */
export function isOffline(env: Env): boolean {
  return /^(?:1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? '');
}

/**
 * One file of a model. Undefined: the hub has no such file.
 *
 * `@huggingface/hub` is not used: it fails on a mirror that sends no `ETag`, `Content-Range` or `X-Error-Code`, and
 * refuses a token that does not start with `hf_`.
 */
export async function download(model: HubModel, path: string, env: Env): Promise<Buffer | undefined> {
  const hub = (env.HF_ENDPOINT || DEFAULT_ENDPOINT).replace(/\/+$/, '');
  const seconds = Number(env.HF_HUB_DOWNLOAD_TIMEOUT) || STALL_SECONDS;
  const stalled = new AbortController();
  // A slow download may take as long as it needs. Only silence ends it.
  const timer = setTimeout(() => stalled.abort(new Error(`no answer for ${seconds} s`)), seconds * 1000);
  try {
    const response = await fetch(`${hub}/${model.repository}/resolve/${model.revision}/${path}`, {
      // The models that Toolshift knows are public, so they get no token.
      headers: env.HF_TOKEN && !model.hashes ? { authorization: `Bearer ${env.HF_TOKEN}` } : {},
      signal: stalled.signal,
    });
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      timer.refresh();
    }
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`the hub answered ${response.status}`);
    return Buffer.concat(chunks);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    const reason = messageOf((error as Error).cause ?? error) || messageOf(error);
    throw new InputError(
      `The model \`${model.repository}\` could not be downloaded (${reason}).`,
      NO_HUB_REMEDY,
    );
  } finally {
    clearTimeout(timer);
  }
}
