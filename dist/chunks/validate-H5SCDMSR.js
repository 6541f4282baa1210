import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-NSXC3A7F.js";import"./chunk-I3W2XVTM.js";import"./chunk-LP3I6LU6.js";import"./chunk-IOM5EUYF.js";import"./chunk-4DWYBOJL.js";import"./chunk-F2TV7VXS.js";import"./chunk-7ZWPI5KI.js";export{b as checkValue,a as schemaFaults,c as valueFaults};
