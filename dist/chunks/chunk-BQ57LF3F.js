import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as i}from"./chunk-L3Z7S55L.js";function s(r,t){let o=t[0]?.startsWith("!")??!1;for(let e of t){let n=e.startsWith("!");i(r,n?e.slice(1):e,{dot:!0})&&(o=!n)}return o}function l(r,t){return r.filter(o=>s(o.name,t))}export{s as a,l as b};
