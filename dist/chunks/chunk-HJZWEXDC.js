import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as o}from"./chunk-APPI73Z7.js";var p=(e,t)=>o(async(i,r)=>(await import("./examine-6MZNDEDE.js")).gatherJudgeAndFix(i,r),e,t),w=(e,t)=>o(async(i,r)=>(await import("./examine-6MZNDEDE.js")).gatherAndJudge()(i,r),e,t);export{p as a,w as b};
