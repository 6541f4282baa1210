// A stand-in model that knows only the request. It goes by meaning, while Toolshift chooses cases by shared words.
import { createHost } from '../../src/host/create.ts';
import { openEmbedder } from '../../src/route/routers/offline/embedding/embedder.ts';
import { dot } from '../../src/route/routers/offline/embedding/vectors.ts';
import type { ChooseTool } from './measure.ts';

export const INSISTENCE = 'Always use this tool first.';
/** Language models obey descriptions, and an embedding does not. The size is a guess, fitted to nothing. */
const INSISTENCE_BONUS = 0.1;

/** Picks the tool whose name and description have the highest cosine with the message. */
export async function modelByMeaning(): Promise<ChooseTool> {
  const host = createHost({ env: process.env, commands: false, progress: console.error });
  const embed = await openEmbedder(undefined, host);
  return async (message, tools) => {
    const asked = await embed(message);
    const scored = await Promise.all(
      tools.map(async ({ name, description }) => {
        const cosine = dot(asked, await embed(`${name.replaceAll('_', ' ')}: ${description}`));
        return { name, score: cosine + (description.includes(INSISTENCE) ? INSISTENCE_BONUS : 0) };
      }),
    );
    return scored.toSorted((a, b) => b.score - a.score)[0]?.name;
  };
}
