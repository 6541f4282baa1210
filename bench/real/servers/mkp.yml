# StacklokLabs/mkp
commit: '4f9565638f0ad6ef1c9f5bc814d14cd6f7cf1b40'
description:
  - { files: &f ['pkg/mcp/{tools,get_resource,delete_resource,post_resource}.go'], pattern: 'mcp\.WithDescription\(' }
parameter:
  - { files: *f, pattern: 'mcp\.Description\(' }
registration:
  - { files: [pkg/mcp/server.go], pattern: 'mcpServer\.AddTool(?=\(New(?<tool>\w+)Tool\(\))\(' }
