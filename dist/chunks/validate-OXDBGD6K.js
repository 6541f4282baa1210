import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c}from"./chunk-AGN4MCN2.js";import"./chunk-KL6DNLBQ.js";import"./chunk-6POKEVDF.js";import"./chunk-5GNA3PFP.js";import"./chunk-RZQY5EFS.js";import"./chunk-Y6XFEFOE.js";import"./chunk-7ZWPI5KI.js";export{b as checkValue,a as schemaFaults,c as valueFaults};
