import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as S,b,c as R,d as w}from"./chunk-3R5TKUTB.js";import{c as x}from"./chunk-ZB4AU24N.js";import{j as v}from"./chunk-6Y6ACNZG.js";import{o as H}from"./chunk-WOZFP53V.js";import"./chunk-CYZCLQ6P.js";import"./chunk-C3C356EP.js";import{b as T}from"./chunk-V4KE2JOD.js";import{e as M}from"./chunk-VZ6EPYTR.js";import"./chunk-F75TVYAT.js";import{f as g}from"./chunk-R46U242P.js";import"./chunk-YB5R6NKF.js";import"./chunk-UNTDN5LJ.js";import"./chunk-ITHAPVD7.js";import"./chunk-IOM5EUYF.js";import{a as u,d as m,f as k}from"./chunk-KTZQQ5H7.js";import"./chunk-7ZWPI5KI.js";function A(n){return n===!1||n===void 0?"":Array.isArray(n)?n.map(A).join(""):typeof n=="object"?n.source:H(String(n))}function l(n,...o){return{source:n.map((e,t)=>e+A(o[t])).join("")}}function d(n,o="tool"){return n===null?l`<i>no ${o}</i>`:l`<code>${n}</code>`}function y(n,o,e){let t=o>0?100*n/o:0;return l`<span class="bar ${e}" aria-hidden="true"><span style="width:${t.toFixed(1)}%"></span></span>`}var $=20,D=5;function h(n,o,e){let t=l`<thead><tr>${o.map(s=>l`<th scope="col">${s}</th>`)}</tr></thead>`,a=s=>{let i=s.map(c=>l`<tr>${c.map(p=>l`<td>${p}</td>`)}</tr>\n`);return l`<div class="scroll"><table class="list ${n}">${t}<tbody>${i}</tbody></table></div>`};if(e.length<$+D)return a(e);let r=e.slice($);return l`${a(e.slice(0,$))}<details><summary>${r.length} more</summary>${a(r)}</details>`}function _({tool:n,total:o,lostTo:e}){let t=new Map(e.map(r=>[r.tool,r.cases])),a=o-e.reduce((r,{cases:s})=>r+s,0);return{expected:n,total:o,picks:a>0?t.set(n,a):t}}function P(n){let o=n.flatMap(({expected:a,picks:r})=>Array.from(r,([s,i])=>({expected:a,picked:s,cases:i}))).toSorted((a,r)=>r.cases-a.cases),e=new Map;for(let a of o.flatMap(({expected:r,picked:s})=>[r,s]))e.set(a,{labels:[a],cases:0});for(let{expected:a,picked:r,cases:s}of o){let[i,c]=[e.get(a),e.get(r)];if(!(!i||!c||a===r||a===null||r===null)&&(i.cases+=s,i!==c)){i.cases+=c.cases,i.labels.push(...c.labels);for(let p of c.labels)e.set(p,i)}}return[...new Set(e.values())].toSorted((a,r)=>r.cases-a.cases||String(a.labels[0]).localeCompare(String(r.labels[0]),"en")).flatMap(({labels:a})=>a).toSorted((a,r)=>+(a===null)-+(r===null))}function C(n){let o=new Map(n.map(t=>[t.tool,_(t)])),e=P([...o.values()]);return{columns:e,rows:e.flatMap(t=>o.get(t)??[])}}function O({rows:n,columns:o}){let e=[];for(let t of n.filter(({expected:a,total:r,picks:s})=>s.get(a)!==r)){let a=[t.expected,...t.picks.keys()],r=e.at(-1),s=new Set([...r?.used??[],...a]);r&&s.size<=28?Object.assign(r,{rows:[...r.rows,t],used:s}):e.push({rows:[t],used:new Set(a)})}return e.map(t=>{let a=t.rows.map(({expected:r})=>r);return{rows:t.rows,columns:[...a,...o.filter(r=>t.used.has(r)&&!a.includes(r))]}})}var I=3,G=2;function E({expected:n,total:o,picks:e},t,a){let r=e.get(t)??0;return{kind:`${t===n?"right":"wrong"} shade${Math.ceil(I*r/o)}`,title:`${n??`no ${a}`} \u2192 ${t??`no ${a}`}: ${r} of ${m(o,"case")}`}}function L({rows:n,columns:o},e){let t=o.map(s=>l`<th scope="col" title="${s??""}"><span>${d(s,e)}</span></th>`),a=n.map(s=>{let i=o.map(c=>{if(!s.picks.has(c))return c===s.expected?l`<td class="missed"></td>`:l`<td></td>`;let{kind:p,title:f}=E(s,c,e);return l`<td class="${p}" title="${f}">${s.picks.get(c)}</td>`});return l`<tr><th scope="row" title="${s.expected??""}"><span>${d(s.expected,e)}</span></th>${i}</tr>\n`}),r=l`<td class="corner">picked →<br>expected ↓</td>`;return l`<div class="scroll"><table class="matrix"><thead><tr>${r}${t}</tr></thead><tbody>${a}</tbody></table></div>`}function J({rows:n,columns:o},e){let t=new Map(o.map((s,i)=>[s,i])),a=n.flatMap(s=>Array.from(s.picks.keys(),i=>{let{kind:c,title:p}=E(s,i,e);return l`<rect x="${t.get(i)}" y="${t.get(s.expected)}" width="1" height="1" class="${c}"><title>${p}</title></rect>`})),r=o.length;return l`<svg class="overview" viewBox="-1 -1 ${r+2} ${r+2}" role="img" aria-label="The whole confusion matrix">${a}</svg>`}function z(n,o){let e=C(n),t=l`<p class="faint">A row is what the cases expect, and a column what was picked: <span class="key right shade3"></span> the right ${o}, <span class="key wrong shade3"></span> another. The stronger the colour, the more of the row's cases.</p>`;if(e.columns.length<=28)return l`${t}${L(e,o)}`;let a=O(e),r=a.reduce((c,{rows:p})=>c+p.length,0),s=a.map((c,p)=>l`<details${p<G&&" open"}><summary>${d(c.rows[0]?.expected??null,o)}${c.rows.length>1&&` and ${c.rows.length-1} more`}</summary>${L(c,o)}</details>`),i=r>0?`The ${m(r,"row")} with a wrong pick, with names:`:"No row has a wrong pick.";return l`${t}${J(e,o)}<p>Above, all ${m(e.rows.length,"row")}; point at a square for its names. ${i}</p>${s}`}var j=`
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
`;function B(n,o){return n.map((e,t)=>[t>0&&o,e])}function F(n,o){let e=n.map(({tool:t,passed:a,total:r,lostTo:s})=>{let i=s.map(p=>l`${d(p.tool,o)} ${p.cases}`),c=r-a-s.reduce((p,{cases:f})=>p+f,0);return c>0&&i.push(l`<i>right ${o}, wrong call</i> ${c}`),[d(t,o),y(a,r,"accuracy"),`${a}/${r}`,B(i,", ")]});return h("accuracies",[o,"accuracy","right","its other cases go to"],e)}function N(n,o){let e=n.map(t=>[l`<span dir="auto">${k(t.message,400)}</span><small>${t.file}:${t.line}${!t.blocking&&", not blocking"}</small>`,t.needs||t.expect.length>0?M(t,a=>d(a),o):d(null,o),[t.calls?.length?R(t,a=>d(a)):d(t.picked,o),w(t)!==void 0&&l`<small>${w(t)}</small>`]]);return h("failures",["message","expected","picked"],e)}function W(n,o){let[e]=n;if(!e)return;let t=e.tools.toSorted((i,c)=>c.head-i.head),a=t.map(({tool:i,head:c})=>[d(i),y(c,t[0]?.head??0,"share"),v(c,e.head),x(e,u(c))]),r=n.map(i=>l`<b>${x(i,u(i.head))}</b> on <code>${i.model}</code>`),s=n.some(({method:i})=>i==="estimated");return[l`<p>Tokens that the definitions add to every request, with the provider's fixed overhead: ${B(r,", ")}.${s&&" \u2248 marks an estimate."}</p>`,h("tokens",[o,"size","share",`tokens on ${e.model}`],a)]}function q(n){return n.split(/`([^`]+)`/).map((o,e)=>e%2===1?l`<code>${o}</code>`:o)}function K({toolset:n,router:o,cases:e,accuracy:t},a){let r=g(e),s=e.filter(({ok:i})=>!i);return l`<section>
<h2>Routing of <code>${n}</code> on <code>${o}</code>${a&&`: ${b(e)}`}</h2>
<h3>Accuracy by ${r}, worst first</h3>${F(t,r)}
<h3>Who takes whose cases</h3>${z(t,r)}
${s.length>0&&l`<h3>Failing cases</h3>${N(s,r)}`}
</section>`}function xt(n,o){let e=`Toolshift: ${n.verdict==="incomplete"?"the test is incomplete":b(n.cases)}`,{gaps:t,notices:a}=T({gaps:[...n.gaps,...o.gaps],notices:[...n.notices,...o.notices]}),r=[t.map(({message:i})=>l`<p class="warning"><b>Not checked:</b> ${q(i)}</p>`),a.map(({message:i,prominent:c})=>l`<p class="${c?"warning":"faint"}">${q(i)}</p>`)],s=o.toolsets.map(({name:i,tokens:c})=>l`<section><h2>Token shares of <code>${i}</code></h2>${W(c,g(n.cases.filter(({toolset:p})=>p===i)))}</section>`);return l`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${e}</title>
<style>${{source:j}}</style>
</head>
<body>
<h1>${e}</h1>
${r}
${S(n).map((i,c,p)=>K(i,p.length>1))}
${s}
</body>
</html>
`.source}export{xt as renderHtml};
