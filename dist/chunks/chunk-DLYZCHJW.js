import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var g=new Map(Object.entries({a:"\x07",b:"\b",f:"\f",n:`
`,r:"\r",t:"	",v:"\v","\n":"","\\":"\\","'":"'",'"':'"'}));function a(t){return t.replace(/\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00[01][\da-fA-F]{5})|([0-7]{1,3})|([^]))/g,(e,i,f,s,n,r)=>r!==void 0?g.get(r)??e:String.fromCodePoint(Math.min(1114111,n?parseInt(n,8):parseInt(i??f??s??"",16))))}export{a};
