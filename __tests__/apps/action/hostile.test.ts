import { expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { annotate, say } from '../../../src/apps/action/log.ts';
import { lineCommentBody, markedFindings } from '../../../src/apps/github/line-text.ts';
import { lineMapper } from '../../../src/apps/github/patch-lines.ts';
import { decodeState, EMPTY_STATE, encodeState } from '../../../src/apps/github/state.ts';
import type { Finding, Fix } from '../../../src/model/finding.ts';
import { hash } from '../../../src/model/text/hash.ts';
import { standInGitHub } from '../../support/github/index.ts';
import { commandsIn } from '../../support/github/runner.ts';
import { adding, SHOP } from '../../support/github/shop.ts';
import { definition } from '../../support/tools.ts';

const COMMANDS = ['::', ':', 'error', 'add-mask', '##[', '#', '[', 'group]', '%0A', ',', 'x'];
const SPACES = [' ', '\t', '\n', '\r', '\u0085', '\u00A0', '\u2028'];
const MARKUP = ['`', '```', '@someone', '![a](http://example.com/a.png)', '<img src=a>', '<!--', '-->'];
const hostile = fc
  .array(fc.constantFrom(...COMMANDS, ...SPACES, ...MARKUP), { maxLength: 12 })
  .map((pieces) => pieces.join(''));
const RUNS = { seed: 7, numRuns: 2000 };

function written(write: () => void) {
  const spy = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  write();
  const output = spy.mock.calls.map(([chunk]) => String(chunk)).join('');
  spy.mockRestore();
  return output;
}

test('no text in the log is a workflow command, and an annotation is exactly one', () => {
  fc.assert(
    fc.property(hostile, hostile, (text, file) => {
      expect(commandsIn(written(() => say(text)))).toEqual([]);
      const annotation = written(() => annotate('error', text, { title: 'Title', file, line: 3 }));
      expect(annotation).toMatch(/^::error title=Title,(file=[^,:\r\n]*,)?line=3::[^\r\n]*\r?\n$/);
      expect(annotation).not.toContain('##[');
    }),
    RUNS,
  );
});

test.each(['terminal', 'json'])('a hostile pull request issues no command with format %s', async (format) => {
  const text = 'a\n::add-mask::x\r  ::stop-commands::y ##[error]z\n\u0085::debug::w\u202E';
  const hub = await standInGitHub(SHOP);
  const pull = hub.open({
    ...adding(definition(text, text, { [text]: text })),
    '\n::debug::file.routing.json': [{ message: text, expect: `${text}!` }],
  });
  const run = await hub.run(hub.on.pullRequest(pull), { inputs: { format } });
  expect(run.commands).toEqual(
    expect.arrayContaining(['incomplete', 'hidden-text'].map((title) => expect.stringContaining(title))),
  );
  const foreign = run.commands.filter(
    (line) => !/^::(error|warning) title=Toolshift%3A /.test(line) || line.includes('##['),
  );
  expect(foreign).toEqual([]);
});

test('no text in a line comment mentions anyone, adds markup, forges a marker or leaves the suggestion', () => {
  fc.assert(
    fc.property(hostile, hostile, (text, after) => {
      const finding = { rule: 'overlap', fingerprint: 'abc', message: text, remedy: text } as Finding;
      const fix = {
        after,
        summary: text,
        tested: { router: text, cases: 1, repaired: 1, broken: 0 },
        tokens: 4,
      } as Fix;
      const body = lineCommentBody('job', [finding], fix);
      const html = micromark(body, {
        allowDangerousHtml: true,
        extensions: [gfm()],
        htmlExtensions: [gfmHtml()],
      });
      expect(markedFindings(body, 'job')).toEqual(['abc']);
      expect(html.replace(/<code[^>]*>[^<]*<\/code>/g, '')).toMatch(
        /^<!--[^>]*-->\n<p><strong>overlap<\/strong>[^<@]*<\/p>\n<p>[^<@]*<\/p>\n<pre><\/pre>$/,
      );
    }),
    { ...RUNS, numRuns: 500 },
  );
});

test('the hidden state survives any reason, stays inside its HTML comment, and is bounded', () => {
  const grant = { by: 'maintainer', via: 'comment' as const, fingerprints: ['abc'] };
  fc.assert(
    fc.property(hostile, (reason) => {
      const state = { ...EMPTY_STATE, grants: [{ ...grant, reason }] };
      expect(encodeState(state)).toMatch(/^[\w+/=]+$/);
      expect(decodeState(encodeState(state))).toEqual(state);
    }),
    { ...RUNS, numRuns: 200 },
  );
  const open = Array.from({ length: 5000 }, (_, index) => hash(index).slice(0, 16));
  const large = encodeState({ ...EMPTY_STATE, open, grants: [{ ...grant, reason: '' }] });
  expect(large.length).toBeLessThanOrEqual(30_000);
  expect(decodeState(large).grants).toHaveLength(1);
  expect(decodeState(large).open.length).toBeGreaterThan(2000);
  expect(decodeState(large.slice(0, 50))).toEqual(EMPTY_STATE);
});

test('lines of the test merge map only to the same lines of the head', () => {
  const lines = fc.array(fc.constantFrom('{', '}', 'a', 'b', 'c'), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(lines, lines, fc.nat(), fc.nat(2), (merged, head, start, extra) => {
      const range = {
        line: (start % merged.length) + 1,
        endLine: Math.min(merged.length, (start % merged.length) + 1 + extra),
      };
      const mapped = lineMapper(merged.join('\n'), head.join('\r\n'))(range);
      const text = merged.slice(range.line - 1, range.endLine);
      expect(mapped ? head.slice(mapped.line - 1, mapped.endLine) : text).toEqual(text);
      expect(lineMapper(merged.join('\n'), ['new', ...merged].join('\n'))(range)).toEqual({
        line: range.line + 1,
        endLine: range.endLine + 1,
      });
    }),
    RUNS,
  );
});
