import type { Host } from '../../../host/types.ts';
import { InputError } from '../../../model/errors.ts';
import type { Remarks } from '../../../model/remarks.ts';
import type { Settings } from '../../../model/settings.ts';
import type { Tool } from '../../../model/tool.ts';
import type { Router } from '../types.ts';
import { lexicalRouter } from './lexical.ts';

const USE_MULTILINGUAL =
  'These tools are not described in English, which is all that the default model of `embedded` knows. Set `embedding-model: multilingual`.';

function mostlyOtherScripts(tools: readonly Tool[]): boolean {
  return (
    tools.filter(({ description }) => /(?:(?!\p{sc=Latin})\p{L}){3}/u.test(description)).length >
    tools.length / 2
  );
}

async function openEmbedded(model: string | undefined, host: Host, log: Remarks): Promise<Router> {
  const [{ openEmbedder }, { openSpace }, { embeddedPicker }] = await Promise.all([
    import('./embedding/embedder.ts'),
    import('./space.ts'),
    import('./embedded.ts'),
  ]);
  const space = await openSpace(await openEmbedder(model, host));
  return {
    name: 'embedded',
    offline: true,
    prepare(corpus) {
      if (model === undefined && mostlyOtherScripts(corpus)) log.notices.push({ message: USE_MULTILINGUAL });
      return embeddedPicker(space, corpus);
    },
  };
}

/** When the model cannot be had, `embedded` throws an InputError, and `auto` says so and gives `lexical`. */
export async function openOffline(
  use: 'auto' | 'lexical' | 'embedded',
  { embeddingModel }: Pick<Settings, 'embeddingModel'>,
  host: Host,
  log: Remarks,
): Promise<Router> {
  if (use === 'lexical') return lexicalRouter;
  try {
    return await openEmbedded(embeddingModel, host, log);
  } catch (error) {
    if (use === 'embedded' || !(error instanceof InputError)) throw error;
    log.notices.push({ message: `\`auto\` used \`lexical\`, which matches words only. ${error.message}` });
    return lexicalRouter;
  }
}
