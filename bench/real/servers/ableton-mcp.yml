# ahujasid/ableton-mcp
commit: 'f0bbf4ea5b9e334313ad2e1abfd32334d5b53e4f'
description:
  - { files: ["MCP_Server/server.py"], pattern: '^@mcp\.tool\(\)\r?\n(?:@.*\r?\n)*(?:async )?def \w+\((?:(?!""")[^])*?:\r?\n(?=\s+""")' }
registration:
  - { files: ["MCP_Server/server.py"], pattern: '^@mcp\.tool\(\)(?=[^]*?^\s*(?:async )?def (?<tool>\w+))' }
