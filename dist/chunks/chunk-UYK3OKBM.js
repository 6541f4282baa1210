import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var e={fork:!1,keyless:!1};export{e as a};
