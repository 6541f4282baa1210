import type { Host } from '../../../host/types.ts';
import { InputError } from '../../../model/errors.ts';
import { remarked, type Remarked } from '../../../model/remarks.ts';
import type { OfflineRouterName } from '../../../model/router-spec.ts';
import type { Settings } from '../../../model/settings.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Router } from '../types.ts';
import { lexicalRouter } from './lexical.ts';

const USE_MULTILINGUAL =
  'These tools are not described in English, which is all that the default model of `embedded` knows. Set `embedding-model: multilingual`.';

const NON_LATIN_WORD = /(?:(?!\p{sc=Latin})\p{L}){3}/u;

function mostlyOtherScripts(tools: readonly Tool[]): boolean {
  return tools.filter(({ description }) => NON_LATIN_WORD.test(description)).length > tools.length / 2;
}

async function openEmbedded(model: string | undefined, host: Host): Promise<Router> {
  const [{ openEmbedder }, { openSpace }, { embeddedPicker }] = await Promise.all([
    import('./embedding/embedder.ts'),
    import('./space.ts'),
    import('./embedded.ts'),
  ]);
  const space = await openSpace(await openEmbedder(model, host));
  return {
    name: 'embedded',
    offline: true,
    prepare: (corpus) => embeddedPicker(space, corpus),
    noticesAbout: (corpus) =>
      model === undefined && mostlyOtherScripts(corpus) ? [{ message: USE_MULTILINGUAL }] : [],
  };
}

/** When the model cannot be had, `embedded` throws an InputError, and `auto` says so and gives `lexical`. */
export async function openOffline(
  use: OfflineRouterName,
  { embeddingModel }: Pick<Settings, 'embeddingModel'>,
  host: Host,
): Promise<Remarked<Router>> {
  if (use === 'lexical') return remarked(lexicalRouter);
  try {
    return remarked(await openEmbedded(embeddingModel, host));
  } catch (error) {
    if (use === 'embedded' || !(error instanceof InputError)) throw error;
    const message = `\`auto\` used \`lexical\`, which matches words only. ${error.message}`;
    return remarked(lexicalRouter, { notices: [{ message }] });
  }
}
