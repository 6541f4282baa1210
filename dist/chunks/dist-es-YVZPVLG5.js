import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b,c,d,e,f,g}from"./chunk-P2AUMQAS.js";import"./chunk-CTW6AMKC.js";import"./chunk-TDW5FMTH.js";import"./chunk-PY5YDETJ.js";import"./chunk-7ZWPI5KI.js";export{f as ENV_ACCOUNT_ID,e as ENV_CREDENTIAL_SCOPE,d as ENV_EXPIRATION,a as ENV_KEY,b as ENV_SECRET,c as ENV_SESSION,g as fromEnv};
