import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=new Set(["start","list","request"]);export{t as a};
