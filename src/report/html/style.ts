/** Blue and orange, which stay apart for every common kind of colour blindness. */
export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --faint: #59636e; --line: #d8dee4; --panel: #f6f8fa;
  --right: #0b62c4; --wrong: #b84a00; --right1: #d7e8fc; --right2: #9cc5f5; --wrong1: #ffe3c9; --wrong2: #fdb577; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --text: #e6edf3; --faint: #9ba5b0; --line: #2c333b; --panel: #161b22;
    --right: #6cb2ff; --wrong: #ffa557; --right1: #15304f; --right2: #1f548f; --wrong1: #4a2a10; --wrong2: #864412; }
}
body { margin: 0 auto; padding: 24px 20px 64px; max-width: 1080px; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 8px; font-size: 26px; line-height: 1.25; }
h2 { margin: 32px 0 0; padding-bottom: 6px; border-bottom: 1px solid var(--line); font-size: 19px; }
h3 { margin: 28px 0 6px; font-size: 16px; }
p { margin: 6px 0 12px; }
code { font: 0.88em ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
small { display: block; font-size: 12px; }
small, i, .faint, .corner, .list th { color: var(--faint); }
summary { padding: 6px 0; cursor: pointer; }
.warning { padding: 8px 12px; border-left: 4px solid var(--wrong); background: var(--panel); }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }

.list { width: 100%; min-width: 640px; table-layout: fixed; }
.list th, .list td { padding: 4px 16px 4px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
.list th { font-size: 13px; font-weight: 500; }
.accuracies th:nth-child(1), .tokens th:nth-child(1) { width: 35%; }
.accuracies th:nth-child(2) { width: 16%; }
.accuracies th:nth-child(3), .tokens th:nth-child(3) { width: 8%; }
.tokens th:nth-child(4) { width: 20%; }
.tokens tr > :nth-child(n + 3) { text-align: right; }
.failures th:nth-child(1) { width: 44%; }
.bar, .bar span { display: block; height: 10px; }
.bar { margin-top: 6px; }
.bar span { background: var(--right); }
.bar.accuracy { background: var(--wrong2); }

.right { --strong: var(--right); --weak: var(--right1); --middle: var(--right2); }
.wrong { --strong: var(--wrong); --weak: var(--wrong1); --middle: var(--wrong2); }
.shade1 { background: var(--weak); }
.shade2 { background: var(--middle); }
.shade3 { background: var(--strong); color: var(--page); }
.key { display: inline-block; width: 11px; height: 11px; }
.matrix { font-size: 13px; white-space: nowrap; }
.matrix th { padding: 0; font-weight: 400; }
.matrix th span { display: inline-block; overflow: hidden; text-overflow: ellipsis; vertical-align: bottom; max-inline-size: 336px; }
.matrix thead th { padding-bottom: 6px; vertical-align: bottom; }
.matrix thead span { writing-mode: vertical-rl; transform: rotate(180deg); text-align: left; }
.matrix tbody th { position: sticky; left: 0; padding-right: 8px; background: var(--page); text-align: right; }
.matrix tbody span { max-inline-size: min(336px, 45vw); }
.matrix tbody td { min-width: 25px; height: 25px; padding: 0; border: 1px solid var(--line); text-align: center; }
.matrix tbody tr:hover th { background: var(--panel); }
.matrix .missed { box-shadow: inset 0 0 0 2px var(--right2); }
.corner { padding: 0 8px 6px 0; text-align: right; vertical-align: bottom; }
.overview { display: block; width: 100%; max-width: 640px; background: var(--panel); }
.overview rect { fill: var(--strong); stroke: var(--strong); stroke-width: 1px; vector-effect: non-scaling-stroke; }
.overview .shade1 { opacity: 0.55; }
.overview .shade2 { opacity: 0.8; }
@media print { * { print-color-adjust: exact; } }
`;
