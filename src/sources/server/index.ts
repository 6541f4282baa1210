import pLimit from 'p-limit';
import type { Locations, ServerSpec } from '../../config/types.ts';
import type { Place } from '../../errors.ts';
import type { Child, ExecOptions, Host } from '../../host/types.ts';
import type { Revision } from '../../revision/types.ts';
import { hash } from '../../text/hash.ts';
import type { Json } from '../../toolset/json.ts';
import { readToolList } from '../files/shapes.ts';
import type { Found } from '../types.ts';
import { BUILD_TIMEOUT_MS, printedJson, succeeded } from './command.ts';
import { Failure } from './failure.ts';
import { askRemote, askStarted } from './server.ts';
import { expandVariables } from './variables.ts';

interface Reading {
  revision: Revision;
  place: Place;
  host: Host;
}

type Start = (command: string, options: Omit<ExecOptions, 'cwd'>) => Child;

// Two sides of one server would fight over its port, and two installs over one folder.
const oneAtATime = pLimit(1);

function found(listing: Json, place: Place): Found {
  const { tools, instructions } = readToolList(listing, place);
  const line = place.line ?? 1;
  const span = { file: place.file, start: 0, end: 0, line, endLine: line };
  return { tools, instructions: instructions ? [{ ...instructions, span }] : [], agents: [], notices: [] };
}

/** What `list` gets out of this revision's files. A commit is asked once for each `source`. */
async function snapshot(
  source: string | ServerSpec,
  { revision, place, host }: Reading,
  list: (start: Start) => Promise<Json>,
): Promise<Found> {
  const key = revision.commit && hash(['snapshot', 1, revision.commit, source]);
  const cached = key && (await host.cache.get(key));
  if (cached) return found(cached, place);

  const { run } = host;
  const cwd = run && (await revision.folder?.());
  if (!run || cwd === undefined) {
    throw new Failure(
      'These tools come from running code, which is not allowed or not possible in this run.',
      'Review them in a checkout, on the `pull_request` event, or read them from files with `tools:`.',
    );
  }
  const listing = await oneAtATime(() =>
    list((command, options) => {
      host.progress(
        `Running \`${command}\` ${revision.commit ? `at ${revision.commit.slice(0, 7)}` : `in ${cwd}`}`,
      );
      return run(command, { cwd, ...options });
    }),
  );
  const result = found(listing, place);
  if (key && result.tools.length > 0) await host.cache.set(key, listing);
  return result;
}

function readCommand(command: string, reading: Reading): Promise<Found> {
  return snapshot(command, reading, (start) =>
    printedJson(command, start(command, { input: '', timeoutMs: BUILD_TIMEOUT_MS })),
  );
}

async function readServer(spec: ServerSpec, reading: Reading): Promise<Found> {
  const { command, url = '', setup, env, timeoutMs } = spec;
  if (!command) return found(await askRemote(url, spec), reading.place);
  return snapshot(spec, reading, async (start) => {
    if (setup) {
      const child = start(setup, { env, input: '', timeoutMs: BUILD_TIMEOUT_MS });
      await succeeded(`The setup command \`${setup}\``, child, 'Check that it works in a fresh clone.');
    }
    return askStarted(command, spec, () => start(command, { env, timeoutMs }));
  });
}

/** The tools that a side's `server:` lists, or else those that its `command:` prints. */
export async function readRunning(
  locations: Locations,
  revision: Revision,
  place: Place,
  host: Host,
): Promise<Found> {
  const reading = { revision, place, host };
  const server = locations.server && expandVariables(locations.server, host.env, place);
  try {
    return await (server ? readServer(server.spec, reading) : readCommand(locations.command ?? '', reading));
  } catch (error) {
    throw error instanceof Failure ? error.toInputError(place, server?.conceal) : error;
  }
}
