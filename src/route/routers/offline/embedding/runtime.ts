import { Tokenizer } from '@huggingface/tokenizers';
import { setFlagsFromString } from 'node:v8';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { ASSETS, assetUrl, readAsset } from '../../../../host/assets.ts';
import type { JsonObject } from '../../../../model/json.ts';
import { bertGraph } from './bert.ts';
import type { ModelFiles } from './files.ts';

/** Time grows with length, and the start of a text says most of what it is about. */
const MAX_TOKENS = 160;
const MAX_CHARACTERS = 2_000;

function settingsIn({ contents }: ModelFiles, path: string): JsonObject {
  return JSON.parse(contents.get(path)?.toString() ?? '{}');
}

async function sessionOf(files: ModelFiles): Promise<InferenceSession> {
  // By default V8 optimises the code that reads the model, which runs once. That costs a third of a short run.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  env.logLevel = 'fatal';
  env.wasm.numThreads = 1;
  env.wasm.wasmPaths = { mjs: assetUrl(ASSETS.onnxLoader).href };
  env.wasm.wasmBinary = await readAsset(ASSETS.onnxRuntime);
  const { weights: path, contents } = files;
  const data = contents.get(path)!;
  const quiet = { logSeverityLevel: 4 } as const;
  if (path.endsWith('.onnx')) return InferenceSession.create(data, quiet);
  const graph = bertGraph(settingsIn(files, 'config.json'), data, path);
  return InferenceSession.create(graph, { ...quiet, externalData: [{ path, data }] });
}

/** Texts are run one at a time: in a batch, a quantised model's result depends on the other texts. */
export async function loadModel(files: ModelFiles): Promise<(text: string) => Promise<Float32Array>> {
  const tokenizer = new Tokenizer(
    settingsIn(files, 'tokenizer.json'),
    settingsIn(files, 'tokenizer_config.json'),
  );
  const firstTokenOnly = settingsIn(files, '1_Pooling/config.json').pooling_mode_cls_token === true;
  const session = await sessionOf(files);
  return async (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS));
    // The last token marks the end, so the cut is made before it.
    ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      position_ids: [...ids.keys()],
    };
    const feeds = session.inputNames.map((name) => {
      const values = BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt);
      return [name, new Tensor('int64', values, [1, ids.length])] as const;
    });
    const output = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0]!]!;
    const [states, width] = [output.data as Float32Array, output.dims.at(-1)!];
    const sum = new Float32Array(width);
    for (let at = 0; at < (firstTokenOnly ? width : states.length); at++) sum[at % width]! += states[at]!;
    return sum;
  };
}
