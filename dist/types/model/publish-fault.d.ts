import type { Path } from './json.js';
/**
 * What the SDK does with a definition: it throws at `start`, on the `list` of tools or on a `request` to a model,
 * or it publishes parameters that are `emptied` or `distorted`.
 */
export type PublishEffect = 'start' | 'list' | 'request' | 'emptied' | 'distorted';
/** The effects that leave a model with no tools at all. */
export declare const FATAL_EFFECTS: ReadonlySet<PublishEffect>;
/** A way in which the SDK would not publish a definition as it is written. */
export interface PublishFault {
    /** The kind of fault, which is part of the finding's fingerprint. */
    key: string;
    effect: PublishEffect;
    /** From the tool's root. */
    path: Path;
    /** A sentence that follows the name of the tool or parameter. */
    problem: string;
    remedy: string;
    /** False if it depends on a version that is not known, or on what the program does at run time. */
    certain: boolean;
}
