// Runs in jest's own process, before it starts the workers.
import { subscribe } from 'node:diagnostics_channel';

/**
 * Tests start git thousands of times, and on Linux each start copies the worker's page tables. With one heap in
 * huge pages there is little to copy. Systems without glibc ignore this.
 */
const CHEAP_FORKS = ['hugetlb=1', 'arena_max=1', 'mmap_threshold=0x2000000', 'trim_threshold=0x40000000']
  .map((setting) => `glibc.malloc.${setting}`)
  .join(':');

/** A thread that writes during a fork splits those huge pages, so V8 gets no helper threads. */
const V8_FLAGS = ['--single-threaded', '--sparkplug'];

/**
 * The runner lets jest exit before its workers do. Coverage is written when a worker exits, and `time` counts only
 * the processes that were waited for.
 */
function waitForWorkers() {
  const children = [];
  subscribe('child_process', (started) => children.push(started.process));
  process.once('beforeExit', () => {
    for (const worker of children.filter(({ connected }) => connected)) {
      // The pool would take the exit for a crash, and start another worker.
      worker.removeAllListeners('exit');
      worker.ref();
      worker.disconnect();
    }
  });
}

export default function prepareWorkers() {
  process.env.GLIBC_TUNABLES ??= CHEAP_FORKS;
  process.execArgv.push(...V8_FLAGS);
  waitForWorkers();
}
