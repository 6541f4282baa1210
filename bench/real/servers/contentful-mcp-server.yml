# contentful/contentful-mcp-server
commit: '952d1c80965eae0a5ddf15124adfdef5bddbd02b'
description:
  - { files: &r ['packages/mcp-tools/src/tools/{entries,assets,locales,tags,environments,spaces,orgs,content-types}/register.ts'], pattern: '^      description:' }
parameter:
  - { files: ['packages/mcp-tools/src/tools/{entries,assets,locales,tags,environments}/*.ts', '!**/*.test.ts'], pattern: '\.describe\(' }
registration:
  - { files: *r, pattern: '(?<=^    )\w+: \{(?=\s+title: .(?<tool>\w+).,)' }
  - { files: [packages/mcp-server/src/tools/register.ts], pattern: '(?<=^    )(?<tool>(?:locale|tag|environment|space|org)Tools),' }
removes:
  localeTools: [get_locale, create_locale, list_locales, update_locale, delete_locale]
  tagTools: [list_tags, create_tag]
  environmentTools: [create_environment, list_environments, delete_environment]
  spaceTools: [list_spaces, get_space]
  orgTools: [list_orgs, get_org]
