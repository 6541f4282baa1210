import { escapeRegExp } from '../../../../../model/text/patterns.ts';
import type { Project } from '../../project.ts';
import { installedRange, readOnce } from '../../publishing/versions.ts';

/** The version of a module in the go.mod that is nearest to `from`. It may be any if that file replaces the module. */
export function goRange(module: string, from: string, project: Project): string {
  const name = escapeRegExp(module);
  const required = (text: string): string[] =>
    new RegExp(`${name}\\b.*=>`).test(text)
      ? []
      : (new RegExp(`^(?:require)?[ \\t]*${name} v(\\S+)`, 'm').exec(text)?.slice(1) ?? []);
  const [manifest] = project.filesAbove(from, 'go.mod');
  const versions = manifest === undefined ? undefined : readOnce(project, manifest, module, required);
  return installedRange(undefined, versions ?? []);
}
