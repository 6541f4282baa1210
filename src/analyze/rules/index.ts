import { contractRules } from './contract/index.ts';
import { breakingChange } from './definitions/breaking-change.ts';
import { duplicateName } from './definitions/duplicate-name.ts';
import { tokenBudget } from './definitions/token-budget.ts';
import { unresolvedDefinition } from './definitions/unresolved-definition.ts';
import { nearDuplicate } from './overlap/near-duplicate.ts';
import { overlap } from './overlap/overlap.ts';
import { siblingGuidance } from './overlap/sibling-guidance.ts';
import { caseRemoved } from './routing/case-removed.ts';
import { caseUnknownTool } from './routing/case-unknown-tool.ts';
import { routingArguments } from './routing/routing-arguments.ts';
import { routingFlaky } from './routing/routing-flaky.ts';
import { routingNewFailing } from './routing/routing-new-failing.ts';
import { routingRegression } from './routing/routing-regression.ts';
import { routingUncovered } from './routing/routing-uncovered.ts';
import type { Rule } from './types.ts';

/** Findings of one severity are shown in this order. */
export const RULES: readonly Rule[] = [
  routingRegression,
  routingNewFailing,
  routingArguments,
  routingFlaky,
  routingUncovered,
  caseUnknownTool,
  caseRemoved,
  duplicateName,
  breakingChange,
  tokenBudget,
  overlap,
  nearDuplicate,
  siblingGuidance,
  ...contractRules,
  unresolvedDefinition,
];
