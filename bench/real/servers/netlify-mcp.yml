# netlify/netlify-mcp
commit: 'afe3ec46e8d3b1eab20419c38e8cc37c2b81abdb'
description:
  - { files: [netlify-mcp.ts, netlify/functions/mcp.ts, src/tools/design-import/import-claude-design.ts], pattern: 'registerTool\(\s*[\w"-]+,\s*\{\s*description:' }
  - { files: [src/tools/index.ts], pattern: 'const toolDescription = (?=`Select)' }
parameter:
  - { files: ['src/tools/*-tools/*.ts', src/tools/design-import/import-claude-design.ts, '!**/*.test.ts'], pattern: '\.describe\(' }
registration:
  - { files: [netlify-mcp.ts, netlify/functions/mcp.ts], pattern: 'server\.registerTool(?=\(\s*"(?<tool>[\w-]+)")\(' }
  - { files: [src/tools/design-import/import-claude-design.ts], pattern: 'server\.registerTool(?=\(\s*(?<tool>\w+_TOOL_NAME))\(' }
  - { files: [src/tools/index.ts], pattern: '(?<=const listOfDomainTools = \[.*)\b(?<tool>\w+DomainTools)(?:, )?' }
removes:
  IMPORT_TOOL_NAME: [import-claude-design-from-url]
  STATUS_TOOL_NAME: [get-design-import-job-status]
  userDomainTools: [netlify-user-services-reader]
  teamDomainTools: [netlify-team-services-reader]
  deployDomainTools: [netlify-deploy-services-reader, netlify-deploy-services-updater]
  projectDomainTools: [netlify-project-services-reader, netlify-project-services-updater]
  extensionDomainTools: [netlify-extension-services-reader, netlify-extension-services-updater]
