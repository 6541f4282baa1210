// A tool that is not reached is left out only where its siblings show that it would be, if it were served.

import { posix } from 'node:path';
import type { ToolDeclaration } from '../definitions/declarations.ts';

type Tools = readonly ToolDeclaration[];

/** Unreached tools in more files than this may not outnumber the reached: it is likelier that a path was missed. */
const FEW_FILES = 3;

function filesOf(tools: Tools): string[] {
  return tools.map(({ tool }) => tool.file);
}

export function isCredible(reached: Tools, unreached: Tools): boolean {
  const areFew = new Set(filesOf(unreached)).size <= FEW_FILES || unreached.length <= reached.length;
  return reached.length > 0 && areFew;
}

/** How it is written: registered or only shaped like a tool, as a function, an object or neither. */
function mannersOf({ occurrences }: ToolDeclaration): string[] {
  return occurrences.map(({ candidate }) => `${candidate.certain} ${candidate.value?.kind}`);
}

/** `isOpaque` says that the package has code that finds modules without naming them, or that was not read. */
export function leftOut(reached: Tools, unreached: Tools, isOpaque: boolean): ToolDeclaration[] {
  const manners = new Set(reached.flatMap(mannersOf));
  const names = new Set(reached.map(({ tool }) => tool.name));
  // Such code takes a folder or a module at a time, so few of the tools there would be named outright.
  const isMostlyNamed = (file: string): boolean => {
    const [named, unnamed] = [filesOf(reached), filesOf(unreached)];
    const here = (files: string[]): number => files.filter((one) => one === file).length;
    const near = (files: string[]): number =>
      new Set(files.filter((one) => posix.dirname(one) === posix.dirname(file))).size;
    return here(named) > here(unnamed) || near(named) > near(unnamed);
  };
  return unreached.filter(
    (one) =>
      (names.has(one.tool.name) || mannersOf(one).some((manner) => manners.has(manner))) &&
      (!isOpaque || isMostlyNamed(one.tool.file)),
  );
}
