import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as i}from"./chunk-L3Z7S55L.js";function l(r,t){let o=t[0]?.startsWith("!")??!1;for(let e of t){let n=e.startsWith("!");i(r,n?e.slice(1):e,{dot:!0})&&(o=!n)}return o}function a(r,t){return r.filter(o=>l(o.name,t))}export{l as a,a as b};
