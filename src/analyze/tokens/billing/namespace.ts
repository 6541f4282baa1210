import { isObject, type Json, type JsonObject } from '../../../model/json.ts';
import { inlined } from './references.ts';
import type { BilledTool } from './types.ts';

// OpenAI shows tools to its models as TypeScript declarations. This is that text, as the bills imply it.

/** `early` is the models of mid-2023, which see only names, types and the outermost descriptions. */
export type DeclarationStyle = 'early' | 'current';

/** These follow a member as a comment. */
const COMMENTED_KEYWORDS = [
  'default',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'pattern',
  'format',
];
const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const NUMBER_FORMAT = /^(double|float|int\d+)$/;

function comment(text: Json | undefined): string {
  const lines = typeof text === 'string' ? text.split('\n').map((line) => line.trim()) : [];
  return lines.map((line) => (line ? `// ${line}\n` : '')).join('');
}

function heading(schema: JsonObject): string {
  const [title, description] = [comment(schema.title), comment(schema.description)];
  return title + (title && description ? '//\n' : '') + description;
}

function notes(schema: JsonObject): string {
  const free = typeof schema.format === 'string' && NUMBER_FORMAT.test(schema.format);
  const noted = COMMENTED_KEYWORDS.filter((key) => key in schema && !(key === 'format' && free));
  return noted.length > 0
    ? ` // ${noted.map((key) => `${key}: ${JSON.stringify(schema[key])}`).join(', ')}`
    : '';
}

function objectType(schema: JsonObject, style: DeclarationStyle, depth: number): string {
  const required = new Set(Array.isArray(schema.required) ? schema.required : []);
  const properties = Object.entries(isObject(schema.properties) ? schema.properties : {});
  if (properties.length === 0) return 'object';
  const lines = properties.map(([name, value]) => {
    const property = isObject(value) ? value : {};
    const member = `${name}${required.has(name) ? '' : '?'}: ${typeOf(property, style, depth + 1)},`;
    if (style === 'current') return heading(property) + member + notes(property);
    return depth === 0 ? comment(property.description) + member : `  ${member}`;
  });
  const plain = style === 'current' && !lines.some((line) => line.includes('//'));
  return plain ? `{ ${lines.join(' ').slice(0, -1)} }` : `{\n${lines.join('\n')}\n}`;
}

function typeOf(schema: JsonObject, style: DeclarationStyle, depth: number): string {
  const inner = (part: Json | undefined): string =>
    isObject(part) ? (style === 'current' ? heading(part) : '') + typeOf(part, style, depth) : 'any';

  const literals = 'const' in schema ? [schema.const] : schema.enum;
  if (Array.isArray(literals)) return literals.map((value) => JSON.stringify(value)).join(' | ');
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(branches)) return branches.map(inner).join(' | ');
  // Each type of a list becomes a branch with its own copy of the description, which is billed again.
  const types = schema.type;
  if (Array.isArray(types))
    return TYPES.filter((type) => types.includes(type))
      .map((type) => inner({ ...schema, type }))
      .join(' | ');
  if (schema.type === 'array') {
    const item = inner(schema.items);
    return style === 'current' && /[{|]/.test(item) ? `Array<${item}>` : `${item}[]`;
  }
  if (schema.type === 'object' || (!schema.type && schema.properties))
    return objectType(schema, style, depth);
  return schema.type === 'integer' ? 'number' : typeof schema.type === 'string' ? schema.type : 'any';
}

export function declaration(tool: BilledTool, style: DeclarationStyle): string {
  const schema = inlined(tool.inputSchema);
  const type = objectType(schema, style, 0);
  const parameters = type === 'object' ? '' : `_: ${style === 'current' ? heading(schema) : ''}${type}`;
  return `${comment(tool.description)}type ${tool.name} = (${parameters}) => any`;
}
