declare module 'semver' {
  export function coerce(version: string): { version: string } | null;
  export function intersects(one: string, other: string): boolean;
  export function satisfies(version: string, range: string): boolean;
  export function validRange(range: string): string | null;
}
