import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var s={fileBytes:2e7,nesting:100,tools:5e3,cases:5e4,messageLength:1e5,values:2e6,folderFiles:2e5};export{s as a};
