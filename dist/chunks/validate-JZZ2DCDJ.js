import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d}from"./chunk-YFQMFDRB.js";import"./chunk-GUAHY53O.js";import"./chunk-EUQQRKQN.js";import"./chunk-IOM5EUYF.js";import"./chunk-4DWYBOJL.js";import"./chunk-KTZQQ5H7.js";import"./chunk-7ZWPI5KI.js";export{c as checkValue,b as compilesInClient,a as schemaFaults,d as valueFaults};
