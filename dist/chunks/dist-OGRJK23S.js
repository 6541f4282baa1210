import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{c as a}from"./chunk-YK6C7HHV.js";import"./chunk-7ZWPI5KI.js";export default a();
