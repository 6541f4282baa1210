import type { Evidence, ToolsetSide } from '../../model/evidence.ts';
import type { CommentSection, Replacement } from '../../model/finding.ts';
import type { Path } from '../../model/json.ts';
import type { Severity } from '../../model/settings.ts';

/** What a rule reports. In `message` and `remedy`, text between backticks is shown as code. */
export interface RuleReport {
  tool?: string;
  related?: string[];
  /** From the tool's root. It gives the finding its line. */
  path?: Path;
  /** Tells apart findings with one rule, tool and path. It holds no line number and no score. */
  key?: string;
  /** How large the fault is, if it can grow under one key. An acceptance covers it only up to this. */
  amount?: number;
  /** What is wrong, and what goes wrong at run time. */
  message: string;
  remedy: string;
  /** Where the finding is, when that is not the tool's `path`. */
  place?: { file: string; line: number };
  /** Replaces the rule's default severity. The user's `rules:` beats both. */
  severity?: Severity;
  /** It is true and seldom calls for an edit. As a warning, it is out of sight unless it blocks or `rules:` sets it. */
  quiet?: boolean;
  /** It is shown with its rule's other findings, and not in the rule's `section`. */
  apart?: boolean;
  /** The user asked that this never be an error, whatever `rules:` says. */
  neverError?: boolean;
  /** From a `compare` rule: the base has this fault too. */
  existing?: boolean;
  /** The routing case that it is about. */
  caseId?: string;
  /** Changing what that case expects would be no remedy. */
  caseStands?: boolean;
  /** The router whose probes it is about. */
  router?: string;
  replacement?: Replacement;
}

/** The source of `toolshift explain` and of the rule pages. */
export interface RuleDoc {
  /** One sentence: when the rule fires. */
  summary: string;
  /** What goes wrong at run time. */
  why: string;
  fix: string;
  example?: { bad: string; good: string };
  /** What its claims about other programs rest on. */
  sources?: readonly string[];
}

/**
 * A rule has either method or both. The engine subtracts what `check` finds on the base, by fingerprint. Where both
 * report one fingerprint, the report of `compare` stands.
 */
export interface Rule {
  id: string;
  severity: Severity;
  section?: CommentSection;
  /** Its findings block only as errors, whatever `fail-on` says. */
  advisory?: boolean;
  doc: RuleDoc;
  /** The most new findings of one severity that are worth reading in one toolset. */
  most?: number;
  /** Ignoring this other rule for a tool or pair silences this one too. */
  ignoredWith?: string;
  check?(side: ToolsetSide): RuleReport[];
  compare?(evidence: Evidence): RuleReport[];
}
