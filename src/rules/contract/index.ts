import type { Rule } from '../types.ts';
import { schemaInvalid } from './schemas/schema-invalid.ts';

export const contractRules: Rule[] = [schemaInvalid];
