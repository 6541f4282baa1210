// The types on which the official SDK's `AddTool` panics. conformance/ holds each case against it.

import type { Path } from '../../../../../model/json.ts';
import { escapeRegExp } from '../../../../../model/text/patterns.ts';
import type { Run } from '../../evaluator/run.ts';
import { STEP_COSTS } from '../../limits.ts';
import { acrossVersions, type Fault } from '../../publishing/faults.ts';
import { installedRange, readOnce } from '../../publishing/versions.ts';
import type { Site } from '../../tree.ts';
import type { Value } from '../../values.ts';
import { jsonFields } from './structs.ts';

export const OFFICIAL_SDK = 'github.com/modelcontextprotocol/go-sdk';
/** The first version with today's `AddTool`. */
const PANICS_SINCE = '0.3.0';

/** A tag whose first word has an equals sign, as the keywords of invopop/jsonschema do, or an empty one. */
const REFUSED_TAG = /^\S*=|^$/;

/** The steps from the schema of a pointer, slice or map to that of its element. */
const ELEMENT_PATHS = new Map<string | undefined, Path>([
  ['*', []],
  ['[]', ['items']],
  ['map', ['additionalProperties']],
]);

function panicsIn(type: Value | undefined, path: Path, enclosing: Value[], run: Run): Fault[] {
  run.step(STEP_COSTS.reflectedType);
  if (type?.kind === 'unknown') {
    const steps = ELEMENT_PATHS.get(type.name);
    return steps ? panicsIn(type.args?.[0], [...path, ...steps], enclosing, run) : [];
  }
  if (type?.kind !== 'class') return [];
  if (enclosing.includes(type)) {
    const problem = `holds a \`${type.node.name}\` inside itself, and the SDK infers no schema for a recursive type.`;
    return [{ key: 'cycle', effect: 'start', path, problem, remedy: 'Give the tool a schema of your own.' }];
  }
  return jsonFields(type).flatMap((field): Fault[] => {
    const inner = [...path, 'properties', field.name];
    const tag = field.tag('jsonschema')?.text;
    if (tag === undefined || !REFUSED_TAG.test(tag))
      return panicsIn(field.type, inner, [...enclosing, type], run);
    return [
      {
        key: 'tag',
        effect: 'start',
        path: inner,
        problem: `has a \`jsonschema\` tag that ${tag ? 'starts with `word=`' : 'is empty'}, which the SDK refuses.`,
        remedy:
          'Write only the description in the tag. A field is required unless its `json` tag has `omitempty`.',
      },
    ];
  });
}

/** The version in the nearest go.mod, unless that file replaces the module. */
function sdkRange({ file }: Site, { project }: Run): string {
  const module = escapeRegExp(OFFICIAL_SDK);
  const required = (text: string): string[] =>
    new RegExp(`${module}\\b.*=>`).test(text)
      ? []
      : (new RegExp(`^(?:require)?\\s*${module} v(\\S+)`, 'm').exec(text)?.slice(1) ?? []);
  const [manifest] = project.filesAbove(file.path, 'go.mod');
  return installedRange(undefined, (manifest && readOnce(project, manifest, OFFICIAL_SDK, required)) || []);
}

/** What is wrong with a type that the SDK infers a schema from, in a call at `at`. */
export function inferenceFaults(type: Value, at: Site, run: Run): (Fault | undefined)[] {
  return panicsIn(type, [], [], run).map((fault) =>
    acrossVersions((atLeast) => (atLeast(sdkRange(at, run), PANICS_SINCE) ? fault : undefined)),
  );
}
