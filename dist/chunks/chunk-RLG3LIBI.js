import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function r(n){return JSON.stringify(n,null,2).replaceAll("##[","#\\u0023[")}export{r as a};
