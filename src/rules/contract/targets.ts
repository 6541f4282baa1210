export const TARGET_NAMES = [
  'openai',
  'azure',
  'anthropic',
  'gemini',
  'bedrock',
  'mcp',
  'claude-code',
  'cursor',
  'vscode',
] as const;
