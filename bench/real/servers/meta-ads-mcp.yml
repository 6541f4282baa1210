# pipeboard-co/meta-ads-mcp
commit: '3b612c7d59646c76cc544d2d224baa550ca6b046'
description:
  - { files: ["meta_ads_mcp/core/*.py"], pattern: '^@mcp_server\.tool\(\)\r?\n(?:@.*\r?\n)*(?:async )?def \w+\((?:(?!""")[^])*?:\r?\n(?=\s+""")' }
registration:
  - { files: ["meta_ads_mcp/core/*.py"], pattern: '^@mcp_server\.tool\(\)(?=[^]*?^\s*(?:async )?def (?<tool>\w+))' }
