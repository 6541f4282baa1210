import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function t(n){return typeof n=="object"&&n!==null&&!Array.isArray(n)}function r(n){return n.map(e=>`/${String(e).replaceAll("~","~0").replaceAll("/","~1")}`).join("")}export{t as a,r as b};
