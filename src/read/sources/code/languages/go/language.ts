import { once } from '../../../../../model/memo.ts';
import { byShape } from '../../frameworks/by-shape.ts';
import { wrappers } from '../../frameworks/wrappers.ts';
import { amendments } from '../../serving/amendments.ts';
import { text } from '../../values.ts';
import { lineString, SLASH_COMMENT, stringOrComment } from '../tokens.ts';
import type { Language } from '../types.ts';
import { mcpGo } from './frameworks/mcp-go.ts';
import { officialSdk } from './frameworks/official-sdk.ts';
import { typeArgument } from './generics.ts';
import { conventionalFunction, LIBRARY } from './library.ts';
import { links } from './links.ts';
import { specifiersIn, mayExport, resolve } from './resolve.ts';
import { schema } from './schema.ts';

const GRAMMAR = '@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm';
/** Constants such as `jsonschema.String`, whose value is the type's name in JSON Schema. */
const SCHEMA_TYPE_CONSTANT = /\/jsonschema\.(Object|String|Number|Integer|Boolean|Array)$/;

export const go: Language = {
  extensions: ['.go'],
  packageManifests: ['go.mod'],
  supportFile: /_test\.go$/,
  versionFiles: ['go.mod'],
  grammar: GRAMMAR,
  loadParser: once(async () => (await import('./lower/module.ts')).loadGo(GRAMMAR)),
  stringOrComment: stringOrComment([lineString('"'), lineString("'"), '`[^`]*`?'], SLASH_COMMENT),
  imports: { specifiersIn, resolve, configFile: /\.(mod|work)$/, mayExport },
  links,
  semantics: { startFunction: 'init' },
  external: (origin) => {
    const type = SCHEMA_TYPE_CONSTANT.exec(origin)?.[1];
    return type ? text(type.toLowerCase()) : undefined;
  },
  library: LIBRARY,
  conventionalFunction,
  typeArgument,
  schema,
  frameworks: [amendments, mcpGo, officialSdk, wrappers, byShape],
};
