import * as z from 'zod';
import type { CaseField } from '../src/read/cases/fields.ts';

const names = z.union([z.string(), z.array(z.string())]);

const fields = {
  message: z.string().min(1).describe("The user's words."),
  expect: names.nullable().describe('The right tool, a list of acceptable tools, or `none`.'),
  args: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('A subset that the call must match. A value may be {"$pattern": "..."} or {"$absent": true}.'),
  forbid: names.optional().describe('Tools that must not be called.'),
  blocking: z.boolean().optional().describe('False: a failure is never an error.'),
  history: z
    .array(z.object({ role: z.enum(['user', 'assistant']), content: z.string() }))
    .optional()
    .describe('Earlier turns.'),
  profile: z.string().optional().describe('The role whose tools are offered.'),
  toolset: z.string().optional().describe('The toolset that runs the case.'),
  tools: z.array(z.string()).optional().describe('Offer only these tools.'),
} satisfies Record<CaseField, z.ZodType>;

const cases = z.array(z.looseObject(fields).meta({ id: 'case' }));

/** Our own form of a case file, for editors. The parser is more forgiving. */
export const caseFileSchema = z.union([cases, z.looseObject({ cases })]);
