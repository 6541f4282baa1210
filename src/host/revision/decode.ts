import { InputError } from '../../model/errors.ts';
import { LIMITS } from '../../model/limits.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decode(file: string, bytes: Uint8Array): string {
  if (bytes.length > LIMITS.fileBytes) {
    throw new InputError(
      `The file is larger than ${LIMITS.fileBytes / 1e6} MB.`,
      'Split it, or leave it out with `tools:` or `cases:` in toolshift.yml.',
      { file },
    );
  }
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError('The file is not UTF-8 text.', 'Save it as UTF-8.', { file });
  }
}

export function missingFile(file: string): InputError {
  return new InputError('There is no such file.', 'Check the path, and that git does not ignore it.', {
    file,
  });
}
