import { jsonIn, resultIn } from '../../analyze/rules/responses/result.ts';
import { countText } from '../../analyze/tokens/counter.ts';
import { filesMatching } from '../../host/revision/globs.ts';
import { distinctFiles } from '../../host/revision/links.ts';
import type { Revision } from '../../host/revision/types.ts';
import { mapInTurn } from '../../model/collections.ts';
import { InputError } from '../../model/errors.ts';
import type { LoggedRequest, RecordedResponse } from '../../model/evidence.ts';
import { isObject, type Json } from '../../model/json.ts';
import { attempt, remarkedList, remarked, type Remarked } from '../../model/remarks.ts';
import { didYouMean } from '../../model/text/suggest.ts';
import type { Toolset } from '../../model/tool.ts';
import { parseDocument } from '../documents/parse.ts';

/** Reads each file that the globs of one config key match. A fault in one is a gap, and the rest are still read. */
async function readEach<Item>(
  { toolset, revision }: { toolset: Toolset; revision: Revision },
  key: string,
  globs: readonly string[],
  read: (file: string, text: string) => Item[] | Promise<Item[]>,
): Promise<Remarked<Item[]>> {
  const files = distinctFiles(revision, filesMatching(revision, globs));
  if (files.length === 0 && globs.length > 0) {
    const message = `\`${key}\` matches no file. Check the path, and that git does not ignore it.`;
    return remarked([], { gaps: [{ stage: 'source', toolset: toolset.name, message }] });
  }
  return remarkedList(
    await mapInTurn(files, (file) =>
      attempt('source', toolset.name, async () => remarked(await read(file, await revision.read(file)))),
    ),
  );
}

export async function readResponses(
  toolset: Toolset,
  responses: Record<string, string[]>,
  revision: Revision,
): Promise<Remarked<RecordedResponse[]>> {
  const names = toolset.tools.map(({ name }) => name);
  const notices = Object.keys(responses)
    .filter((tool) => !names.includes(tool))
    .map((tool) => ({
      message: `\`responses\` names \`${tool}\`, which is not a tool. ${didYouMean(tool, names, 'Correct or remove the entry.')}`,
    }));
  const read = await mapInTurn(Object.entries(responses), ([tool, globs]) =>
    readEach({ toolset, revision }, `responses.${tool}`, globs, async (file, text) => [
      { tool, file, text, tokens: await countText(resultIn(text).shown) },
    ]),
  );
  return { ...remarkedList(read), notices };
}

/** A plain record, an MCP `tools/call`, a provider's tool call, or a routing case with `args`. */
function requestIn(record: Json): LoggedRequest[] {
  if (!isObject(record)) return [];
  const call = [record.params, record.function].find(isObject) ?? record;
  const tool = call.tool ?? call.name ?? call.expect;
  const written = call.args ?? call.arguments ?? call.input ?? {};
  const args = typeof written === 'string' ? jsonIn(written) : written;
  return typeof tool === 'string' && isObject(args) ? [{ tool, args }] : [];
}

export function readRequests(
  toolset: Toolset,
  globs: readonly string[],
  revision: Revision,
): Promise<Remarked<LoggedRequest[]>> {
  return readEach({ toolset, revision }, 'requests', globs, (file, text) => {
    const { value, fault } = parseDocument(file, text, /\.(json|ya?ml)$/i.test(file) ? undefined : 'jsonl');
    if (fault) throw fault;
    const requests = (Array.isArray(value) ? value : [value]).flatMap(requestIn);
    if (requests.length > 0) return requests;
    throw new InputError(
      'The log holds no tool call.',
      'Write one a line: `{"tool": "search", "args": {...}}`.',
      { file },
    );
  });
}
