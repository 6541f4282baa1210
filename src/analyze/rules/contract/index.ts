import type { Rule } from '../types.ts';
import { danglingReference } from './descriptions/dangling-reference.ts';
import { descriptionSteering } from './descriptions/description-steering.ts';
import { descriptionThin } from './descriptions/description-thin.ts';
import { emptyUnstated } from './descriptions/empty-unstated.ts';
import { hiddenText } from './descriptions/hidden-text.ts';
import { limitUnstated } from './descriptions/limit-unstated.ts';
import { whenNotUnstated } from './descriptions/when-not-unstated.ts';
import { exampleGap } from './examples/example-gap.ts';
import { exampleInvalid } from './examples/example-invalid.ts';
import { exampleMissing } from './examples/example-missing.ts';
import { exampleStale } from './examples/example-stale.ts';
import { paramAmbiguous } from './parameters/param-ambiguous.ts';
import { paramFormat } from './parameters/param-format.ts';
import { paramKnownValue } from './parameters/param-known-value.ts';
import { paramUndescribed } from './parameters/param-undescribed.ts';
import { paramUnit } from './parameters/param-unit.ts';
import { providerIncompatible } from './providers/provider-incompatible.ts';
import { responseErrorBare } from './responses/response-error-bare.ts';
import { responseOversized } from './responses/response-oversized.ts';
import { schemaInvalid } from './schemas/schema-invalid.ts';
import { annotationMismatch } from './toolset/annotation-mismatch.ts';
import { annotationRelaxed } from './toolset/annotation-relaxed.ts';
import { consolidate } from './toolset/consolidate.ts';
import { promptUndated } from './toolset/prompt-undated.ts';
import { promptVolatile } from './toolset/prompt-volatile.ts';
import { toolCount } from './toolset/tool-count.ts';
import { trifecta } from './toolset/trifecta.ts';

export const contractRules: Rule[] = [
  schemaInvalid,
  exampleInvalid,
  danglingReference,
  hiddenText,
  providerIncompatible,
  descriptionSteering,
  annotationRelaxed,
  annotationMismatch,
  exampleStale,
  descriptionThin,
  paramUndescribed,
  paramFormat,
  paramUnit,
  promptVolatile,
  toolCount,
  responseOversized,
  trifecta,
  paramKnownValue,
  paramAmbiguous,
  exampleMissing,
  exampleGap,
  limitUnstated,
  emptyUnstated,
  whenNotUnstated,
  consolidate,
  promptUndated,
  responseErrorBare,
];
