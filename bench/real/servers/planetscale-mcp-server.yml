# planetscale/mcp-server
commit: '4f0f6186680c6a7fd35e7256b7532513707b80b7'
description:
  - { files: &f ['src/tools/*.ts'], pattern: '\.tool\(\{\s+name: "\w+",\s+description:' }
parameter:
  - { files: *f, pattern: '\.describe\(' }
registration:
  - { files: [src/gram.ts], pattern: '\.extend\((?<tool>\w+)Gram\)' }
