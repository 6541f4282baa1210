import * as z from 'zod';
import { Graph } from './onnx.ts';

const BertConfig = z.object({
  model_type: z.literal('bert'),
  hidden_act: z.literal('gelu'),
  hidden_size: z.int().positive(),
  num_attention_heads: z.int().positive(),
  num_hidden_layers: z.int().nonnegative(),
  layer_norm_eps: z.number().default(1e-12),
});

const TensorHeader = z.object({
  dtype: z.literal('F32'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** Adds a named tensor of a safetensors file to `graph`: https://huggingface.co/docs/safetensors */
function tensorsOf(file: Buffer, location: string, graph: Graph): (name: string) => string {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(file.toString('utf8', 8, dataStart)));
  return (name) => {
    const { data } = TensorHeader.safeParse(header[name] ?? header[`bert.${name}`]);
    if (!data) throw new Error(`it has no 32-bit tensor \`${name}\``);
    const [start, end] = data.data_offsets;
    return graph.external(data.shape, { location, offset: dataStart + start, length: end - start });
  };
}

/**
 * The ONNX graph of a BERT encoder for one text, over the weights in the safetensors file at `location`.
 * Many sentence embedders are published in no other form.
 */
export function bertGraph(settings: unknown, weights: Buffer, location: string): Buffer {
  const { data: config } = BertConfig.safeParse(settings);
  if (!config) throw new Error('without an ONNX file, `config.json` must describe a BERT model');
  const { hidden_size: width, num_attention_heads: heads } = config;
  const graph = new Graph();
  const tensor = tensorsOf(weights, location, graph);
  const weighted = (name: string): string[] => [tensor(`${name}.weight`), tensor(`${name}.bias`)];
  const reshape = (x: string, shape: number[]): string => graph.node('Reshape', [x, graph.integers(shape)]);
  const dense = (x: string, name: string): string =>
    graph.node('Gemm', [x, ...weighted(name)], { transB: 1 });
  const addAndNormalise = (x: string, y: string, name: string): string =>
    graph.node('LayerNormalization', [graph.node('Add', [x, y]), ...weighted(`${name}.LayerNorm`)], {
      epsilon: { float: config.layer_norm_eps },
    });
  const lookUp = (table: string, input: string): string =>
    graph.node('Gather', [
      tensor(`embeddings.${table}_embeddings.weight`),
      reshape(graph.integerInput(input), [-1]),
    ]);

  const attend = (x: string, name: string): string => {
    const split = (part: string, perm: number[]): string =>
      graph.node('Transpose', [reshape(dense(x, `${name}.self.${part}`), [-1, heads, width / heads])], {
        perm,
      });
    const scores = graph.node('MatMul', [split('query', [1, 0, 2]), split('key', [1, 2, 0])]);
    const scaled = graph.node('Div', [scores, graph.floats([Math.sqrt(width / heads)], [])]);
    const mixed = graph.node('MatMul', [graph.node('Softmax', [scaled]), split('value', [1, 0, 2])]);
    const joined = reshape(graph.node('Transpose', [mixed], { perm: [1, 0, 2] }), [-1, width]);
    return addAndNormalise(x, dense(joined, `${name}.output.dense`), `${name}.output`);
  };

  const typed = graph.node('Add', [lookUp('word', 'input_ids'), lookUp('token_type', 'token_type_ids')]);
  let states = addAndNormalise(typed, lookUp('position', 'position_ids'), 'embeddings');
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    const attended = attend(states, `${name}.attention`);
    const widened = graph.node('Gelu', [dense(attended, `${name}.intermediate.dense`)]);
    states = addAndNormalise(attended, dense(widened, `${name}.output.dense`), `${name}.output`);
  }
  return graph.model(states);
}
