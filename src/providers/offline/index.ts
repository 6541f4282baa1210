import type { Settings } from '../../config/types.ts';
import { InputError } from '../../errors.ts';
import type { Host } from '../../host/types.ts';
import type { Log } from '../../review/types.ts';
import type { Router } from '../types.ts';
import { lexicalRouter } from './lexical.ts';

export function openOffline(
  use: 'auto' | 'lexical' | 'embedded',
  _settings: Settings,
  _host: Host,
  _log: Log,
): Promise<Router> {
  if (use === 'embedded') throw new InputError('This build has no `embedded` router.', 'Use `lexical`.');
  return Promise.resolve(lexicalRouter);
}
