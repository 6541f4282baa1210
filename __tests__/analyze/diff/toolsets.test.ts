import { describe, expect, test } from '@jest/globals';
import { diffToolsets } from '../../../src/analyze/diff/toolsets.ts';
import type { Tool } from '../../../src/model/tool.ts';
import { toolshiftJson } from '../../support/cli.ts';
import { folder } from '../../support/repository.ts';
import { definition, tool } from '../../support/tools.ts';

const diff = (base: Tool[], head: Tool[], renames = {}) =>
  diffToolsets({ name: 'a', tools: base }, { name: 'a', tools: head }, renames);
const outline = (...args: Parameters<typeof diff>) =>
  diff(...args).changes.map(({ kind, tool: name, from, into }) =>
    [kind, from, name, into].filter(Boolean).join(' '),
  );
const summaries = (base: Tool, head: Tool) =>
  diff([base], [head]).changes.flatMap(({ details }) => details.map(({ summary }) => summary));

const id = { order_id: 'The id of the order.' };
const getOrder = tool('get_order', 'Get one order with its items and delivery state.', id);
const getNotes = tool('get_order_notes', 'Get the notes that staff left on one order.', id);

describe('renames', () => {
  test('a new name with all else equal is one breaking change', async () => {
    const items = (name: string) => [
      definition(name, 'List the work items assigned to the user.', { project: 'The project.' }),
    ];
    const cwd = folder({ 'base.json': items('my_items'), 'head.json': items('items_query') });
    const { toolsets } = await toolshiftJson(cwd, ['compare', 'base.json', 'head.json']);
    expect(toolsets[0].changes).toEqual([
      {
        tool: 'items_query',
        kind: 'renamed',
        from: 'my_items',
        description: false,
        schema: false,
        breaking: true,
        details: [
          {
            kind: 'name-changed',
            path: ['name'],
            base: 'my_items',
            head: 'items_query',
            breaking: true,
            summary: 'renamed from `my_items`',
          },
        ],
      },
    ]);
  });

  test('look-alikes that all gain a prefix each find their own', () => {
    const before = ['title', 'body', 'state'].map((part) =>
      tool(`update_${part}`, `Update the ${part} of an existing ticket.`, id),
    );
    expect(
      outline(
        before,
        before.map((old) => ({ ...old, name: `desk_${old.name}` })),
      ),
    ).toEqual(before.map(({ name }) => `renamed ${name} desk_${name}`));
  });

  test('a rename survives a description that was added to', () => {
    const head = {
      ...getOrder,
      name: 'read_order',
      description: `${getOrder.description} Amounts are in cents. For invoices, ask billing.`,
    };
    expect(outline([getOrder], [head])).toEqual(['renamed get_order read_order']);
  });

  test.each([
    [
      'another job on the same thing',
      tool('delete_order', 'Delete one order with its items and delivery state.', id),
    ],
    [
      'the same job on another thing',
      tool('get_invoice', 'Get one invoice with its taxes.', { invoice_id: 'The id of the invoice.' }),
    ],
  ])('not a rename: %s', (_, added) => {
    expect(outline([getOrder], [added])).toEqual([`added ${added.name}`, 'removed get_order']);
  });

  test('two equally good successors are no rename', () => {
    const copies = ['order_x', 'order_y'].map((name) => ({ ...getOrder, name }));
    expect(outline([getOrder], copies)).toEqual(['added order_x', 'added order_y', 'removed get_order']);
  });

  const merged = tool(
    'order_read',
    getOrder.description,
    {},
    {
      inputSchema: {
        type: 'object',
        properties: { order_id: { type: 'string' }, method: { enum: ['get', 'notes'] } },
        required: ['method'],
      },
    },
  );

  test('a tool that takes over from several is no rename of one of them', () => {
    expect(outline([getOrder, getNotes], [merged])).toEqual([
      'added order_read',
      'removed get_order',
      'removed get_order_notes',
    ]);
  });

  test('`renames:` gives a consolidation, into a new tool or an old one', () => {
    const renames = { get_order: 'order_read', get_order_notes: 'order_read' };
    expect(outline([getOrder, getNotes], [merged], renames)).toEqual([
      'added order_read',
      'removed get_order order_read',
      'removed get_order_notes order_read',
    ]);
    expect(diff([getOrder, getNotes], [merged], renames).renamed).toEqual(new Map(Object.entries(renames)));
    expect(outline([getOrder, getNotes], [getOrder], { get_order_notes: 'get_order' })).toEqual([
      'removed get_order_notes get_order',
    ]);
  });

  test('`renames:` beats detection both ways, and an entry from long ago is ignored', () => {
    const same = { ...getOrder, name: 'read_order' };
    expect(outline([getOrder], [same], { get_order: null })).toEqual([
      'added read_order',
      'removed get_order',
    ]);
    expect(outline([getOrder], [same, tool('zap', 'Unlike.')], { get_order: 'zap' })).toEqual([
      'added read_order',
      'renamed get_order zap',
    ]);
    expect(outline([getOrder], [same], { fetch_order: 'read_order' })).toEqual([
      'renamed get_order read_order',
    ]);
  });
});

test.each([
  [{}, { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true }, []],
  [{ readOnlyHint: true }, { readOnlyHint: true, destructiveHint: false, idempotentHint: true }, []],
  [{ destructiveHint: false }, {}, ['now destructive']],
  [{ readOnlyHint: true }, {}, ['no longer read-only, and counts as destructive']],
  [{ title: 'Order' }, { title: 'An order' }, ['title now `An order`, was `Order`']],
  [{}, { audience: 'staff' }, ['annotation `audience` changed']],
])('annotations %j to %j', (base, head, expected) => {
  expect(summaries({ ...getOrder, annotations: base }, { ...getOrder, annotations: head })).toEqual(expected);
});

test('another schema library is no change, though closing one tool is', () => {
  const written = (extra: object, email = {}) =>
    ['a', 'b', 'c'].map((name) =>
      tool(
        name,
        '',
        {},
        {
          inputSchema: {
            type: 'object',
            properties: { to: { type: 'string', format: 'email', ...email } },
            ...extra,
          },
        },
      ),
    );
  const closed = written({ additionalProperties: false, $schema: 'http://json-schema.org/draft-07/schema#' });
  expect(
    outline(
      closed,
      written({ $schema: 'https://json-schema.org/draft/2020-12/schema' }, { pattern: '^.+@.+$' }),
    ),
  ).toEqual([]);
  expect(outline(written({ additionalProperties: false }), written({}))).toEqual([]);
  expect(outline(written({}), written({}).with(1, written({ additionalProperties: false })[1]))).toEqual([
    'edited b',
  ]);
});

test('instructions and the system prompt, but not their indentation', () => {
  const base = { name: 'a', tools: [], instructions: { text: 'Be\n  brief.' }, system: { text: 'Help.' } };
  const head = { name: 'a', tools: [], instructions: { text: 'Be brief.' } };
  expect(diffToolsets(base, head, {}).prompts).toEqual([{ kind: 'system', base: 'Help.', head: '' }]);
});

test('variants are compared by label', () => {
  const base = { ...getOrder, variants: { beta: getOrder, old: getOrder } };
  const head = { ...getOrder, variants: { beta: { ...getOrder, description: 'New.' }, next: getOrder } };
  expect(diff([base], [head]).changes[0].details.map(({ kind, variant }) => [kind, variant])).toEqual([
    ['description-changed', 'beta'],
    ['variant-added', 'next'],
    ['variant-removed', 'old'],
  ]);
});

test('two definitions of one name: their order is no change, and losing one breaks nothing', () => {
  const twin = { ...getOrder, description: 'Another.' };
  expect(outline([getOrder, twin], [twin, getOrder])).toEqual([]);
  expect(diff([twin, getOrder], [getOrder]).changes).toMatchObject([
    { kind: 'edited', breaking: false, details: [{ summary: 'number of definitions now `1`, was `2`' }] },
  ]);
});

describe('unresolved parts', () => {
  const properties = ['inputSchema', 'properties'];
  const unread = (known: Tool, path: string[], source: string) => ({
    ...known,
    unresolved: [{ path, source }],
  });
  const search = (parameters: Record<string, unknown>, required: string[] = []) => {
    const made = tool('search', 'Search.', parameters);
    return { ...made, inputSchema: { ...made.inputSchema, required } };
  };

  test('are compared by their source, whitespace apart', () => {
    const computed = (source: string) => unread({ ...getOrder, description: '' }, ['description'], source);
    expect(summaries(computed('load(a,  b)'), computed('load(a, b)'))).toEqual([]);
    expect(diff([getOrder], [computed('load(a)')]).changes).toMatchObject([
      {
        description: true,
        breaking: false,
        details: [{ kind: 'unresolved-changed', base: getOrder.description, head: 'load(a)' }],
      },
    ]);
  });

  test.each<[string, Tool, string[]]>([
    ['the schema', { ...search({}), inputSchema: { type: 'object' } }, ['inputSchema']],
    ['a spread', search({ query: 'Words.' }, ['query']), properties],
    ['a parameter', search({ query: 'Words.', state: {} }, ['query']), [...properties, 'state']],
    [
      'an enum',
      search({ query: 'Words.', state: { type: 'string' } }, ['query', 'state']),
      [...properties, 'state', 'enum'],
    ],
  ])('are never removed or added: %s', (_, known, path) => {
    const whole = search({ query: 'Words.', state: { type: 'string', enum: ['open'] } }, ['query', 'state']);
    const [part, computed] = [`\`${path.at(-1)}\``, unread(known, path, 'shared()')];
    expect(summaries(whole, computed)).toEqual([`${part} can no longer be worked out, and may have changed`]);
    expect(summaries(computed, whole)).toEqual([`the code that computes ${part} changed`]);
  });

  test('do not hide an edit beside them', () => {
    const spread = (parameters: Record<string, unknown>) =>
      unread(search(parameters), properties, '...paging');
    expect(summaries(spread({ query: 'Words.', owner: 'Who.' }), spread({ query: 'Words.' }))).toEqual([
      'removed',
    ]);
    expect(
      summaries(search({}), unread(search({ state: {} }), [...properties, 'state', 'enum'], 'STATES')),
    ).toEqual(['added, optional']);
  });
});
