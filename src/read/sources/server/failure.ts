import { stripVTControlCharacters } from 'node:util';
import type { Ended } from '../../../host/types.ts';
import { InputError, type Place } from '../../../model/errors.ts';

const TAIL_LINES = 15;
const TAIL_CHARACTERS = 1000;
const STACK_FRAME_OR_RPC = /^\s+at |"jsonrpc"/;

/** The last lines of some output, fit for one span of code. Stack frames would crowd out the error itself. */
function tail(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() && !STACK_FRAME_OR_RPC.test(line));
  const text = lines
    .slice(-TAIL_LINES)
    .map((line) => line.trim())
    .join(' ⏎ ')
    .replaceAll('`', "'");
  return text.length > TAIL_CHARACTERS ? `…${text.slice(-TAIL_CHARACTERS)}` : text;
}

/** Why a server or command gave no tools. It may hold secrets until it is made an InputError. */
export class ListingFailure extends Error {
  readonly #remedy: string;
  readonly #end: Ended | undefined;

  constructor(problem: string, remedy: string, end?: Ended) {
    super(problem);
    this.#remedy = remedy;
    this.#end = end;
  }

  toInputError(place: Place, conceal = (text: string): string => text): InputError {
    const printed = Object.entries({ output: this.#end?.stdout, error: this.#end?.stderr }).flatMap(
      ([stream, output = '']) => {
        const end = tail(conceal(output));
        return end ? [`Its standard ${stream} ends: \`${end}\`.`] : [];
      },
    );
    return new InputError([conceal(this.message), ...printed].join(' '), this.#remedy, place);
  }
}

export function howItEnded({ timedOut, exitCode }: Ended, timeoutMs: number): string {
  if (timedOut) return `it ran out of time after ${timeoutMs / 1000} s`;
  return exitCode === null ? 'it was killed' : `it exited with code ${exitCode}`;
}
