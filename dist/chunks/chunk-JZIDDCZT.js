import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as e}from"./chunk-XTRAVKY4.js";function n(t,o){return{run:t,host:o,routers:e(t,o)}}export{n as a};
