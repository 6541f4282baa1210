# StarRocks/mcp-server-starrocks
commit: '2c68dc8e25b7d8fc077dd78674eda09b5af017f9'
description:
  - { files: ["src/mcp_server_starrocks/server.py"], pattern: '^@mcp\.tool\(description=' }
parameter:
  - { files: ["src/mcp_server_starrocks/server.py"], pattern: 'Field\(\s*description=(?<=^@mcp\.tool\(.*\n(?:async )?def (?:(?!\ndef |\nasync def )[^])*)' }
registration:
  - { files: ["src/mcp_server_starrocks/server.py"], pattern: '^@mcp\.tool(?=[^]*?^\s*(?:async )?def (?<tool>\w+))\(' }
