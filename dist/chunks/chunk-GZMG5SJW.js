import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function i(e){return e.toLowerCase().replace(/[\s_-]/g,"")}function f(e,...t){let o=Object.keys(e);for(let r of t){let n=o.find(s=>i(s)===r);if(n!==void 0)return n}}export{i as a,f as b};
