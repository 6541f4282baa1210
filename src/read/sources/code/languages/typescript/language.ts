import { byShape } from '../../frameworks/by-shape.ts';
import { wrappers } from '../../frameworks/wrappers.ts';
import type { Language } from '../types.ts';
import { aiSdk } from './frameworks/ai-sdk.ts';
import { langchain } from './frameworks/langchain.ts';
import { mastra } from './frameworks/mastra.ts';
import { mcp } from './frameworks/mcp.ts';
import { openaiAgents } from './frameworks/openai-agents.ts';
import { LIBRARY } from './library.ts';
import { EXTENSIONS, resolve } from './resolve.ts';
import { schema } from './schema.ts';
import { typebox } from './typebox.ts';
import { zodExport } from './zod.ts';

export const typescript: Language = {
  extensions: EXTENSIONS,
  load: async () => (await import('./lower/module.ts')).lowerModule,
  importsIn: (text) =>
    Array.from(
      text.matchAll(/(?:from |import[ (]|require\()['"]([^'"\n]+)/g),
      ([, specifier = '']) => specifier,
    ),
  resolve,
  mayExport: (text, name) =>
    name === 'default' || text.includes(name) || /export \*|module\.exports|export =/.test(text),
  external: (origin, { at }) =>
    /^(@sinclair\/)?typebox(\.Type)?$/.test(origin) ? typebox : zodExport(origin, at),
  library: LIBRARY,
  schema,
  emptyIsFalse: false,
  frameworks: [mcp, openaiAgents, mastra, langchain, aiSdk, wrappers, byShape],
};
