import { once } from '../../../../../model/memo.ts';
import { byShape } from '../../frameworks/by-shape.ts';
import { wrappers } from '../../frameworks/wrappers.ts';
import type { Language } from '../types.ts';
import { text } from '../../values.ts';
import { mcpGo } from './frameworks/mcp-go.ts';
import { officialSdk } from './frameworks/official-sdk.ts';
import { LIBRARY } from './library.ts';
import { importsIn, mayExport, resolve } from './resolve.ts';
import { schema } from './schema.ts';

export const go: Language = {
  extensions: ['.go'],
  load: once(async () => (await import('./lower/module.ts')).loadGo()),
  importsIn,
  resolve,
  mayExport,
  external: (origin) => {
    const type = /\/jsonschema\.(Object|String|Number|Integer|Boolean|Array)$/.exec(origin)?.[1];
    return type ? text(type.toLowerCase()) : undefined;
  },
  library: LIBRARY,
  schema,
  emptyIsFalse: false,
  frameworks: [mcpGo, officialSdk, wrappers, byShape],
};
