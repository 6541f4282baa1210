import type { Change, Detail } from '../../model/change.ts';

/** It had no type, or has only lost `null` or its fractions. */
function firmsUpType({ base, head }: Detail): boolean {
  if (typeof base !== 'string' || typeof head !== 'string') return false;
  const kept = head.split(' or ');
  return base
    .split(' or ')
    .every(
      (type) => ['any', 'null', ...kept].includes(type) || (type === 'number' && kept.includes('integer')),
    );
}

/** A result can still be all that it was. A branch of a union that is gained has no types of its own. */
function keepsItsTypes({ base, head }: Detail): boolean {
  if (typeof base !== 'string' || typeof head !== 'string' || head === 'any') return true;
  const types = head.replace('number', 'number or integer').split(' or ');
  return base.split(' or ').every((type) => types.includes(type));
}

/**
 * Whether a break takes away nothing that the base named. A first limit mostly writes down what the backend always
 * refused, and a wider result breaks only code that relied on all that it could hold.
 */
export function breaksFew(detail: Detail): boolean {
  const { kind, path, base, head } = detail;
  if (path[0] === 'outputSchema')
    return kind === 'type-changed'
      ? keepsItsTypes(detail)
      : kind !== 'parameter-removed' && kind !== 'parameter-renamed';
  if (kind === 'type-changed') return firmsUpType(detail);
  if (kind !== 'constraint-changed' && kind !== 'enum-changed') return false;
  // The values are equal where a bound has only become exclusive.
  return base === undefined || base === head;
}

/** A call that was written from the base's definition fails. */
export function surelyBreaks(detail: Detail): boolean {
  return detail.breaking && !breaksFew(detail);
}

export function isSureBreak({ kind, details }: Change): boolean {
  return kind === 'removed' || details.some(surelyBreaks);
}
