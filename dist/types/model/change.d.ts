import type { Json, Path } from './json.js';
export type DetailKind = 'name-changed' | 'description-changed' | 'parameter-description-changed' | 'parameter-added' | 'parameter-removed' | 'parameter-renamed' | 'parameter-required' | 'parameter-optional' | 'type-changed' | 'enum-changed' | 'default-changed' | 'constraint-changed' | 'annotation-changed' | 'unresolved-changed' | 'variant-added' | 'variant-removed' | 'other-changed';
/** One edit to one definition. For the kinds that change prose or source text, `base` and `head` are strings. */
export interface Detail {
    kind: DetailKind;
    /** From the tool's root, on the head where the part still exists. */
    path: Path;
    /** As people write it: `fields[].confidence`. */
    parameter?: string;
    base?: Json;
    head?: Json;
    breaking: boolean;
    /** A short phrase with names in backticks, leaving out the parameter: "now required", "no longer accepts `all`". */
    summary: string;
    /** The variant that was edited, when it is not the main definition. */
    variant?: string;
}
export interface Change {
    tool: string;
    kind: 'added' | 'removed' | 'renamed' | 'edited';
    from?: string;
    /** For a removed tool, the one that `renames:` says took over from it. */
    into?: string;
    /** The tool's own description changed. */
    description: boolean;
    /** Its input or output schema changed, parameter descriptions included. */
    schema: boolean;
    breaking: boolean;
    details: Detail[];
}
export interface PromptChange {
    kind: 'instructions' | 'system';
    base: string;
    head: string;
}
export interface ToolsetDiff {
    changes: Change[];
    prompts: PromptChange[];
    /** The head's name for each base tool that was renamed or consolidated. */
    renamed: Map<string, string>;
}
