import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=class extends Error{status;constructor(r,n=502){super(r),this.status=n}};function o(e){if(typeof e!="string")return e??{};try{return e.trim()===""?{}:JSON.parse(e)}catch{return e}}export{t as a,o as b};
