import { createHost } from '../../src/host/create.ts';
import { memoryRevision } from '../../src/host/revision/memory.ts';
import { TRUSTED } from '../../src/model/settings.ts';
import { reviewWithoutFixes } from '../../src/review/review.ts';
import { definition } from './tools.ts';

/** The tools of `tools.json`, or whole files. What is not text is written as JSON. */
export type Tree = object[] | Record<string, unknown>;

const BYSTANDER = definition('ping', 'Check that the service answers, and how quickly.');

function revisionOf(tree: Tree) {
  const files = Array.isArray(tree) ? { 'tools.json': tree } : tree;
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ]);
  return memoryRevision(Object.fromEntries(texts));
}

/** Runs the whole pipeline in this process, since the rules have too many cases to start one for each. */
export async function reviewed(base: Tree, head: Tree) {
  const host = createHost({ env: {}, cacheDir: false, commands: false, progress: () => {} });
  const revisions = { base: revisionOf(base), head: revisionOf(head) };
  return reviewWithoutFixes({ ...revisions, overrides: { router: ['lexical'] }, trust: TRUSTED }, host);
}

/** The new findings of one rule. With no base, the change adds every tool. */
export async function found(rule: string, head: Tree, base: Tree = [BYSTANDER]) {
  const { findings, gaps } = await reviewed(base, head);
  if (gaps.length > 0) throw new Error(gaps[0].message);
  return findings.filter((finding) => finding.rule === rule && finding.state === 'new');
}

export async function severities(rule: string, head: Tree, base?: Tree) {
  return (await found(rule, head, base)).map(({ severity }) => severity);
}

export async function messages(rule: string, head: Tree, base?: Tree) {
  return (await found(rule, head, base)).map(({ message }) => message);
}

export function configured(config: object, tools: object[], files: Record<string, unknown> = {}) {
  return { 'toolshift.yml': config, 'tools.json': tools, ...files };
}

export function withSchema(inputSchema: object, rest = {}) {
  return { name: 'get_order', description: 'Get one order with its items.', inputSchema, ...rest };
}
