import { isObject, type Json, type JsonObject } from '../../toolset/json.ts';
import { inlined } from './references.ts';
import type { Definition } from './types.ts';

// OpenAI shows tools to its models as TypeScript declarations. This is that text, as the bills imply it.

function comment(text: Json | undefined): string {
  const lines = typeof text === 'string' ? text.split('\n').map((line) => line.trim()) : [];
  return lines.map((line) => (line ? `// ${line}\n` : '')).join('');
}

function heading(schema: JsonObject): string {
  const [title, description] = [comment(schema.title), comment(schema.description)];
  return title + (title && description ? '//\n' : '') + description;
}

function objectType(schema: JsonObject): string {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const members = Object.entries(isObject(schema.properties) ? schema.properties : {}).map(
    ([name, value]) => {
      const property = isObject(value) ? value : {};
      return {
        above: heading(property),
        text: `${name}${required.has(name) ? '' : '?'}: ${typeOf(property)}`,
        after: 'default' in property ? ` // default: ${JSON.stringify(property.default)}` : '',
      };
    },
  );
  if (members.length === 0) return 'object';
  return members.some(({ above, text, after }) => above || after || text.includes('\n'))
    ? `{\n${members.map(({ above, text, after }) => `${above}${text},${after}\n`).join('')}}`
    : `{ ${members.map(({ text }) => text).join(', ')} }`;
}

function typeOf(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  const literals = 'const' in schema ? [schema.const] : schema.enum;
  if (Array.isArray(literals)) return literals.map((value) => JSON.stringify(value)).join(' | ');
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(branches)) return branches.map(typeOf).join(' | ');
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeOf({ ...schema, type })).join(' | ');
  if (schema.type === 'array') {
    const item = typeOf(schema.items);
    return /[{|]/.test(item) ? `Array<${item}>` : `${item}[]`;
  }
  if (schema.type === 'object' || 'properties' in schema) return objectType(schema);
  return schema.type === 'integer' ? 'number' : typeof schema.type === 'string' ? schema.type : 'any';
}

export function declaration(tool: Definition): string {
  const schema = inlined(tool.inputSchema);
  const type = objectType(schema);
  const parameters = type === 'object' ? '' : `_: ${heading(schema)}${type}`;
  return `${comment(tool.description)}type ${tool.name} = (${parameters}) => any`;
}
