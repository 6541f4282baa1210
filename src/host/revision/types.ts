import type { InputError } from '../../model/errors.ts';

/** The files of a repository at one moment. Paths are relative to its root and use forward slashes. */
export interface Revision {
  /** Absent for a working tree, staged files or a plain folder. */
  readonly commit?: string;
  /** They are what a commit in the making holds. */
  readonly staged?: boolean;
  /** Each path that leads to a regular file, with an id that is equal in two revisions only if the content is. */
  readonly files: ReadonlyMap<string, string>;
  /** Those of `files` that go through a link, each with the file's own path. */
  readonly linked?: ReadonlyMap<string, string>;
  /** Submodules, and links that lead to nothing in the repository, each with an id of what it points at. */
  readonly unfollowed?: ReadonlyMap<string, string>;
  /** Throws an InputError for a file that is missing, too large or not UTF-8. */
  read(path: string): Promise<string>;
  /** The text files with one of the `extensions` ('.ts') that contain one of the `words`, without reading each. */
  search(words: readonly string[], extensions: readonly string[]): Promise<string[]>;
  /**
   * A folder on disk that holds these files until `close`: the user's own checkout when it matches or they are staged in it, unless
   * `clean` asks for one with nothing installed or built. Absent where there is no clone.
   */
  folder?: (clean?: boolean) => Promise<string>;
  /** The user's checkout lacks some of these files, as a sparse one does, or has untracked ones or unstaged edits. */
  readonly differsOnDisk?: boolean;
  /** A hash of the edits on disk that staged files lack, if there are any. */
  readonly unstaged?: string;
  /** Why git could not give something that was asked of this revision, if that has happened. */
  gitFailure?: () => InputError | undefined;
  close(): Promise<void>;
}

export interface Revisions {
  base: Revision;
  head: Revision;
}

export interface RevisionRange extends Revisions {
  /** Those of the commits between the two, as far as they can be had. */
  messages?: () => Promise<string[]>;
}
