import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=class extends Error{status;constructor(r,o=502){super(r),this.status=o}};function n(e){if(typeof e!="string")return e??{};try{return e.trim()===""?{}:JSON.parse(e)}catch{return e}}export{t as a,n as b};
