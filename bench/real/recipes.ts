// A recipe says where one server defines and registers its tools. It is written from reading the source.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

const PLACES = z.strictObject({
  files: z.array(z.string()),
  pattern: z.string().transform((source) => new RegExp(source, 'dgm')),
});

const REGISTRATIONS = PLACES.extend({
  /** Goes before the group `tool` in the published name. */
  prefix: z.string().default(''),
});

const RECIPE = z.strictObject({
  commit: z.string(),
  /** The pattern ends where the string starts, or has the prose in a group `text`. */
  description: z.array(PLACES).default([]),
  parameter: z.array(PLACES).default([]),
  /** The match is deleted, through its closing bracket if it ends with an opening one. Its group `tool` says whose it is. */
  registration: z.array(REGISTRATIONS).default([]),
  /** The tools that leave, for each `tool` group that is not a tool's name apart from case and punctuation. */
  removes: z.record(z.string(), z.array(z.string())).default({}),
});

export type Places = z.infer<typeof PLACES>;
export type Recipe = z.infer<typeof RECIPE> & { server: string };

/** Each `SERVER.yml` of the folder, or only those of the `servers` that are named. */
export function readRecipes(folder: string, servers: readonly string[]): Recipe[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.yml'))
    .toSorted()
    .map((file) => {
      const { data, error } = RECIPE.safeParse(parse(readFileSync(join(folder, file), 'utf8')));
      if (error) throw new Error(`${file}: ${z.prettifyError(error)}`);
      return { ...data, server: basename(file, '.yml') };
    })
    .filter(({ server }) => servers.length === 0 || servers.includes(server));
}
