import type { Turn } from '../cases/types.js';
import type { Json } from '../toolset/json.js';
import type { Tool } from '../toolset/types.js';
import type { RouterFault } from './fault.js';
export interface Call {
    name: string;
    /** Absent from the offline routers. Arguments that are not valid JSON are kept as their text. */
    args?: Json;
}
export interface Request {
    /** The system prompt and the server's instructions. */
    system: string;
    /** The last turn is the case's message. */
    messages: Turn[];
    tools: readonly Tool[];
    /** For a real model: the canned result of each tool that is fine as a first step. */
    lookups?: [tool: string, result: string][];
}
export interface Scored {
    tool: string;
    score: number;
}
export interface Pick {
    /** Empty: no tool. */
    calls: Call[];
    /** From the offline routers: the best 20 of the tools offered, best first. */
    ranking?: Scored[];
    /** From the offline routers: the other picks that came so near that this one says little. Null: no tool. */
    rivals?: (string | null)[];
    /** From a real model: it tried to call a tool, and the provider could not read the call. */
    malformed?: boolean;
}
export interface Picker {
    /** `sample` tells apart repeats of one request. An offline router gives the same pick for each. */
    pick(request: Request, sample: number): Promise<Pick>;
    /** From the offline routers: how alike two definitions read, from 0 to 1. */
    similarity?(a: Tool, b: Tool): Promise<number>;
}
export interface Router {
    /** As the comment names it: `lexical`, `embedded` or `PROVIDER:MODEL`. */
    name: string;
    /** Free and steady, so that every case is run, once. */
    offline: boolean;
    /** `corpus` holds the tools of both sides, which share one set of statistics. Others may be offered later. */
    prepare(corpus: readonly Tool[]): Promise<Picker>;
}
/** Requests to a model, and their price in US dollars. Null: the price is unknown. */
export interface Spending {
    calls: number;
    cost: number | null;
}
/** A real model, or the user's own agent. What it cannot do, it throws as a `RouterFault`. */
export interface RemoteRouter extends Router {
    offline: false;
    /** What every call would throw, when that is known beforehand. */
    unavailable?: RouterFault;
    /** The sample, if it can be had without a call. */
    known(request: Request, sample: number): Promise<Pick | undefined>;
    /** Sends the request whatever the cache holds, to learn whether the provider takes it. */
    accepts(request: Request): Promise<boolean>;
    /** What the first sample of each request would cost, leaving out those in the cache. */
    estimate(requests: readonly Request[]): Promise<Spending>;
    /** Free text. Absent for a `command:`, which only answers with calls. */
    ask?: (prompt: string) => Promise<string>;
    /** The tokens that these tools add to a request, by the provider's own count endpoint, if it has one. */
    count?: (tools: readonly Tool[]) => Promise<number | undefined>;
    spent(): Spending;
    /** From now on it answers from the cache, or not at all. */
    stopCalling(): void;
}
export declare function isRemote(router: Router): router is RemoteRouter;
