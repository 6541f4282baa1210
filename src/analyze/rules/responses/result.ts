import { isObject, type Json } from '../../../model/json.ts';

/** A recorded tool result, out of the envelope that MCP or a provider puts it in. */
export interface RecordedResult {
  /** What the model is shown. */
  shown: string;
  /** The envelope marks it as an error. */
  failed: boolean;
}

/** Undefined for text that is not JSON. */
export function jsonIn(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export function resultIn(text: string): RecordedResult {
  const file = jsonIn(text);
  const envelope = isObject(file) && file.jsonrpc && file.result ? file.result : file;
  if (!isObject(envelope)) return { shown: text, failed: false };
  const { content } = envelope;
  const failed = envelope.isError === true || envelope.is_error === true;
  if (typeof content === 'string' && (envelope.type === 'tool_result' || envelope.role === 'tool')) {
    return { shown: content, failed };
  }
  const blocks = Array.isArray(content)
    ? content.filter(isObject).filter(({ type }) => typeof type === 'string')
    : [];
  if (blocks.length === 0) return { shown: text, failed };
  // Images and audio are not billed as the text of their base64.
  const texts = blocks.map((block) => (isObject(block.resource) ? block.resource.text : block.text));
  return { shown: texts.filter((part) => typeof part === 'string').join('\n'), failed };
}
