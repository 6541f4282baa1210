import { runEntry } from './in-process.ts';

export function toolshift(cwd: string, args: string[], env: Record<string, string> = {}) {
  return runEntry('cli.js', args, cwd, env);
}

/** The command's JSON result, with its exit code. */
export async function toolshiftJson(cwd: string, args: string[], env: Record<string, string> = {}) {
  const { exitCode, stdout, stderr } = await toolshift(cwd, [...args, '--format', 'json'], env);
  if (!stdout) throw new Error(`No result, exit code ${exitCode}: ${stderr}`);
  return { exitCode, ...JSON.parse(stdout) };
}
