# kiwamizamurai/mcp-kibela-server
commit: '695a9e00fc3ae5269eb091b39e175facfa90be72'
description:
  - { files: &f [src/kibela.ts], pattern: '^  name: "kibela_\w+",\s+description:' }
parameter:
  - { files: *f, pattern: '(?<=^ {6,}(?:\w+: \{.*)?)\bdescription:(?=\s*")' }
registration:
  - { files: *f, prefix: kibela_, pattern: '(?<=^      )(?<tool>[A-Z_]+)_TOOL,' }
