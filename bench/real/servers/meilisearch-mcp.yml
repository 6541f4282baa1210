# meilisearch/meilisearch-mcp
commit: '2821835a5e2d213609c2e4d5e59d84cb2922673f'
description:
  - { files: ["src/meilisearch_mcp/server.py"], pattern: 'types\.Tool\(\s*name="[\w-]+",\s*description=' }
registration:
  - { files: ["src/meilisearch_mcp/server.py"], pattern: 'types\.Tool(?=\(\s*name="(?<tool>[\w-]+)")\(' }
