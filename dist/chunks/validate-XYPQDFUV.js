import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-UKCYRHZ4.js";import"./chunk-Q7G5Y57Y.js";import"./chunk-LP3I6LU6.js";import"./chunk-4DWYBOJL.js";import"./chunk-IOM5EUYF.js";import"./chunk-F2TV7VXS.js";import"./chunk-7ZWPI5KI.js";export{b as checkValue,a as schemaFaults,c as valueFaults};
