import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { once } from '../model/memo.ts';

declare const BUNDLED: true | undefined;

/**
 * Files of dependencies that are loaded at run time, as paths in node_modules. The bundle script copies them,
 * and each language's grammar, to dist/assets.
 */
export const ASSETS = {
  treeSitter: 'web-tree-sitter/web-tree-sitter.wasm',
  onnxLoader: 'onnxruntime-web/dist/ort-wasm-simd-threaded.mjs',
  onnxRuntime: 'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
} as const;

export function assetUrl(asset: string): URL {
  // In the bundle this code is in dist/chunks, since every entry shares it.
  const path =
    typeof BUNDLED === 'undefined' ? `../../node_modules/${asset}` : `../assets/${basename(asset)}`;
  return new URL(path, import.meta.url);
}

export function readAsset(asset: string): Promise<Uint8Array> {
  return readFile(assetUrl(asset));
}

/** Differs between builds, and between versions of Node. Unbundled source has a new one each run. */
export const buildId: () => Promise<string> = once(async () => {
  if (typeof BUNDLED === 'undefined') return randomUUID();
  const manifest = await readFile(new URL('../package.json', import.meta.url), 'utf8');
  return `${(JSON.parse(manifest) as { build: string }).build} ${process.version}`;
});
