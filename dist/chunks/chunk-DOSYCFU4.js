import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as o}from"./chunk-4DWYBOJL.js";var n=()=>!0,s=()=>!1;function p(e,r,t){return r.offline||t(e)}function u({index:e,count:r}){return({message:t})=>Number.parseInt(o(t).slice(0,8),16)%r===e-1}export{n as a,s as b,p as c,u as d};
