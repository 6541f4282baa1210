/** Far above real use. Input past one of these is refused, so that no pull request can stall a run. */
export const LIMITS = {
  fileBytes: 20_000_000,
  nesting: 100,
  tools: 5_000,
  cases: 50_000,
  messageLength: 100_000,
  values: 2_000_000,
  folderFiles: 200_000,
} as const;
