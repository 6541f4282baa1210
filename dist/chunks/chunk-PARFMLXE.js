import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{j as f,l as o,m as g}from"./chunk-QREGXIM4.js";var p={strong:["**","**"],faint:["<i>","</i>"],added:["<ins>","</ins>"],removed:["<del>","</del>"]};function l(n,r){let e=i=>Buffer.from(i).toString("hex").replace(/../g,"%$&");return r?`[${n}](${r.replace(/[^\w%#/:?=&.~+,;-]/gu,e)})`:n}function m(n){let r=[];for(let e of Array.isArray(n)?n.flatMap(m):[n]){let i=r.at(-1);typeof e=="string"&&typeof i=="string"?r[r.length-1]=i+e:r.push(e)}return r}function a(n,r,e=!1){let i=m(n).map(t=>typeof t=="string"?o(t,e):"url"in t?l(o(t.label,e),t.url):"tone"in t?p[t.tone].join(o(t.text,e)):l(f(t.code,e),t.file===void 0?void 0:r?.(t.file,t.line??1))),u=(t,s)=>t.endsWith("`")&&s.startsWith("`")||t.endsWith("!")&&s.startsWith("[");return i.reduce((t,s)=>t+(u(t,s)?" ":"")+s,"").trim()}function d(n,r){return a(n,r).replace(/^(\d*)([#+=:-]|(?<=\d)[.)](?= |$))/,"$1\\$2")}function h(n,r){if("heading"in n)return`${"#".repeat(n.level)} ${a(n.heading,r)}`;if("paragraph"in n)return d(n.paragraph,r);if("quote"in n)return`> ${d(n.quote,r)}`;if("list"in n)return n.list.map(i=>`- ${d(i,r)}`).join(`
`);if("footer"in n)return`<sub>${a(n.footer,r)}</sub>`;if("fold"in n)return`<details${n.open?" open":""}><summary><b>${g(n.fold)}</b></summary>

${$(n.blocks,r)}

</details>`;let e=i=>`| ${i.map(u=>a(u,r,!0)).join(" | ")} |`;return[e(n.header),`|${"---|".repeat(n.header.length)}`,...n.rows.map(e)].join(`
`)}function $(n,r){return n.map(e=>h(e,r)+("heading"in e?`
`:`

`)).join("").trimEnd()}export{$ as a};
