export function renderJson(result: unknown): string {
  // The Actions runner obeys `##[` anywhere in a log line. In JSON the escape reads back the same.
  return JSON.stringify(result, null, 2).replaceAll('##[', '#\\u0023[');
}
