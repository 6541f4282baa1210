/** A model on the Hugging Face hub. */
export interface HubModel {
  repository: string;
  revision: string;
  /** For a model that Toolshift knows, the only files that are read, each with its SHA-256. */
  hashes?: ReadonlyMap<string, string>;
}

export const ENGLISH: HubModel = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
  hashes: new Map([
    ['onnx/model_quantized.onnx', 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1'],
    ['tokenizer.json', 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0'],
    ['tokenizer_config.json', '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3'],
  ]),
};

const MULTILINGUAL: HubModel = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  hashes: new Map([
    ['model.safetensors', 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b'],
    ['config.json', '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e'],
    ['tokenizer.json', '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8'],
    ['tokenizer_config.json', '5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b'],
  ]),
};

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;

/** The model that `multilingual`, `OWNER/NAME` or `OWNER/NAME@REVISION` stands for. */
export function hubModel(name: string): HubModel | undefined {
  if (name === 'multilingual') return MULTILINGUAL;
  const [, repository, revision = 'main'] = HUB_NAME.exec(name) ?? [];
  const known = [ENGLISH, MULTILINGUAL].find((model) => model.repository === name);
  return known ?? (repository === undefined ? undefined : { repository, revision });
}
