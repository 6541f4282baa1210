// Draws Markdown from standard input as GitHub would show a comment. It needs Chromium on the PATH.
// Usage: tsx scripts/picture.ts OUT.png [--dark] [--narrow] [--open]
import { execaSync } from 'execa';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const [path, ...flags] = process.argv.slice(2);
const css = readFileSync(new URL(import.meta.resolve('github-markdown-css/github-markdown.css')), 'utf8');
const html = micromark(readFileSync(0, 'utf8'), {
  allowDangerousHtml: true,
  extensions: [gfm()],
  htmlExtensions: [gfmHtml()],
});

const browser = await chromium.launch({
  executablePath: execaSync('which', ['chromium']).stdout,
  args: ['--disable-background-networking', '--disable-component-update'],
});
const page = await browser.newPage({
  viewport: { width: flags.includes('--narrow') ? 390 : 880, height: 100 },
  colorScheme: flags.includes('--dark') ? 'dark' : 'light',
  deviceScaleFactor: 1.5,
});
await page.setContent(
  `<!doctype html><meta charset="utf-8"><style>${css} body.markdown-body { padding: 16px; font-size: 14px }</style>
  <body class="markdown-body">${flags.includes('--open') ? html.replaceAll('<details>', '<details open>') : html}`,
);
await page.screenshot({ path, fullPage: true });
await browser.close();
