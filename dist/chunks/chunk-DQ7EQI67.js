import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{d as e}from"./chunk-E3GGSBE4.js";function n(t,o){return{run:t,host:o,routers:e(t,o)}}export{n as a};
