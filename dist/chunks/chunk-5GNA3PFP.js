import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=class extends Error{name="InputError";place;constructor(i,s,n){let r=n?`${n.file}${n.line?`:${n.line}`:""}: `:"";super(`${r}${i} ${s}`.trimEnd()),this.place=n}};function l(e){return typeof e=="object"&&e!==null&&"message"in e?String(e.message):String(e)}export{t as a,l as b};
