import type { FailOn, Severity } from '../config/types.js';
import type { Change, PromptChange } from '../diff/types.js';
import type { Overlap } from '../overlap/types.js';
import type { CaseRun, RoutingRun } from '../routing/types.js';
import type { TokenReport } from '../tokens/types.js';
import type { Path } from '../toolset/json.js';
export type Verdict = 'pass' | 'fail' | 'incomplete';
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
/** Where each step of one review says what it could not do. */
export interface Log {
    gaps: Gap[];
    notices: Notice[];
}
export interface Acceptance {
    by: string;
    reason: string;
}
/** An exact replacement, in the text of one tool at `path`, that would repair a finding. */
export interface Replacement {
    /** Absent for a prompt, whose `path` is ['system'] or ['instructions']. */
    tool?: string;
    path: Path;
    from: string;
    to: string;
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
    /** The router that reran the cases with the edit, and how many it ran, repaired and broke. */
    tested: {
        router: string;
        cases: number;
        repaired: number;
        broken: number;
    };
    /** Added to every request. */
    tokens: number;
}
export interface Finding {
    rule: string;
    severity: Severity;
    state: 'new' | 'existing' | 'accepted';
    fingerprint: string;
    toolset: string;
    tool: string | null;
    related: string[];
    path: Path;
    message: string;
    remedy: string;
    file: string | null;
    line: number | null;
    caseId?: string;
    replacement?: Replacement;
    fix?: Fix;
    accepted?: Acceptance;
}
export interface ToolsetReview {
    name: string;
    failOn: FailOn;
    /** The head's tools. */
    tools: {
        name: string;
        description: string;
        file: string;
        line: number;
    }[];
    /** How many cases the head has. */
    cases: number;
    /** Cases whose `args`, `forbid` or `blocking` the change edits, with those keys as JSON. */
    editedCases: {
        message: string;
        base: string;
        head: string;
    }[];
    changes: Change[];
    prompts: PromptChange[];
    /** The tools that each role gains or loses. */
    profiles: {
        profile: string;
        gained: string[];
        lost: string[];
    }[];
    routing: RoutingRun[];
    overlaps: Overlap[];
    tokens: TokenReport[];
    /** The size of each recorded tool result that changed. */
    responses: {
        tool: string;
        file: string;
        base: number;
        head: number;
    }[];
}
export interface Review extends Log {
    version: 1;
    verdict: Verdict;
    failOn: FailOn;
    /** `nothing`: no relevant change. `setup`: the change adds Toolshift's workflow or config. */
    subject: 'changes' | 'nothing' | 'setup';
    commits: {
        base: string | null;
        head: string | null;
    };
    /** Each key of the config that the change edits, as JSON. */
    configChanges: {
        key: string;
        base: string | null;
        head: string | null;
    }[];
    /** A dry run or a shard, which judges nothing: the verdict is `incomplete`, and the exit code 0. */
    rehearsal?: boolean;
    /** Someone let this commit through in spite of its gaps. */
    gapsAccepted?: Acceptance;
    toolsets: ToolsetReview[];
    findings: Finding[];
}
export interface ToolAccuracy {
    toolset: string;
    router: string;
    /** Null: the cases that expect no tool. */
    tool: string | null;
    passed: number;
    total: number;
    /** Where its failing cases went, most first. */
    lostTo: {
        tool: string | null;
        cases: number;
    }[];
}
export interface TestRun extends Log {
    version: 1;
    verdict: Verdict;
    failOn: FailOn;
    cases: CaseRun[];
    /** Worst first. */
    accuracy: ToolAccuracy[];
}
