import type { Revision } from '../../../../host/revision/types.ts';
import type { ProposedServer } from '../../../../model/proposed-server.ts';

export interface Manifest {
  revision: Revision;
  path: string;
  /** `.` for the root of the repository. */
  folder: string;
  text: string;
}

/** Knows how the packages of one toolchain are built and started. */
export interface Launcher {
  /** Matches the file name of its manifests. */
  manifest: RegExp;
  /** Of the source files in such a package. */
  extensions: readonly string[];
  /** Undefined unless the package has a program that is the checkout's own code. */
  propose(manifest: Manifest): Promise<ProposedServer | undefined>;
}
