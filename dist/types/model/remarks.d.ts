/** Something that had to be checked and was not. Any gap makes the verdict `incomplete`. */
export interface Gap {
    stage: 'config' | 'source' | 'cases' | 'router' | 'budget' | 'validator' | 'github';
    toolset: string | null;
    message: string;
    file?: string;
    line?: number;
}
/** Something that a reviewer should know, and that does not change the verdict. */
export interface Notice {
    message: string;
    /** Shown in the comment's first lines. */
    prominent?: boolean;
    /** It says that the base was too broken to compare with. */
    uncompared?: boolean;
}
/** What a step could not do, and what else a reader should know of it. */
export interface Remarks {
    gaps: Gap[];
    notices: Notice[];
}
/** Bad input becomes a gap. Any other error is a fault of ours, and is thrown on. */
export declare function gapOf(error: unknown, stage: Gap['stage'], toolset?: string | null): Gap;
/** What a step returns: its result, with its remarks. */
export interface Remarked<Value> extends Remarks {
    value: Value;
}
/** The remarks of several steps, in order. A message that both sides or several toolsets met is kept once. */
export declare function remarksOf(...steps: Partial<Remarks>[]): Remarks;
export declare function remarked<Value>(value: Value, ...steps: Partial<Remarks>[]): Remarked<Value>;
/** The lists that several steps returned, as one. */
export declare function remarkedList<Item>(steps: Remarked<Item[] | undefined>[]): Remarked<Item[]>;
/** Runs a step. If bad input stops it, the value is undefined and a gap says why. */
export declare function attempt<Value>(stage: Gap['stage'], toolset: string | undefined, step: () => Promise<Remarked<Value>> | Remarked<Value>): Promise<Remarked<Value | undefined>>;
