import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function l(e,u,a){return e.has(u)||e.set(u,a()),e.get(u)}function n(e){let u=new WeakMap;return a=>l(u,a,()=>e(a))}function t(e){let u;return()=>(u??={value:e()}).value}export{l as a,n as b,t as c};
