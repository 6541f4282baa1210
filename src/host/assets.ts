import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';

declare const BUNDLED: true | undefined;

/** Files of dependencies that are loaded at run time. The bundle script copies them to dist/assets. */
export const ASSETS = {
  treeSitter: 'web-tree-sitter/web-tree-sitter.wasm',
  pythonGrammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm',
  goGrammar: '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm',
  onnxLoader: 'onnxruntime-web/dist/ort-wasm-simd-threaded.mjs',
  onnxRuntime: 'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
} as const;

type Asset = keyof typeof ASSETS;

export function assetUrl(asset: Asset): URL {
  // In the bundle this code is in dist/chunks, since every entry shares it.
  const path =
    typeof BUNDLED === 'undefined'
      ? `../../node_modules/${ASSETS[asset]}`
      : `../assets/${basename(ASSETS[asset])}`;
  return new URL(path, import.meta.url);
}

export function readAsset(asset: Asset): Promise<Uint8Array> {
  return readFile(assetUrl(asset));
}
