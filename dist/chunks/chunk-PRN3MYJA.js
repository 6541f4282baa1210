import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as e}from"./chunk-5TJONROZ.js";var o=".github/workflows/toolshift.yml",s="OWNER/toolshift@v1",n=/^[\w.-]+(\/[\w.-]+)+@[\w./-]+$/,r=/^\.\/[\w./-]*$/;function u(t=s){if(!n.test(t)&&!r.test(t))throw new e(`\`${t}\` does not name an action.`,"Write `--action` as `OWNER/REPO@REF`, or as a path that starts with `./`.");return`# ${o}: the whole set-up, with no config file and no key
on:
  pull_request: { types: [opened, synchronize, reopened, labeled, unlabeled] }
  merge_group: {}
permissions: { contents: read, pull-requests: write }
jobs:
  toolshift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ${t}
`}export{o as a,s as b,u as c};
