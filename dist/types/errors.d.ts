export interface Place {
    file: string;
    line?: number;
}
/** A fault that the user can repair. It is shown as its message, never as a stack trace. */
export declare class InputError extends Error {
    readonly name: string;
    readonly place: Place | undefined;
    constructor(problem: string, remedy: string, place?: Place);
}
export declare function messageOf(error: unknown): string;
