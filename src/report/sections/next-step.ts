import type { Finding } from '../../model/finding.ts';
import type { Review } from '../../model/review.ts';
import { clipped } from '../../model/text/phrases.ts';
import { joined, prose, series, type Block, type DisplayLimits, type Inline } from '../blocks.ts';
import { ICONS, isAboutCase, sentence, type Audience } from './context.ts';
import { calledAs, fixOf, isBreak } from './findings.ts';
import { leadingFindings } from './headline.ts';

const ACCEPT = '`toolshift accept`';
const MOST_BROKEN_TOOLS = 3;

/** How to keep a case's new pick, as far as its remedy has not said so. */
function acceptStep(
  { rule, remedy, caseId, caseStands }: Finding,
  review: Review,
  acceptWith: string | undefined,
): Inline | undefined {
  if (rule === 'routing-arguments') return undefined;
  if (caseStands || remedy.includes(ACCEPT))
    return acceptWith && prose(`To merge it as it is, ${acceptWith}.`);
  const results = review.toolsets.flatMap(({ routing }) => routing).flatMap(({ cases }) => cases);
  if (results.some(({ id, needs }) => id === caseId && needs))
    return prose(`If the model is right, edit the case${acceptWith ? `, or ${acceptWith}` : ''}.`);
  return prose(`If the new pick is the better one, run ${ACCEPT}${acceptWith ? `, or ${acceptWith}` : ''}.`);
}

function unannouncedStep(review: Review): Inline | false {
  const tools = review.findings
    .filter((finding) => isBreak(finding) && finding.state === 'new' && !finding.quiet)
    .map((finding): Inline => ({ code: clipped(calledAs(finding), 100) }));
  return (
    tools.length > 0 && [
      `${ICONS.warning} Calls that were written for `,
      series(tools, MOST_BROKEN_TOOLS),
      prose(
        ' no longer fit, and no announcement of that was found. Keep the old form for a release, or say so in the changelog: `toolshift changelog` writes the notes.',
      ),
    ]
  );
}

/** The paragraph under the headline that says what to do. */
export function nextStep(review: Review, { acceptWith }: Audience, limits: DisplayLimits): Block[] {
  const [first] = leadingFindings(review);
  const aboutCase = first && isAboutCase(first);
  const standIn =
    aboutCase &&
    review.verdict === 'pass' &&
    review.toolsets.some(({ routing }) => routing.some(({ named }) => !named));
  const steps: (Inline | false | undefined)[] = [
    aboutCase && (fixOf(first, limits) ?? sentence(first.remedy, limits)),
    aboutCase && acceptStep(first, review, review.verdict === 'fail' ? acceptWith : undefined),
    !aboutCase &&
      review.verdict === 'fail' &&
      acceptWith &&
      prose(`Fix what is listed here, or ${acceptWith}.`),
    review.verdict === 'incomplete' &&
      !review.noVerdict &&
      acceptWith &&
      prose(`To merge this commit all the same, ${acceptWith}.`),
    standIn &&
      prose(
        'This does not block: the router only stands in for your model. Name a `router` to make it block.',
      ),
    review.verdict === 'pass' && unannouncedStep(review),
    review.failOn === 'never' &&
      review.verdict !== 'pass' &&
      prose('The check passes, since `fail-on` is `never`.'),
  ];
  const step = joined(steps, ' ');
  return step.length > 0 ? [{ paragraph: step }] : [];
}

/** Advice that would be the same on every pull request, for one quiet line at the end. */
export function standingAdvice({ subject, toolsets }: Review): Inline | false {
  const runs = toolsets.flatMap(({ routing }) => routing);
  if (runs.some(({ probes }) => probes?.length))
    return prose(
      'Probes are requests that the model wrote. `toolshift cases draft --keep-probes` keeps them as cases.',
    );
  const isBlind = toolsets.length > 0 && toolsets.every(({ cases }) => cases === 0);
  // No model is asked about contributors' skills, whatever the router.
  const changed = toolsets.filter(({ changes, prompts }) => changes.length + prompts.length > 0);
  if (changed.length > 0 && changed.every(({ shownOnly }) => shownOnly)) return false;
  return (
    subject !== 'nothing' &&
    isBlind &&
    runs.every(({ offline }) => offline) &&
    prose(
      'To check routing, set `router: copilot:MODEL`, which needs no key and no cases, or add cases to a `*.routing` file.',
    )
  );
}
