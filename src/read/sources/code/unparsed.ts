// A root that does not parse is an error if it plainly declares tools. If it only may, it is announced.

import { InputError } from '../../../model/errors.ts';
import { byShape } from './frameworks/by-shape.ts';
import { wrappers } from './frameworks/wrappers.ts';
import { withoutComments } from './languages/tokens.ts';
import type { Language } from './languages/types.ts';
import type { Project } from './project.ts';
import type { SourceFile } from './tree.ts';

/** A tag of Handlebars, Jinja, EJS or Go's templates, or a shell-style variable. Not JSX's `style={{ a: 1 }}`. */
const TAG = /\{%|<%|(?<!\w=)\{\{[^{}:,\n]*\}\}|\$\{\w+\}/;
const BLOCK_TAG = /\{%|<%|\{\{[#/]/;
const TEMPLATE_PATH =
  /(^|[/._-])(templates?|tmpl|skeletons?|scaffolds?|generators?|stubs?|plop|blueprints?)[/._-]/i;
const PLACEHOLDER = /\{[{%]|<%|\$\{?\w|__[A-Z]\w*__|[<%@]\w+[>%@]/;

/** Whether the file is only the pattern that a generator makes files from. */
function isTemplate({ path, text, language }: SourceFile, { place }: InputError): boolean {
  const outsideStrings = text.replace(language.stringOrComment, '');
  const faultyLine = text.split('\n')[(place?.line ?? 1) - 1] ?? '';
  return (
    BLOCK_TAG.test(outsideStrings) ||
    (TAG.test(outsideStrings) && TAG.test(faultyLine)) ||
    (TEMPLATE_PATH.test(path) && PLACEHOLDER.test(outsideStrings))
  );
}

const TOOL_SCHEMA_KEY = /input_?schema["']?\s*[:=]/i;

function declaresTools({ text, language }: SourceFile): boolean {
  const code = withoutComments(text, language);
  return language.frameworks.some(
    (framework) =>
      framework.marker.test(code) && (![byShape, wrappers].includes(framework) || TOOL_SCHEMA_KEY.test(code)),
  );
}

/** The faults of the roots that only may hold tools. It throws that of any other. */
export function doubtfulFaults(roots: ReadonlyMap<string, Language>, project: Project): InputError[] {
  return [...roots].flatMap(([path, language]) => {
    const { file, module } = project.parsed(path, language) ?? {};
    if (!file || !(module instanceof InputError)) return [];
    if (declaresTools(file) && !isTemplate(file, module)) throw module;
    return [module];
  });
}
