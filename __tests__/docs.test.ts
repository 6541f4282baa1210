import { describe, expect, test } from '@jest/globals';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

const LINK = /<(?:a href|img src)="([^"]*)"/g;
const HEADING = /<h\d>(.*?)<\/h\d>/g;
const HAS_SCHEME = /^[a-z]+:/;
/** A path into this repository's own folders. `src/` alone is also used for the reader's repository, in examples. */
const OWN_PATH =
  /(?<![\w./-])(?:src\/(?:model|host|analyze|read|route|review|report|apps)|__tests__|bench|scripts|conformance|schemas)\/[\w./-]*/g;
const PLACEHOLDER = /[A-Z]{2}/;

const RENDERED = new Map(
  PAGES.map((page) => [
    page,
    micromark(readFileSync(join(ROOT, page), 'utf8'), { extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
  ]),
);

function html(page: string): string {
  return RENDERED.get(page) ?? '';
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, captured = '']) => captured);
}

/** As GitHub makes them from the headings. */
function anchors(page: string): string[] {
  return captures(html(page), HEADING).map((heading) =>
    heading
      .replaceAll(/<[^>]*>|&\w+;|[^\w -]/g, '')
      .replaceAll(' ', '-')
      .toLowerCase(),
  );
}

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(ROOT, target))) return false;
  return anchor === undefined || anchors(target).includes(anchor);
}

describe.each(PAGES)('%s', (page) => {
  test('has no relative link to a missing file or heading', () => {
    const links = captures(html(page), LINK).filter((link) => !HAS_SCHEME.test(link));
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });

  test('names no path that the repository lacks', () => {
    // Blocks of YAML are examples of a user's config, with the user's paths.
    const text = readFileSync(join(ROOT, page), 'utf8').replaceAll(/```yaml.*?```/gs, '');
    const paths = (text.match(OWN_PATH) ?? []).map((path) => path.replace(/\.$/, ''));
    expect(paths.filter((path) => !PLACEHOLDER.test(path) && !existsSync(join(ROOT, path)))).toEqual([]);
  });
});

test('the README links to every page', () => {
  const linked = new Set(captures(html('README.md'), LINK).map((link) => join(link.replace(/#.*/, ''))));
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.has(page))).toEqual([]);
});
