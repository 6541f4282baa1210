import { expect, test } from '@jest/globals';
import { readSource, toolsIn } from '../../../support/source.ts';

const SERVER = `from functools import partial, wraps\nfrom fastmcp import FastMCP\nimport inspect\napp = FastMCP("desk")\n`;
const RENEW = `def renew_loan(card: str):\n    """Renew a loan."""\n`;
const METHOD = `    def renew_loan(self, card: str):\n        """Renew a loan."""\n`;
const loans = (decorator: string, name: string = 'offer') =>
  `from server import ${name}\n\n${decorator}\n${RENEW}`;

const PROGRAMS: Record<string, Record<string, string>> = {
  'a decorator that calls the decorator': {
    'server.py': `${SERVER}def offer(f):\n    return app.tool()(f)\n`,
    'loans.py': loans('@offer'),
  },
  'a decorator that adds the function': {
    'server.py': `${SERVER}def offer(f):\n    app.add_tool(f)\n    return f\n`,
    'loans.py': loans('@offer'),
  },
  'a decorator with arguments': {
    'server.py': `${SERVER}def offer(**options):
    def apply(f):
        @wraps(f)
        async def guarded(*args, **kwargs):
            return await f(*args, **kwargs)
        return app.tool(**options)(guarded)
    return apply\n`,
    'loans.py': loans('@offer(tags={"loans"})'),
  },
  'a function that returns the decorator': {
    'server.py': `${SERVER}def offer():\n    return app.tool(tags={"loans"})\n`,
    'loans.py': loans('@offer()'),
  },
  'an alias': { 'server.py': `${SERVER}offer = app.tool\n`, 'loans.py': loans('@offer()') },
  'a decorator in a variable': {
    'server.py': `${SERVER}offer = app.tool(tags={"a"})\n`,
    'loans.py': loans('@offer'),
  },
  'a partial': {
    'server.py': `${SERVER}offer = partial(app.tool, tags={"loans"})\n`,
    'loans.py': loans('@offer()'),
  },
  'a lambda': { 'server.py': `${SERVER}offer = lambda f: app.tool()(f)\n`, 'loans.py': loans('@offer') },
  'a decorator that is imported under another name': {
    'server.py': `${SERVER}def offer(f):\n    return app.tool()(f)\n`,
    'loans.py': `from server import offer as put\n\ndef setup():\n    @put\n    def renew_loan(card: str):\n        """Renew a loan."""\n`,
  },
  'a method of an object that is passed in': {
    'server.py': `class Desk:
    def __init__(self, app):
        self.app = app
    def action(self, level):
        def apply(f):
            return self.app.tool()(f)
        return apply\n`,
    'loans.py': `def setup(desk):\n    @desk.action(level=1)\n    def renew_loan(card: str):\n        """Renew a loan."""\n`,
  },
  'a registry that a decorator fills': {
    'registry.py': `ALL = []\ndef offer(f):\n    ALL.append(f)\n    return f\n`,
    'loans.py': `from registry import offer\n\n@offer\n${RENEW}`,
    'server.py': `${SERVER}import loans\nfrom registry import ALL\nfor f in ALL:\n    app.add_tool(f)\n`,
  },
  'a registry in an object': {
    'registry.py': `class Shelf:
    def __init__(self):
        self.items = {}
    def put(self, f):
        self.items[f.__name__] = f
        return f
    def serve(self, app):
        for name, f in self.items.items():
            app.tool(name=name)(f)
shelf = Shelf()\n`,
    'loans.py': `from registry import shelf\n\n@shelf.put\n${RENEW}`,
    'server.py': `${SERVER}import loans\nfrom registry import shelf\nshelf.serve(app)\n`,
  },
  'marked methods of a mixin': {
    'loans.py': `def offered(f):\n    f.offered = True\n    return f\nclass Loans:\n    @offered\n${METHOD}    def close(self):\n        """Close."""\n`,
    'server.py': `${SERVER}from loans import Loans
class Desk(Loans):
    def serve(self):
        for name in dir(self):
            method = getattr(self, name)
            if hasattr(method, "offered"):
                app.add_tool(method)\n`,
  },
  'the members of a module': {
    'loans.py': `${RENEW}def _check():\n    """Check."""\n`,
    'server.py': `${SERVER}import importlib
for part in ["loans"]:
    for name, f in inspect.getmembers(importlib.import_module(part), inspect.isfunction):
        if not name.startswith("_"):
            app.add_tool(f)\n`,
  },
  "a module's __all__": {
    'loans.py': `${RENEW}__all__ = ["renew_loan"]\n`,
    'server.py': `${SERVER}import loans\nfor name in loans.__all__:\n    app.tool()(getattr(loans, name))\n`,
  },
  'a class for each tool': {
    'base.py': `class Action:\n    name = ""\n    def mount(self, app):\n        app.add_tool(self.run, name=self.name)\n`,
    'loans.py': `from base import Action\nclass Renew(Action):\n    name = "renew_loan"\n${METHOD.replace('renew_loan', 'run')}`,
  },
  'a generator': {
    'server.py': `from mcp.types import Tool
def listed():
    yield Tool(name="renew_loan", description="Renew a loan.", inputSchema={"type": "object", "properties": {"card": {"type": "string"}}})\n`,
  },
  'a zipped table': {
    'server.py': `${SERVER}def renew(card: str): ...
for f, (name, words) in zip([renew], [("renew_loan", "Renew a loan.")]):
    app.tool(name=name, description=words)(f)\n`,
  },
  'a class that is a decorator': {
    'server.py': `${SERVER}class offer:\n    def __call__(self, f):\n        app.add_tool(f)\n        return f\n`,
    'loans.py': loans('@offer()'),
  },
  'a decorator that a flag chooses': {
    'server.py': `${SERVER}def offer(on):\n    return app.tool() if on else (lambda f: f)\n`,
    'loans.py': loans('@offer(settings.loans)'),
  },
  "a dependency's wrapper": {
    'server.py': `${SERVER}from spans import traced\n${RENEW}app.tool()(traced(renew_loan))\n`,
  },
  'a name among the globals': { 'server.py': `${SERVER}${RENEW}app.add_tool(globals()["renew_loan"])\n` },
  'a server that another method sets': {
    'server.py': `class Desk:
    def __init__(self):
        self.app = None
    def start(self, app):
        self.app = app
    def mount(self):
        self.app.add_tool(self.renew_loan)\n${METHOD}`,
  },
  'the subclasses of a base': {
    'base.py': `class Action: ...\n`,
    'loans.py': `from base import Action\nclass Renew(Action):\n${METHOD}`,
    'server.py': `${SERVER}import loans\nfrom base import Action\nfor one in Action.__subclasses__():\n    app.add_tool(one().renew_loan)\n`,
  },
  'a base that lists its subclasses': {
    'base.py': `ALL = []\nclass Action:\n    def __init_subclass__(cls):\n        ALL.append(cls)\n`,
    'loans.py': `from base import Action\nclass Renew(Action):\n${METHOD}`,
    'server.py': `${SERVER}import loans\nfrom base import ALL\nfor one in ALL:\n    app.add_tool(one().renew_loan)\n`,
  },
  'a model for each tool': {
    'base.py': `from mcp.types import Tool\nfrom pydantic import BaseModel
class Action(BaseModel):
    @classmethod
    def listed(cls):
        return Tool(name=cls.__name__.lower(), description=cls.__doc__, inputSchema=cls.model_json_schema())\n`,
    'loans.py': `from base import Action\nclass Renew_Loan(Action):\n    """Renew a loan."""\n    card: str\n`,
  },
};

test.each(Object.entries(PROGRAMS))('a tool is read through %s', async (_, files) => {
  expect(await toolsIn(files)).toMatchObject([
    {
      name: 'renew_loan',
      description: 'Renew a loan.',
      inputSchema: { properties: { card: { type: 'string' } } },
      unresolved: [],
    },
  ]);
});

test("a subclass of the server keeps its mount's prefix, and its instructions are not the parent's", async () => {
  const { tools, instructions } = await readSource({
    'server.py': `${SERVER}
class Careful(FastMCP):
    def tool(self, given=None, **options):
        if inspect.isroutine(given):
            return super().tool(given, **options)
        def apply(f):
            return super(Careful, self).tool(f, **options)
        return apply
child = Careful("loans", instructions="About loans.")
@child.tool(tags={"a"})
${RENEW}
app.mount(child, namespace="desk")\n`,
  });
  expect([tools.map(({ name }) => name), instructions]).toEqual([['desk_renew_loan'], []]);
});

const APP = 'from fastmcp import FastMCP\napp = FastMCP("desk")\n';
const lend = (decorator = '') => `${decorator}\ndef lend(card: str):\n    """Lend a book."""\n`;
const SERVES_ALL = `${APP}import loans\nfor one in loans.tools:\n    app.tool(one)\n`;

test.each<[string, Record<string, string>]>([
  [
    "a list's own method as the decorator",
    { 'main.py': SERVES_ALL, 'loans.py': `tools = []\n${lend('@tools.append')}` },
  ],
  [
    'a collection with `__iter__`',
    {
      'main.py': SERVES_ALL,
      'loans.py': `class Shelf:
    def __init__(self):
        self.held = []
    def append(self, function):
        self.held.append(function)
        return function
    def __iter__(self):
        return iter(self.held)
tools = Shelf()
${lend('@tools.append')}`,
    },
  ],
  ...['[lend]', 'loans'].map((group): [string, Record<string, string>] => [
    `a table that a setting picks ${group} from`,
    {
      'main.py': `${APP}${lend()}def loans():\n    return [lend]\nGROUPS = {"loans": ${group}}
def main(chosen):
    for name in chosen:
        for one in GROUPS[name]${group === 'loans' ? '()' : ''}:
            app.add_tool(one)
`,
    },
  ]),
])('a function is registered through %s', async (_, files) => {
  expect(await toolsIn(files)).toMatchObject([{ name: 'lend', description: 'Lend a book.', unresolved: [] }]);
});

test('a function that is made at run time is a tool under its given name, with the rest unresolved', async () => {
  const tools = await toolsIn({
    'main.py': `import kit\n${APP}for verb in ["lend"]:\n    app.tool(name=f"{verb}_book")(kit.function_for(verb))\n`,
  });
  expect(tools).toMatchObject([
    { name: 'lend_book', unresolved: [{ path: ['description'] }, { path: ['inputSchema'] }] },
  ]);
});
