// What tests import as `@jest/globals`: the runner's own functions, and the time limit that it lacks.

/** Tests start real processes, and a busy machine must not fail them. */
const TIMEOUT_MS = 120_000;

async function within(timeout, body) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`The test did not end within ${timeout} ms.`)), timeout);
  });
  try {
    await Promise.race([body(), late]);
  } finally {
    clearTimeout(timer);
  }
}

function withTimeout(declare) {
  return (name, body, timeout = TIMEOUT_MS) => declare(name, (...row) => within(timeout, () => body(...row)));
}

export const { afterAll, afterEach, beforeAll, beforeEach, describe, expect, jest } = globalThis;

export const test = Object.assign(withTimeout(globalThis.test), globalThis.test, {
  each: (table) => withTimeout(globalThis.test.each(table)),
});
