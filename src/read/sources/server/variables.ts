import type { Env } from '../../../host/types.ts';
import { InputError, type Place } from '../../../model/errors.ts';
import type { ServerSpec } from '../../../model/settings.ts';

const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

// Shorter values, such as a port or `true`, are no secrets, and hiding them would garble the message.
const SHORTEST_SECRET = 8;

export interface ExpandedSpec {
  spec: ServerSpec;
  /** Puts each variable's name back for its value, since a server's words end up in a public comment. */
  conceal: (text: string) => string;
}

/** Fills in `${NAME}` and `${NAME:-default}` in the URL, the headers and `env`. */
export function expandVariables(spec: ServerSpec, env: Env, place: Place): ExpandedSpec {
  const variables = new Map(Object.entries(env));
  const secrets = new Map<string, string>();
  const expand = (text: string): string =>
    text.replace(VARIABLE, (_, name: string, fallback: string | undefined) => {
      const value = variables.get(name);
      if (value && value.length >= SHORTEST_SECRET) secrets.set(value, `\${${name}}`);
      const filled = value || (fallback ?? value);
      if (filled !== undefined) return filled;
      throw new InputError(
        `\`server\` uses the environment variable \`${name}\`, which is not set.`,
        `Set it where Toolshift runs, or give a default: \`\${${name}:-value}\`.`,
        place,
      );
    });
  const each = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value)]));

  return {
    spec: { ...spec, url: spec.url && expand(spec.url), env: each(spec.env), headers: each(spec.headers) },
    conceal: (text) => [...secrets].reduce((rest, [value, name]) => rest.replaceAll(value, () => name), text),
  };
}
