# hangwin/mcp-chrome
commit: '2b2d1ca66ea506e8144db4041db031fd3458d397'
description:
  - { files: &f [packages/shared/src/tools.ts], pattern: '^    description:' }
parameter:
  - { files: *f, pattern: '^ {8,}(?:\w+: \{ type: .\w+., )?description:' }
registration:
  - { files: *f, prefix: chrome_, pattern: '(?<=^  )\{(?=\s+name: TOOL_NAMES\.BROWSER\.(?<tool>\w+),)' }
removes:
  GET_WINDOWS_AND_TABS: [get_windows_and_tabs]
  SEARCH_TABS_CONTENT: [search_tabs_content]
  WEB_FETCHER: [chrome_get_web_content]
  CLICK: [chrome_click_element]
  FILL: [chrome_fill_or_select]
