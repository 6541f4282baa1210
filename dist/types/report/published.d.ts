import type { Bump, Change } from '../model/change.js';
import type { Changelog, ToolsetChangelog } from '../model/changelog.js';
import type { Finding, Fix } from '../model/finding.js';
import type { Review, ToolsetReview } from '../model/review.js';
import type { CaseResult, Probe, RoutingRun } from '../model/routing.js';
export type PublishedFinding = Omit<Finding, 'section' | 'quiet' | 'configured' | 'amount' | 'caseStands' | 'fix'> & {
    fix?: Omit<Fix, 'added'>;
};
interface NamedCauses {
    /** Changed tools, or `(system prompt)`, `(instructions)`, `(router)`, `(profile)`, `(settings)`, `(expectation)`. */
    cause: string[];
}
export type PublishedCase = Omit<CaseResult, 'cause'> & NamedCauses;
export type PublishedProbe = Omit<Probe, 'cause'> & NamedCauses;
export type PublishedChange = Omit<Change, 'breakKey'>;
export interface PublishedToolset extends Omit<ToolsetReview, 'routing' | 'company' | 'changes'> {
    changes: PublishedChange[];
    routing: (Omit<RoutingRun, 'cases' | 'probes'> & {
        cases: PublishedCase[];
        probes?: PublishedProbe[];
    })[];
}
export interface PublishedReview extends Omit<Review, 'noVerdict' | 'toolsets' | 'findings'> {
    /** A dry run or a shard, which judges nothing: the verdict is `incomplete`, and the exit code 0. */
    rehearsal?: boolean;
    /** The release that the changes call for. Null: the review did not see enough to tell. */
    bump: Bump | null;
    toolsets: PublishedToolset[];
    findings: PublishedFinding[];
}
export declare function withPublishedFindings<Result extends {
    findings: Finding[];
}>(result: Result): Omit<Result, 'findings'> & {
    findings: PublishedFinding[];
};
export declare function publishedReview(whole: Review): PublishedReview;
export interface PublishedChangelog extends Omit<Changelog, 'toolsets'> {
    toolsets: (Omit<ToolsetChangelog, 'changes' | 'tools'> & {
        changes: PublishedChange[];
    })[];
}
export declare function publishedChangelog(changelog: Changelog): PublishedChangelog;
export {};
