import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as l}from"./chunk-2CTQGTUG.js";import{b as d}from"./chunk-U4OCXHN7.js";import{a as c}from"./chunk-6POKEVDF.js";import{a as b}from"./chunk-5GNA3PFP.js";var O=".github/workflows/toolshift.yml",g="OWNER/toolshift@v1",J=/^([\w.-]+(\/[\w.-]+)+@[\w./-]+|\.\/[\w./-]*)$/;function R(t=g){if(!J.test(t))throw new b(`\`${t}\` does not name an action.`,"Write `--action` as `OWNER/REPO@REF`, or as a path that starts with `./`.");return`# ${O}: the whole set-up, with no config file and no key
on:
  pull_request: { types: [opened, synchronize, reopened, labeled, unlabeled] }
  merge_group: {}
permissions: { contents: read, pull-requests: write }
jobs:
  toolshift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${t}
`}var h=/^\.github\/workflows\/[^/]+\.ya?ml$/,f=/\btoolshift\b/i,y=["pull_request","pull_request_target"];function r(t){return c(t)?t:{}}function i(t){return t===void 0||typeof t=="object"?"":String(t)}function j(t){let e=c(t)?Object.entries(t):[t].flat().map(n=>[i(n),null]);return new Map(e.map(([n,s])=>[n,r(s)]))}function x(t,e){let n=e.map(o=>i(o.uses)),s=n.findIndex(o=>f.test(o));return s>=0||!f.test(t)?s:n.findLastIndex(o=>o!==""&&!o.startsWith("actions/"))}function E(t,e){if(!f.test(e))return[];let n=l(t,e);if(n.fault)throw n.fault;let s=r(n.value);return Object.entries(r(s.jobs)).flatMap(([o,w])=>{let u=r(w),p=Array.isArray(u.steps)?u.steps.map(r):[],a=x(o,p),m=p[a];return m?{document:n,workflow:s,events:j(s.on),id:o,job:u,steps:p,step:m,index:a}:[]})}async function v(t,e){let n=[];for(let s of[...t.files.keys()].filter(o=>h.test(o)).toSorted()){let o=async()=>E(s,await t.read(s));n.push(...await d(e,"config",void 0,o)??[])}return n}function F({events:t}){return y.some(e=>t.has(e))}function N({id:t,job:e}){return i(e.name)||t}function P({step:t},e){return i(r(t.with)[e]).trim()}export{O as a,g as b,R as c,y as d,r as e,i as f,v as g,F as h,N as i,P as j};
