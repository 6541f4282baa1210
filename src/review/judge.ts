import { RULES, RULES_OF_TOOLS } from '../analyze/rules/index.ts';
import type { Rule, RuleReport } from '../analyze/rules/types.ts';
import { isEntry } from '../model/entry.ts';
import type { Evidence, ToolsetSide } from '../model/evidence.ts';
import type { Finding } from '../model/finding.ts';
import { matchesGlobs } from '../model/globs.ts';
import { locate } from '../model/locate.ts';
import { SEVERITIES, type Ignore, type Settings, type Severity } from '../model/settings.ts';
import { hash } from '../model/text/hash.ts';

function toolsOf({ tool, related = [] }: RuleReport): string[] {
  return tool === undefined ? related : [tool, ...related];
}

function fingerprintOf(
  rule: Rule,
  toolset: string,
  report: RuleReport,
  renamed?: ReadonlyMap<string, string>,
): string {
  const { tool = '', path = [], key } = report;
  return hash([rule.id, toolset, renamed?.get(tool) ?? tool, path, key]).slice(0, 16);
}

/** One tool in an ignore covers every finding that names it; several cover the findings among them. */
function covers({ tools: globs }: Ignore, report: RuleReport): boolean {
  const named = toolsOf(report);
  if (globs.length === 0) return true;
  const matches = (name: string): boolean => matchesGlobs(name, globs);
  return globs.length === 1 ? named.some(matches) : named.length > 0 && named.every(matches);
}

function severityOf(rule: Rule, report: RuleReport, { rules, shownOnly }: Settings): Severity {
  const configured = rules[rule.id];
  const severity = configured && configured !== 'off' ? configured : (report.severity ?? rule.severity);
  return (report.neverError || shownOnly) && severity === 'error' ? 'warning' : severity;
}

/** The base under the head's limits, so that a stricter config does not make old faults new. */
function underHeadPolicy(base: ToolsetSide, { settings }: ToolsetSide): ToolsetSide {
  const { targets, serverName, maxDescription, tokens } = settings;
  return {
    ...base,
    tools: [...base.tools, ...(base.elsewhere ?? [])],
    settings: { ...base.settings, targets, serverName, maxDescription, tokens },
  };
}

function reportsOf(rule: Rule, evidence: Evidence): RuleReport[] {
  const { base, head, renamed } = evidence;
  // Nobody here wrote a hosted tool's definition, so no fault in it is theirs.
  const hosted = new Set(head.tools.flatMap((tool) => (tool.hosted ? tool.name : [])));
  const onHead = (rule.check?.(head) ?? []).filter(({ tool }) => !hosted.has(tool ?? ''));
  const before = underHeadPolicy(base, head);
  const onBase = onHead.length > 0 && before.tools.length > 0 ? (rule.check?.(before) ?? []) : [];
  const known = new Set(onBase.map((report) => fingerprintOf(rule, head.name, report, renamed)));
  const checked = onHead.map((report) => ({
    ...report,
    existing: known.has(fingerprintOf(rule, head.name, report)),
  }));
  return [...checked, ...(rule.compare?.(evidence) ?? [])];
}

function withoutEntries(evidence: Evidence): Evidence {
  const { base, head, changes } = evidence;
  const entries = new Set([...base.tools, ...head.tools].filter(isEntry).map(({ name }) => name));
  if (entries.size === 0) return evidence;
  const ofTools = (side: ToolsetSide): ToolsetSide => ({
    ...side,
    tools: side.tools.filter((tool) => !isEntry(tool)),
    elsewhere: side.elsewhere?.filter((tool) => !isEntry(tool)),
  });
  return {
    ...evidence,
    base: ofTools(base),
    head: ofTools(head),
    changes: changes.filter(({ tool }) => !entries.has(tool)),
  };
}

/** Applies every rule to one toolset's evidence. */
export function judge(evidence: Evidence): Finding[] {
  const { name, formerName, settings } = evidence.head;
  const tools = new Map(evidence.head.tools.toReversed().map((tool) => [tool.name, tool]));
  const ofTools = withoutEntries(evidence);
  const findingOf = (rule: Rule, report: RuleReport): Finding => {
    const tool = report.tool === undefined ? undefined : tools.get(report.tool);
    const place = report.place ?? (tool && locate(tool, report.path));
    return {
      rule: rule.id,
      section: report.apart ? undefined : rule.section,
      severity: severityOf(rule, report, settings),
      advisory: rule.advisory,
      ...(report.quiet && { quiet: true, configured: rule.id in settings.rules }),
      state: report.existing ? 'existing' : 'new',
      fingerprint: fingerprintOf(rule, formerName ?? name, report),
      amount: report.amount,
      toolset: name,
      tool: report.tool ?? null,
      related: report.related ?? [],
      path: report.path ?? [],
      message: report.message,
      remedy: report.remedy,
      file: place?.file ?? null,
      line: place?.line ?? null,
      caseId: report.caseId,
      caseStands: report.caseStands,
      router: report.router,
      replacement: report.replacement,
    };
  };

  return RULES.filter(({ id }) => settings.rules[id] !== 'off')
    .flatMap((rule) => {
      const ignores = settings.ignore.filter(
        (ignore) => ignore.rule === rule.id || ignore.rule === rule.ignoredWith,
      );
      const reports = reportsOf(rule, RULES_OF_TOOLS.has(rule) ? ofTools : evidence).filter(
        (report) => !ignores.some((ignore) => covers(ignore, report)),
      );
      const findings = reports.map((report) => findingOf(rule, report));
      const distinct = [...new Map(findings.map((finding) => [finding.fingerprint, finding])).values()];
      return ['new', 'existing'].flatMap((state) =>
        SEVERITIES.flatMap((severity) =>
          distinct.filter((own) => own.state === state && own.severity === severity).slice(0, rule.most),
        ),
      );
    })
    .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
