// A tool often reaches its SDK through code that the evaluator cannot follow, such as a class that registers itself.
// If the program has such a route, and Zod 4 would throw at its end, a type that it throws on is worth a warning.

import { memoized } from '../../../../../model/memo.ts';
import type { PublishFault } from '../../../../../model/publish-fault.ts';
import type { Run } from '../../evaluator/run.ts';
import { newest } from '../../publishing/versions.ts';
import type { Value } from '../../values.ts';
import { inexpressibleFault } from './given.ts';
import { inexpressibleIn, isZod4 } from './zod-source.ts';

interface Routes {
  /** Whether an `McpServer` is made, which has Zod write the schemas of its tools. */
  hasServer?: boolean;
  /** Whether a tool is registered whose server or schema is not known. */
  hasLooseRegistration?: boolean;
  /** Whether `z.toJSONSchema()` is given a type that is not known, and may throw on it. */
  hasLooseConversion?: boolean;
  /** Whether the program has `z.toJSONSchema()` put up with what it cannot express. */
  isTolerant?: boolean;
  /** Whether the program puts a list handler of its own in the place of an `McpServer`'s. */
  replacesListing?: boolean;
}

export const routesOf: (run: Run) => Routes = memoized(() => ({}));

export function suspectedFaults(inputSchema: Value, run: Run): PublishFault[] {
  const { hasServer, hasLooseRegistration, hasLooseConversion, isTolerant, replacesListing } = routesOf(run);
  const mayThrow = hasLooseConversion || (hasServer && hasLooseRegistration && !replacesListing);
  if (!mayThrow || isTolerant) return [];
  return inexpressibleIn(inputSchema, 'input')
    .filter(
      ({ source, until }) => source && isZod4(source, newest) && !(until && newest(source.range(), until)),
    )
    .map((found) => ({
      ...inexpressibleFault(found, 'list'),
      path: ['inputSchema', ...(found.path ?? [])],
      certain: false,
    }));
}
