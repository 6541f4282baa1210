import type { Run } from '../evaluator/run.ts';
import type { Project } from '../project.ts';
import type { Module, SourceFile } from '../tree.ts';
import type { EvaluatedCall, Dict, Unknown, Value } from '../values.ts';

export interface Language {
  extensions: readonly string[];
  /** Loads the parser. What it gives throws an InputError for a file with a syntax error. */
  load(): Promise<(file: SourceFile) => Module>;
  /** Finds most import specifiers without parsing. */
  importsIn(text: string): string[];
  /** The files that an import names. Undefined for a dependency. */
  resolve(specifier: string, from: string, project: Project): string[] | undefined;
  /** Files above a source file that say which versions it runs on. */
  manifests?: readonly string[];
  /** False only if the text cannot export the name, which spares parsing it. */
  mayExport(text: string, name: string): boolean;
  /** The specifier of a module inside another, where a language has those. */
  submodule?(specifier: string, name: string): string;
  /** What is known of a name from the standard library or a dependency. */
  external?(origin: string, value: Unknown): Value | undefined;
  /** Functions of the standard library and of dependencies, by origin. `*.name` is that name in any package. */
  library: ReadonlyMap<string, Builtin>;
  /** The JSON Schema that a value stands for. Undefined if it is no schema. */
  schema(value: Value, run: Run): Value | undefined;
  emptyIsFalse: boolean;
  frameworks: readonly Framework[];
}

/** Undefined when the result cannot be worked out. */
export type Builtin = (call: EvaluatedCall) => Value | undefined;

/** Recognises definitions among the values that the evaluator makes. */
export interface Framework {
  /** Matches the text of a file, class or function that is worth evaluating. */
  marker: { test(text: string): boolean };
  /** Sees every call. A result takes the place of the call's own. */
  call?: Builtin;
  /** Sees every object literal, struct and instance. */
  object?(object: Dict, run: Run): void;
}
