import { expect, test } from '@jest/globals';
import { readSource, toolsIn } from '../../../support/source.ts';

const SERVER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
export const server = new McpServer({ name: 'desk' });\n`;
const Z = `import { z } from 'zod';\n`;
const SHAPE = `{ card: z.string().describe('Card number') }`;
const ARGS = `'renew_loan', 'Renew a loan.', ${SHAPE}, async () => ({})`;
const CONFIG = `{ description: 'Renew a loan.', inputSchema: ${SHAPE} }`;
const OFFER = `(name, words, shape, run) { server.tool(name, words, shape, run); }`;

const PROGRAMS: Record<string, Record<string, string>> = {
  'a function in another file': {
    'server.ts': `${SERVER}export function offer${OFFER}`,
    'loans.ts': `${Z}import { offer } from './server.js';\noffer(${ARGS});`,
  },
  'a function with a short name, through a barrel': {
    'core/server.ts': `${SERVER}export function t${OFFER}`,
    'core/index.ts': `export * from './server.js';`,
    'loans.ts': `${Z}import { t } from './core/index.js';\nconst words = 'Renew a loan.';\nt('renew_loan', words, ${SHAPE}, run);`,
  },
  'a function that is imported under another name': {
    'server.ts': `${SERVER}export function offer${OFFER}`,
    'loans.ts': `${Z}import { offer as put } from './server.js';\nexport function loans() { put(${ARGS}); }`,
  },
  'a default export': {
    'server.ts': `${SERVER}export default function ${OFFER}`,
    'loans.ts': `${Z}import put from './server.js';\nexport function loans() { put(${ARGS}); }`,
  },
  'a CommonJS export': {
    'server.js': `const server = make();\nexports.offer = function ${OFFER};`,
    'loans.js': `const { z } = require('zod');\nconst { offer } = require('./server');\noffer(${ARGS});`,
  },
  'a bound method': {
    'server.ts': `${SERVER}export const put = server.registerTool.bind(server);`,
    'loans.ts': `${Z}import { put } from './server.js';\nconst config = ${CONFIG};\nput('renew_loan', config, run);`,
  },
  'a bound function with its first argument': {
    'server.ts': `${SERVER}function on(target, name, words, shape, run) { target.tool(name, words, shape, run); }
      export const put = on.bind(null, server);`,
    'loans.ts': `${Z}import { put } from './server.js';\nput(${ARGS});`,
  },
  'a call through apply': {
    'server.ts': `${Z}${SERVER}server.registerTool.apply(server, ['renew_loan', ${CONFIG}, run]);`,
  },
  'a closure from a factory': {
    'kit.ts': `export const on = (server) => (name, words, shape, run) => server.tool(name, words, shape, run);`,
    'server.ts': `${SERVER}import { on } from './kit.js';\nexport const put = on(server);`,
    'loans.ts': `${Z}import { put } from './server.js';\nput(${ARGS});`,
  },
  'wrappers around wrappers': {
    'server.ts': `${SERVER}export function first${OFFER}`,
    'a.ts': `import { first } from './server.js';\nexport const second = (n, w, s, r) => first(n, w, s, r);`,
    'b.ts': `import { second } from './a.js';\nexport const third = (spec) => second(spec.id, spec.help, spec.takes, spec.go);`,
    'loans.ts': `${Z}import { third } from './b.js';\nthird({ id: 'renew_loan', help: 'Renew a loan.', takes: ${SHAPE}, go() {} });`,
  },
  'a method of an object that is passed in': {
    'desk.ts': `export class Desk { constructor(private server) {}
      expose(spec, run) { this.server.registerTool(spec.id, { description: spec.summary, inputSchema: spec.takes }, run); } }`,
    'loans.ts': `${Z}export default (desk) => { desk.expose({ id: 'renew_loan', summary: 'Renew a loan.', takes: ${SHAPE} }, run); };`,
  },
  'a method whose code is not in the repository': {
    'loans.ts': `${Z}export function loans(context) { context.forMembers('renew_loan', ${CONFIG}, async () => ({})); }`,
  },
  'a subclass of the server': {
    'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      export class Desk extends McpServer { guarded(name, words, shape, run) { return super.tool(name, words, shape, run); } }`,
    'loans.ts': `${Z}import { Desk } from './server.js';\nconst desk = new Desk({});\ndesk.guarded(${ARGS});`,
  },
  'a class for each tool': {
    'action.ts': `export abstract class Action { mount(server) { server.tool(this.id, this.help, this.takes, this.go); } }`,
    'loans.ts': `${Z}import { Action } from './action.js';
      export class Renew extends Action { id = 'renew_loan'; help = 'Renew a loan.'; takes = ${SHAPE}; }`,
  },
  'a mixin': {
    'server.ts': `${Z}${SERVER}const WithLoans = (Base) => class extends Base {
        start() { super.start(); this.put(${ARGS}); } };
      class Core { start() {} put${OFFER} }
      new (WithLoans(Core))().start();`,
  },
  'a registry that files fill when they are loaded': {
    'registry.ts': `export const entries = [];\nexport function enrol(id, help, takes) { entries.push({ id, help, takes }); }`,
    'loans.ts': `${Z}import { enrol } from './registry.js';\nenrol('renew_loan', 'Renew a loan.', ${SHAPE});`,
    'server.ts': `${SERVER}import './loans.js';\nimport { entries } from './registry.js';
      for (const one of entries) server.tool(one.id, one.help, one.takes, run);`,
  },
  'a registry that is passed to each module': {
    'registry.ts': `export class Shelf { #all = new Map();
      put(id, help, takes) { this.#all.set(id, { help, takes }); }
      serve(server) { for (const [id, one] of this.#all) server.tool(id, one.help, one.takes, run); } }`,
    'loans.ts': `${Z}export function loans(shelf) { shelf.put('renew_loan', 'Renew a loan.', ${SHAPE}); }`,
    'main.ts': `import { Shelf } from './registry.js';\nimport { loans } from './loans.js';
      export function main() { const shelf = new Shelf(); loans(shelf); shelf.serve(make()); }`,
  },
  'a builder chain': {
    'builder.ts': `export class Draft { constructor(id) { this.id = id; }
      about(words) { this.words = words; return this; }
      takes(shape) { this.shape = shape; return this; }
      on(server) { server.tool(this.id, this.words, this.shape, run); } }
      export const draft = (id) => new Draft(id);`,
    'loans.ts': `${Z}import { draft } from './builder.js';
      export function loans(desk) { draft('renew_loan').about('Renew a loan.').takes(${SHAPE}).on(desk); }`,
  },
  'a table in a counting loop': {
    'server.ts': `${Z}${SERVER}const rows = [[${ARGS}]];\nfor (let i = 0; i < rows.length; i++) server.tool(...rows[i]);`,
  },
  'a generator': {
    'server.ts': `${Z}${SERVER}function* rows() { yield [${ARGS}]; }\nfor (const row of rows()) server.tool(...row);`,
  },
  'a module for each tool': {
    'loans.ts': `${Z}export const name = 'renew_loan';\nexport const description = 'Renew a loan.';\nexport const schema = ${SHAPE};`,
    'server.ts': `${SERVER}import * as loans from './loans.js';
      [loans].forEach(({ name, description, schema }) => server.tool(name, description, schema, run));`,
  },
  'a name beside a config': {
    'loans.ts': `${Z}export default () => ({ name: 'renew_loan', config: ${CONFIG}, fn() {} });`,
  },
  'a decorator of any name': {
    'loans.ts': `${Z}import { Action } from 'kit';
      export class Loans { @Action({ name: 'renew_loan', description: 'Renew a loan.', inputSchema: ${SHAPE} }) renew() {} }`,
  },
  'a decorator of a class': {
    'loans.ts': `${Z}import { Action } from 'kit';
      @Action({ name: 'renew_loan', description: 'Renew a loan.', inputSchema: ${SHAPE} }) export class Renew {}`,
  },
  'a route named handler': {
    'route.ts': `${Z}export default async function handler(request) { const server = make(); server.tool(${ARGS}); }`,
  },
  'compiled CommonJS': {
    'server.js': `const zod_1 = require('zod'); const kit_1 = require('./kit'); const z = zod_1.z;\n(0, kit_1.offer)(${ARGS});`,
    'kit.js': `exports.offer = offer;\nfunction offer${OFFER}`,
  },
  'a base class that asks its subclasses through methods': {
    'action.ts': `export abstract class Action { mount(s) { s.tool(this.id(), this.help(), this.takes(), run); } }`,
    'loans.ts': `${Z}import { Action } from './action.js';
      export class Renew extends Action { id() { return 'renew_loan'; } help() { return 'Renew a loan.'; } takes() { return ${SHAPE}; } }`,
  },
  'a server that another method sets': {
    'desk.ts': `${Z}export class Desk { server = null;
      start(server) { this.server = server; }
      mount() { if (!this.server) throw new Error(); this.server.tool(${ARGS}); } }`,
  },
  'a module that a loader finds by its folder': {
    'tools/loans.ts': `${Z}export const name = 'renew_loan';\nexport const description = 'Renew a loan.';\nexport const schema = ${SHAPE};`,
  },
  'a module with metadata and a schema': {
    'tools/loans.ts': `${Z}export const schema = ${SHAPE};
      export const metadata = { name: 'renew_loan', description: 'Renew a loan.' };`,
  },
  'an object with a definition and a schema': {
    'tools/loans.ts': `${Z}export default { definition: { name: 'renew_loan', description: 'Renew a loan.' }, schema: ${SHAPE} };`,
  },
  'a computed import and a promise': {
    'parts/loans.ts': `${Z}export const row = [${ARGS}];`,
    'server.ts': `${SERVER}for (const part of ['loans']) import('./parts/' + part + '.js').then(({ row }) => server.tool(...row));`,
  },
  'a decorator that leaves the name to its method': {
    'loans.ts': `${Z}import { Tool } from 'kit';\nexport class Loans { @Tool(${CONFIG}) renew_loan() {} }`,
  },
};

test.each(Object.entries(PROGRAMS))('a tool is read through %s', async (_, files) => {
  expect(await toolsIn(files)).toMatchObject([
    {
      name: 'renew_loan',
      description: 'Renew a loan.',
      inputSchema: { properties: { card: { type: 'string', description: 'Card number' } } },
      unresolved: [],
    },
  ]);
});

test('a wrapper of prompts makes no tool', async () => {
  const files = {
    'server.ts': `${SERVER}export function offer(name, words, shape, run) { server.prompt(name, words, shape, run); }`,
    'loans.ts': `${Z}import { offer } from './server.js';\noffer(${ARGS});`,
  };
  expect(await toolsIn(files)).toEqual([]);
});

test.each([
  ['a dependency', `import { app } from 'kit';`],
  [
    'a function that passes them on',
    `import { McpServer } from '@modelcontextprotocol/server';
     const app = ({ serverOptions }) => new McpServer({ name: 'desk' }, serverOptions);`,
  ],
])("instructions among a wrapper's options are read once, when it is %s", async (_, app) => {
  const { instructions } = await readSource({
    'app.ts': `${app}\nexport const mcp = app({ serverOptions: { instructions: 'Ask for the card first.' } });`,
  });
  expect(instructions.map(({ text }) => text)).toEqual(['Ask for the card first.']);
});
