import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function t(e){return e==="system"?"system prompt":e}export{t as a};
