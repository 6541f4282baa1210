/** A tag of Jinja, Helm, Handlebars or EJS, or a variable that a generator fills in. */
export const PLACEHOLDER = /\{[{%]|<%|\$\{/;

/** A line that starts with a tag, or whose value or expected tool is one. */
const TAG_AS_VALUE =
  /^[\s-]*("?[\w.-]+"?:\s*)?(\{[{%]|<%|\$\{)|\bname"?:\s*["']?[\w-]*(\{\{|<%|\$\{)|->\s*(\{\{|<%|\$\{)/m;
const TEMPLATE_PATH = /\{\{|(^|[/._-])(templates?|tmpl|skeletons?|scaffolds?)[/.]/i;

/** Whether a file that cannot be read is only the pattern that a generator makes files from. */
export function isTemplate(file: string, text: string): boolean {
  return TAG_AS_VALUE.test(text) || (TEMPLATE_PATH.test(file) && PLACEHOLDER.test(text));
}
