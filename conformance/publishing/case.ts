/** A small program with one tool, and what its SDK does with that tool at the pinned versions. */
export interface Case {
  title: string;
  /** An `agent` prints the tools that it would send to a model. The others are MCP servers. */
  runs: 'node' | 'agent' | 'python' | 'go';
  packages: Record<string, string>;
  source: string;
  /** The tool as `name(parameters)`, or what the failure says. */
  outcome: string | RegExp;
  /** The parameters that the tool requires, where the case is about that. */
  required?: string[];
}

/** The manifest that pins the packages, and the program. */
export function filesOf({ runs, packages, source }: Case): Record<string, string> {
  const pins = Object.entries(packages);
  if (runs === 'python')
    return { 'requirements.txt': pins.map((pin) => `${pin.join('==')}\n`).join(''), 'main.py': source };
  if (runs === 'go') {
    const requires = pins.map(([name, version]) => `require ${name} v${version}\n`).join('');
    return { 'go.mod': `module example.com/ferry\n\ngo 1.25\n\n${requires}`, 'main.go': source };
  }
  return { 'package.json': JSON.stringify({ dependencies: packages }), 'main.mjs': source };
}

export function signatureOf({ name, inputSchema }: { name: string; inputSchema?: unknown }): string {
  const { properties = {} } = inputSchema as { properties?: object };
  return `${name}(${Object.keys(properties).join(', ')})`;
}
