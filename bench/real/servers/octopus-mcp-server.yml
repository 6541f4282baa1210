# OctopusDeploy/mcp-server
commit: 'bc929e61eac9a4a169e2f6c526d8d1c0b1ea9b7b'
description:
  - { files: &f ['src/tools/*.ts'], pattern: 'registerTool\(\s*"\w+",\s*\{\s*title:\s*.*\s+description:' }
parameter:
  - { files: *f, pattern: '\.describe\(' }
registration:
  - { files: [src/tools/index.ts], pattern: '^import "\./(?<tool>\w+)\.js";' }
  - { files: *f, pattern: '^registerToolDefinition(?=\(\{\s*toolName: "(?<tool>\w+)")\(' }
