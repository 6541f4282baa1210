// What a name stands for, across files.

import { groupBy } from '../../../../model/collections.ts';
import { cached, memoized } from '../../../../model/memo.ts';
import { WHOLE } from '../evaluator/modules.ts';
import type { Project } from '../project.ts';
import type { SourceFile } from '../tree.ts';
import { stemOf } from './files.ts';
import { mentionsIn } from './mentions.ts';
import { exportedAs, type Outline, type Part } from './outline.ts';

/** A module as a value, as one file imports it. */
export interface Namespace {
  kind: 'namespace';
  from: string;
  importer: SourceFile;
}

export type Target = Part | Namespace;

/** A path or an alias of the repository's own, and no package. */
const OWN_SPECIFIER = /^(?:\.{1,2}\/|[@~#$]\/|[~#$]\w|src\/|@(?:src|app|lib|tools)\/)/;
/** Imports of imports are followed no further. */
const MAX_HOPS = 12;

export class Names {
  readonly outlines: ReadonlyMap<string, Outline>;
  readonly #project: Project;
  readonly #byStem: Map<string, string[]>;
  readonly #exports = new Map<string, Target[]>();

  constructor(outlines: ReadonlyMap<string, Outline>, project: Project) {
    this.outlines = outlines;
    this.#project = project;
    this.#byStem = groupBy(outlines.keys(), stemOf);
  }

  /** An import of the repository's own that cannot be resolved may be of any file of its name. */
  paths(from: string, importer: SourceFile): string[] {
    const paths = this.#project.resolve(from, importer.path, importer.language);
    return paths ?? (OWN_SPECIFIER.test(from) ? this.#byStem.get(stemOf(from)) : undefined) ?? [];
  }

  /** Shadowing is ignored, so a name stands for every declaration in whose scope it is. */
  inFile(outline: Outline, name: string, position: number, hops: number = 0): Target[] {
    const { file, module, declared } = outline;
    const own = (declared.get(name) ?? []).filter(
      ({ scope }) => scope && scope.start <= position && position < scope.end,
    );
    const imported = (this.#bindings(outline).get(name) ?? []).flatMap((binding): Target[] => {
      const namespace: Namespace = { kind: 'namespace', from: binding.from, importer: file };
      return binding.name === undefined ? [namespace] : this.member(namespace, binding.name, hops + 1);
    });
    if (module.exports) return [...own, ...imported];
    const dotted = (this.#bindings(outline).get('.') ?? []).map(({ from }) => from);
    const starred = [...module.starImports, ...dotted].flatMap((from) =>
      own.length + imported.length > 0
        ? []
        : this.member({ kind: 'namespace', from, importer: file }, name, hops + 1),
    );
    return [...own, ...imported, ...starred];
  }

  member({ from, importer }: Namespace, name: string, hops: number = 0): Target[] {
    const key = `${importer.path} ${from} ${name}`;
    const known = this.#exports.get(key);
    if (known || hops > MAX_HOPS) return known ?? [];
    const inner = importer.language.imports.submodule?.(from, name);
    const submodule: Target[] =
      inner && this.paths(inner, importer).length > 0 ? [{ kind: 'namespace', from: inner, importer }] : [];
    // Modules may import each other's names in a circle.
    this.#exports.set(key, submodule);
    const found = this.#outlinesOf(from, importer).flatMap((outline) => this.#exported(outline, name, hops));
    const all = [...found, ...submodule];
    this.#exports.set(key, all);
    return all;
  }

  /** Every part that a module hands out. */
  everythingIn(namespace: Namespace, seen: Set<Outline> = new Set()): Part[] {
    // A package that names itself is no value, so this is a variable of its name.
    if (namespace.importer.language.links?.ownName) return [];
    return this.#outlinesOf(namespace.from, namespace.importer).flatMap((outline) => {
      if (seen.has(outline)) return [];
      seen.add(outline);
      const { file, module, declared } = outline;
      const locals = module.exports
        ? [
            ...module.exports.values(),
            ...[...declared.keys()].filter((name) => name.startsWith(exportedAs(''))),
          ]
        : [...declared.keys(), ...this.#bindings(outline).keys()];
      const starred = module.starImports.map((from): Target => ({ kind: 'namespace', from, importer: file }));
      return [...locals.flatMap((local) => this.inFile(outline, local, 0)), ...starred].flatMap((target) =>
        target.kind === 'namespace' ? this.everythingIn(target, seen) : [target],
      );
    });
  }

  #outlinesOf(from: string, importer: SourceFile): Outline[] {
    return this.paths(from, importer).flatMap((path) => this.outlines.get(path) ?? []);
  }

  #exported(outline: Outline, name: string, hops: number): Target[] {
    const { file, module, declared } = outline;
    if (!module.exports) {
      // Where a package's files see each other's names, their imports are their own.
      const isPackage = file.language.links?.ownName !== undefined;
      return isPackage
        ? (declared.get(name) ?? []).filter(({ scope }) => scope?.start === 0)
        : this.inFile(outline, name, 0, hops);
    }
    const local = module.exports.get(name);
    if (local !== undefined) return this.inFile(outline, local, 0, hops);
    const whole = (declared.get(exportedAs(WHOLE)) ?? []).map(
      (part) => part.children.find((entry) => entry.kind === 'entry' && entry.name === name) ?? part,
    );
    const starred = module.starImports.flatMap((from) =>
      this.member({ kind: 'namespace', from, importer: file }, name, hops + 1),
    );
    return [...(declared.get(exportedAs(name)) ?? []), ...whole, ...starred];
  }

  readonly #ownNames = new Map<string, string | undefined>();

  readonly #bindings = memoized(({ file, imported }: Outline) => {
    const written = mentionsIn(file).links.flatMap(({ from, bindings = [] }) => {
      if (from === undefined) return [];
      const local = cached(this.#ownNames, from, () =>
        file.language.links?.ownName?.exec(this.#outlinesOf(from, file)[0]?.file.text ?? '')?.at(1),
      );
      return [...bindings, ...(local ? [{ local }] : [])].map((binding) => ({ ...binding, from }));
    });
    const all: Outline['imported'] = [...imported, ...written];
    return groupBy(all, ({ local }) => local);
  });
}
