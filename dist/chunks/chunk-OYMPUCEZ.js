import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as i}from"./chunk-T5ISEROF.js";function r(o){let s=async function*(e,t){return yield*(await import("./examine-TPAF3ENN.js")).examineWith(o)(e,t)};return(e,t)=>i(s,e,t)}var n=r({advice:!0,probes:!0}),m=r({}),v=r({probes:!0});export{n as a,m as b,v as c};
