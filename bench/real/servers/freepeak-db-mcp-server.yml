# FreePeak/db-mcp-server
commit: 'ada55d17d927dcdea0533b847181bc4078e6fe7a'
description:
  - { files: ["internal/delivery/mcp/tool_types.go", "internal/delivery/mcp/list_tool.go"], pattern: '^\t\t\tdescription:(?! "List all available)' }
parameter:
  - { files: ["internal/delivery/mcp/tool_types.go", "internal/delivery/mcp/list_tool.go"], pattern: 'tools\.Description\((?<=\*(?!ListDatabases)\w+\) CreateTool\((?:(?!\nfunc )[^])*)' }
registration:
  - { files: ["internal/delivery/mcp/tool_types.go"], pattern: 'factory\.Register\(New(?<tool>ListDirectory)Tool\(\)\)' }
  - { files: ["internal/delivery/mcp/tool_registry.go"], pattern: 'if ok (?=\{\s*(?://.*\s*)*list\w+Name := "(?<tool>\w+)")\{' }
removes:
  ListDirectory: [list]
