import { normalPath } from '../../host/revision/globs.ts';
import { distinctFiles } from '../../host/revision/links.ts';
import type { Revision } from '../../host/revision/types.ts';
import { InputError, type Place } from '../../model/errors.ts';
import type { Path } from '../../model/json.ts';
import type { Config } from './schema.ts';

const CONFIG_FILE = /^(\.github\/)?toolshift\.ya?ml$/i;

export interface ConfigFile {
  config: Config;
  placeOf: (path: Readonly<Path>) => Required<Place>;
}

export const NO_CONFIG: ConfigFile = { config: {}, placeOf: () => ({ file: 'toolshift.yml', line: 1 }) };

/** Undefined when the revision has no config, or lacks the one that is `named`. */
export async function readConfig(revision: Revision, named?: string): Promise<ConfigFile | undefined> {
  const isConfig = (path: string): boolean =>
    named === undefined ? CONFIG_FILE.test(path) : path === normalPath(named);
  const [file, second] = distinctFiles(revision, [...revision.files.keys()].filter(isConfig));
  const link = [...(revision.unfollowed?.keys() ?? [])].find(isConfig);
  if (file === undefined && link !== undefined) {
    throw new InputError('This link leads to no file in the repository.', 'Put the config itself here.', {
      file: link,
    });
  }
  if (file === undefined) return undefined;
  if (second !== undefined) {
    throw new InputError(`There is a second config, \`${second}\`.`, 'Merge the two into one.', { file });
  }
  const { parseConfig } = await import('./parse.ts');
  return parseConfig(file, await revision.read(file));
}
