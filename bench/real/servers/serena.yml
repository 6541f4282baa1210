# oraios/serena
commit: '7fcbca7e62555ec2287ddb2f083caee805848ea6'
description:
  - { files: ["src/serena/tools/{file,symbol,memory,cmd,config,workflow}_tools.py"], pattern: '^class \w+\((?![^)]*Optional)[^)]*\):\n(?:(?!\nclass )[^])*?    def apply\((?:(?!""")[^])*?\n        r?"""(?<text>(?:(?!"""|:param |:return)[^])*)' }
parameter:
  - { files: ["src/serena/tools/{file,symbol,memory,cmd,config,workflow}_tools.py"], pattern: '^        :param \w+:(?<=^class \w+\((?![^)]*Optional)[^)]*\):\n(?:(?!\nclass )[^])*?    def apply\((?:(?!""")[^])*?\n        r?"""(?:(?!""")[^])*)(?<text>.*)' }
registration:
  - { files: ["src/serena/tools/{file,symbol,memory,cmd,config,workflow}_tools.py"], pattern: '^class (?=(?:ReadFileTool|CreateTextFileTool|ListDirTool|FindFileTool|ReplaceInFilesTool|SearchForPatternTool|GetDiagnosticsForFileTool|ReplaceSymbolBodyTool|InsertAfterSymbolTool|InsertBeforeSymbolTool|ListMemoriesTool|DeleteMemoryTool|RenameMemoryTool|EditMemoryTool|ExecuteShellCommandTool|InitialInstructionsTool)\()(?<tool>\w+?)(?:Tool)?\(.*\):\n(?:(?:    .*)?\n)*' }
  - { files: ["src/serena/tools/__init__.py"], pattern: '^from \.(?<tool>cmd_tools) import \*' }
removes:
  cmd_tools: [execute_shell_command]
