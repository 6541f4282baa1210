import type { Detail } from '../../model/change.ts';

/** `confidence` in `fields[].confidence`. */
export function keyOf({ parameter = '' }: Detail): string {
  return (
    parameter
      .replace(/(?:\[\])+$/, '')
      .split('.')
      .at(-1) ?? ''
  );
}

/** The parameter's name or the enum values that callers can no longer use. */
export function withdrawnBy(detail: Detail): string[] {
  const { kind, base, head } = detail;
  if (kind === 'parameter-removed') return [keyOf(detail)];
  if (kind === 'parameter-renamed' && typeof base === 'string') return [base];
  if (kind !== 'enum-changed' || !Array.isArray(base) || !Array.isArray(head)) return [];
  return base.filter((value) => typeof value === 'string').filter((value) => !head.includes(value));
}
