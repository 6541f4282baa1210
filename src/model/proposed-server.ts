/** The keys of a `server:` entry that would start a package from the checkout. Both run in the repository's root. */
export interface ProposedServer {
  command: string;
  setup?: string;
}

/** As one line of toolshift.yml. JSON is YAML too, and needs no care with quotes. */
export function serverSetting({ setup, command }: ProposedServer): string {
  const keys = [setup && `setup: ${JSON.stringify(setup)}`, `command: ${JSON.stringify(command)}`];
  return `server: { ${keys.filter(Boolean).join(', ')} }`;
}
