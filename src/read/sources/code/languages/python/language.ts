import { once } from '../../../../../model/memo.ts';
import { byShape } from '../../frameworks/by-shape.ts';
import type { Language } from '../types.ts';
import { isJsonSchema, mapChoice } from '../../library/schemas.ts';
import { primitive, type Value } from '../../values.ts';
import { decorators } from './frameworks/decorators.ts';
import { langchain } from './frameworks/langchain.ts';
import { mcp } from './frameworks/mcp.ts';
import { openaiAgents } from './frameworks/openai-agents.ts';
import { pydanticAi } from './frameworks/pydantic-ai.ts';
import { pydantic } from './frameworks/pydantic.ts';
import { LIBRARY } from './library.ts';
import { modelSchema, PYDANTIC } from './models.ts';
import { importsIn, resolve, submodule } from './resolve.ts';
import { MANIFESTS } from './versions.ts';

function schema(value: Value): Value | undefined {
  if (value.kind === 'choice') return mapChoice(value, schema);
  if (value.kind === 'class') return modelSchema(value, PYDANTIC);
  return value.kind === 'dict' && !value.type && (isJsonSchema(value) || value.entries.size === 0)
    ? value
    : undefined;
}

export const python: Language = {
  extensions: ['.py'],
  load: once(async () => (await import('./lower/module.ts')).loadPython()),
  importsIn,
  resolve,
  mayExport: (text, name) => text.includes(name) || text.includes('import *'),
  submodule,
  manifests: MANIFESTS,
  external: (origin) => (origin === 'typing.TYPE_CHECKING' ? primitive(true) : undefined),
  library: LIBRARY,
  schema,
  emptyIsFalse: true,
  frameworks: [pydantic, pydanticAi, openaiAgents, langchain, mcp, decorators, byShape],
};
