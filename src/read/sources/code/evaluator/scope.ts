import type { Value } from '../values.ts';
import type { Run } from './run.ts';

export class LexicalScope {
  readonly run: Run;
  readonly parent: LexicalScope | undefined;
  readonly values: Map<string, Value> = new Map();
  /** Names whose value is worked out when it is first read. */
  deferred: Map<string, () => Value> | undefined;

  constructor(run: Run, parent?: LexicalScope) {
    this.run = run;
    this.parent = parent;
  }

  child(): LexicalScope {
    return new LexicalScope(this.run, this);
  }

  defer(name: string, make: () => Value): void {
    this.values.delete(name);
    (this.deferred ??= new Map()).set(name, make);
  }

  has(name: string): boolean {
    return this.values.has(name) || (this.deferred?.has(name) ?? false);
  }

  /** Undefined too for a name that depends on itself. */
  own(name: string): Value | undefined {
    const make = this.deferred?.get(name);
    if (make) {
      this.deferred?.delete(name);
      try {
        this.values.set(name, make());
      } catch (error) {
        this.deferred?.set(name, make);
        throw error;
      }
    }
    return this.values.get(name);
  }

  holder(name: string): LexicalScope | undefined {
    return this.has(name) ? this : this.parent?.holder(name);
  }
}
