import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as o}from"./chunk-5PHJZSBI.js";var p=(e,t)=>o(async(i,r)=>(await import("./examine-YZVX6LWU.js")).gatherJudgeAndFix(i,r),e,t),w=(e,t)=>o(async(i,r)=>(await import("./examine-YZVX6LWU.js")).gatherAndJudge()(i,r),e,t);export{p as a,w as b};
