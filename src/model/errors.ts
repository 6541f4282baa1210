export interface Place {
  file: string;
  line?: number;
}

/** A fault that the user can repair. It is shown as its message, never as a stack trace. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  readonly place: Place | undefined;
  /** The message without its place. */
  readonly explanation: string;

  constructor(problem: string, remedy: string, place?: Place) {
    const where = place ? `${place.file}${place.line ? `:${place.line}` : ''}: ` : '';
    super(`${where}${problem} ${remedy}`.trimEnd());
    this.place = place;
    this.explanation = `${problem} ${remedy}`.trimEnd();
  }
}

/** For what is only advice, so that a file that cannot be had costs no more than its own lines. */
export function noneIfUnreadable(error: unknown): never[] {
  if (error instanceof InputError) return [];
  throw error;
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error
    ? String(error.message)
    : String(error);
}
