export const AREAS = ['config', 'sources', 'cases', 'key', 'model', 'workflow'] as const;

/** One thing that the doctor looked at. In its text, what stands between backticks is code. */
export interface Check {
  area: (typeof AREAS)[number];
  /** `error`: reviews will fail, hang or not run. `warning`: they will see less than they could. */
  status: 'ok' | 'warning' | 'error';
  message: string;
  /** Absent when it is `ok`, or when the message ends in it. */
  remedy?: string;
  file?: string;
  line?: number;
}
