import { pointer, type Path } from './json.ts';
import type { Tool } from './tool.ts';

/** The line of the part of a tool at `path`, or of the nearest enclosing part whose line is known. */
export function locate(tool: Tool, path: Readonly<Path> = []): { file: string; line: number } {
  for (let depth = path.length; depth > 0; depth--) {
    const span = tool.spans[pointer(path.slice(0, depth))];
    if (span) return { file: span.file, line: span.line };
  }
  return { file: tool.file, line: tool.line };
}
