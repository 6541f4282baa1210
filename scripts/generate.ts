// Writes the files that restate the source: the JSON Schemas, the rule page and the table of config keys.
// With --check it writes nothing, and fails if one is stale.
import { mkdirSync, readFileSync, writeFileSync, existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { RULES } from '../src/analyze/rules/index.ts';
import { configSchema } from '../src/read/config/schema.ts';
import { prose } from '../src/report/blocks.ts';
import { ruleBlocks } from '../src/report/rules.ts';
import { writeMarkdown } from '../src/report/write-markdown.ts';
import { caseFileSchema } from './case-schema.ts';

const TABLE = /(?<=<!-- keys -->\n)[\s\S]*(?=\n<!-- end of keys -->)/;

function at(file: string): string {
  return resolve(import.meta.dirname, '..', file);
}

function jsonSchema(title: string, schema: z.ZodType): string {
  return `${JSON.stringify({ title, ...z.toJSONSchema(schema, { target: 'draft-7', io: 'input' }) }, null, 2)}\n`;
}

function rulePage(): string {
  const index = ['error', 'warning', 'note'].map((severity) => {
    const links = RULES.filter((rule) => rule.severity === severity).map(({ id }) => `[\`${id}\`](#${id})`);
    return `| ${severity} | ${links.join(', ')} |`;
  });
  return `# Rules

<!-- Written by \`npm run generate\` from each rule's source. -->

\`toolshift explain RULE\` prints the same text. In a review, a rule fires only on what the pull request made worse. [The config](config.md#rules-and-ignores) can change any severity, or ignore a finding with a reason.

| default severity | rules |
|---|---|
${index.join('\n')}

${writeMarkdown(RULES.flatMap(ruleBlocks)).replaceAll(/^###(.*)/gm, '##$1\n')}
`;
}

function configPage(): string {
  const rows = Object.entries(configSchema.shape).flatMap(([key, schema]) => {
    const meaning = schema.description ?? schema.unwrap().description;
    return meaning ? [[{ code: key }, prose(meaning)]] : [];
  });
  return readFileSync(at('docs/config.md'), 'utf8').replace(TABLE, () =>
    writeMarkdown([{ header: ['key', 'meaning'], rows }]),
  );
}

const files = {
  'schemas/config.json': jsonSchema('Toolshift config', configSchema),
  'schemas/cases.json': jsonSchema('Toolshift routing cases', caseFileSchema),
  'docs/rules.md': rulePage(),
  'docs/config.md': configPage(),
};
for (const [file, text] of Object.entries(files)) {
  if (existsSync(at(file)) && readFileSync(at(file), 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${file} is stale. Run \`npm run generate\`.`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(at(file)), { recursive: true });
    writeFileSync(at(file), text);
  }
}
