# basicmachines-co/basic-memory
commit: '4d1dfdb7e2cf9bfaff83c75daa8f02ce45ccc552'
description:
  - { files: ["src/basic_memory/mcp/tools/*.py", "!src/basic_memory/mcp/tools/ui_sdk.py"], pattern: '^@mcp\.tool\(\n    title=.*\n    description=' }
  - { files: ["src/basic_memory/mcp/tools/project_management.py", "src/basic_memory/mcp/tools/basic_memory_diagnostics.py"], pattern: '^@mcp\.tool\([^]*?^(?:async )?def \w+\((?:(?!""")[^])*?:\r?\n(?=\s+""")' }
registration:
  - { files: ["src/basic_memory/mcp/tools/*.py", "!src/basic_memory/mcp/tools/ui_sdk.py"], pattern: '^@mcp\.tool(?=[^]*?^\s*(?:async )?def (?<tool>\w+))\(' }
  - { files: ["src/basic_memory/mcp/tools/__init__.py"], pattern: '^from basic_memory\.mcp\.tools\.(?<tool>basic_memory_diagnostics|delete_note|read_content|build_context|view_note|write_note|list_directory|edit_note|move_note|workspaces|chatgpt_tools|schema) import .*' }
removes:
  workspaces: [list_workspaces]
  chatgpt_tools: [search, fetch]
  schema: [schema_validate, schema_infer, schema_diff]
