import type { Path } from './json.js';
import type { Severity } from './settings.js';
import type { Insertion } from './text/put-back.js';
export interface Acceptance {
    by: string;
    reason: string;
}
/** An exact replacement, in the text of one tool at `path`, that would repair a finding. */
export interface Replacement {
    /** Absent for a prompt, whose `path` is ['system'] or ['instructions']. */
    tool?: string;
    path: Path;
    /** Empty if there are `insertions`, which say where the sentences of `to` go. */
    from: string;
    to: string;
    insertions?: Insertion[];
    /** `to` is the base's own words, which the change cut. */
    restores?: boolean;
    /** The words stay, and only their front matter is written anew. */
    requotes?: boolean;
}
/** Whole lines of a file, and what to put in their place. */
export interface Fix {
    file: string;
    line: number;
    endLine: number;
    before: string;
    after: string;
    /** Absent for an edit to a prompt. */
    tool?: string;
    /** What the edit does, in a sentence. */
    summary: string;
    /** The sentences that it writes into the tool's description. */
    added?: string;
    /**
     * What it rests on. `tested`: a model passed it on requests that its drafter did not see. The others are untested
     * suggestions: a rule's own correction, text that the pull request cut, or a sentence in a sibling's words.
     */
    basis: 'tested' | 'mechanical' | 'restored' | 'cross-reference';
    /** What a `tested` fix passed: paraphrases of the failing cases, and requests of the tool that took them. */
    unseen?: {
        paraphrases: number;
        others: number;
    };
    /** The router that reran the cases with the edit, and how many it ran, repaired and broke. An offline one repairs none. */
    tested: {
        router: string;
        cases: number;
        repaired: number;
        broken: number;
    };
    /** Added to every request. */
    tokens: number;
}
/**
 * Where the comment shows a rule's findings: with the `cases` or the `probes`, with the pairs that `overlap`, with the
 * limits of its `reading`, or at the `top` even as notes. Any other is in sight unless it is a note.
 */
export type CommentSection = 'cases' | 'probes' | 'overlap' | 'reading' | 'top';
export interface Finding {
    rule: string;
    section?: CommentSection;
    severity: Severity;
    /** It blocks only as an error, whatever `fail-on` says. */
    advisory?: boolean;
    /** It seldom calls for an edit, so the comment does not warn of it unless it blocks. Not published. */
    quiet?: boolean;
    /** `rules:` sets its severity, which brings a quiet one into sight. Not published. */
    configured?: boolean;
    state: 'new' | 'existing' | 'accepted';
    fingerprint: string;
    /** How large the fault is, if it can grow under one fingerprint. Not published. */
    amount?: number;
    toolset: string;
    tool: string | null;
    related: string[];
    path: Path;
    message: string;
    remedy: string;
    file: string | null;
    line: number | null;
    caseId?: string;
    /** Changing what the case expects would be no remedy. Not published. */
    caseStands?: boolean;
    /** The router whose probes it is about. */
    router?: string;
    replacement?: Replacement;
    fix?: Fix;
    accepted?: Acceptance;
}
