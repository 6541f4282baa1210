import { routingSet, type Definition } from '../support/project.ts';

const SIZE = 100;

export interface Suite {
  tools: Definition[];
  cases: { message: string; expect: string }[];
}

/** Tools of the Azure MCP server, each with one request that no other case repeats. */
export function azureSuite(data: string): Suite {
  const { tools, cases } = routingSet(data, 'azure');
  const unique = cases.filter((one) =>
    cases.every((other) => other === one || other.message !== one.message),
  );
  const covered = tools
    .flatMap(({ name, description, inputSchema }) => {
      const message = unique.find(({ expect }) => expect === name)?.message;
      return message === undefined ? [] : [{ tool: { name, description, inputSchema }, message }];
    })
    .slice(0, SIZE);
  return {
    tools: covered.map(({ tool }) => tool),
    cases: covered.map(({ tool, message }) => ({ message, expect: tool.name })),
  };
}
