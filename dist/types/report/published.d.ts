import type { Finding, Fix } from '../model/finding.js';
import type { Review, ToolsetReview } from '../model/review.js';
import type { CaseResult, RoutingRun } from '../model/routing.js';
export type PublishedFinding = Omit<Finding, 'section' | 'fix'> & {
    fix?: Omit<Fix, 'added'>;
};
export interface PublishedCase extends Omit<CaseResult, 'cause'> {
    /** Changed tools, or `(system prompt)`, `(instructions)`, `(router)`, `(profile)`, `(settings)`, `(expectation)`. */
    cause: string[];
}
export interface PublishedToolset extends Omit<ToolsetReview, 'routing'> {
    routing: (Omit<RoutingRun, 'cases'> & {
        cases: PublishedCase[];
    })[];
}
export interface PublishedReview extends Omit<Review, 'noVerdict' | 'toolsets' | 'findings'> {
    /** A dry run or a shard, which judges nothing: the verdict is `incomplete`, and the exit code 0. */
    rehearsal?: boolean;
    toolsets: PublishedToolset[];
    findings: PublishedFinding[];
}
export declare function withPublishedFindings<Result extends {
    findings: Finding[];
}>(result: Result): Omit<Result, 'findings'> & {
    findings: PublishedFinding[];
};
export declare function publishedReview({ noVerdict, ...review }: Review): PublishedReview;
