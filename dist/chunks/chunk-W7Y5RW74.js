import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{b as t}from"./chunk-LP3I6LU6.js";function r(e,l=[]){for(let i=l.length;i>0;i--){let n=e.spans[t(l.slice(0,i))];if(n)return{file:n.file,line:n.line}}return{file:e.file,line:e.line}}export{r as a};
