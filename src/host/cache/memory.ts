import type { Json } from '../../model/json.ts';
import type { Store } from '../types.ts';

/** A store that ends with the run. */
export function memoryStore(): Store {
  const entries = new Map<string, Json>();
  return {
    get: async (key) => entries.get(key),
    set: async (key, value) => void entries.set(key, value),
  };
}
