// Explain for a run that another solver made. The verdict is the trace's own. The causes and fixes can only be run in
// our solver, so they are predictions, and are worth as much as it follows the trace.
import { isIntended } from "../explain/causes/causes";
import { explain, type ExplainOptions } from "../explain/explain";
import type { Cause, Explanation, Strain, Verdict } from "../explain/explanation";
import type { Subject } from "../explain/subject";
import { STRAIN_LIMITS } from "../explain/symptoms";
import { figure, percent, sentences, strainText } from "../explain/words";
import { formatCount, formatNumber } from "../math/format";
import { onlyProjects } from "../solver/methods/registry";
import { firstDifference } from "./difference";
import { measureTrace, type MeasuredTrace } from "./measure-trace";
import type { Problem } from "./problem";
import type { Recording } from "./recording";

/** How well Tautline's solver follows a trace. */
export interface Agreement {
  readonly follows: "exactly" | "closely" | "poorly";
  /** The furthest that a particle is from its place in the trace, when both run from the start. Null if one blows up. */
  readonly gap: number | null;
  /** Of Tautline's solver, at the same moments. */
  readonly strain: Strain;
  readonly message: string;
}

export interface TraceExplanation {
  readonly explanation: Explanation;
  readonly agreement: Agreement;
  readonly warnings: readonly Problem[];
}

/** Strains agree within this factor, or within this share of their limit. */
const CLOSE = { factor: 1.25, ofLimit: 0.1 };
/** Shares of how far things move. */
const CLOSE_GAP = 0.1;
const SAME_GAP = 1e-5;

export function explainTrace(
  scene: Subject,
  recording: Recording,
  options: ExplainOptions,
): TraceExplanation {
  const { model } = scene;
  const trace = measureTrace(model, recording);
  // A line holds none of what other methods carry from step to step, so they can only be followed from the start.
  const isSame = onlyProjects(model)
    ? !firstDifference({ model, recording, precision: "floats" })
    : trace.gap <= SAME_GAP * trace.moved;
  const isClose = agrees(trace, "rest") && agrees(trace, "peak") && trace.gap <= CLOSE_GAP * trace.moved;
  const follows = isSame ? "exactly" : isClose ? "closely" : "poorly";
  const own = explain(scene, options);
  const { verdict, summary } = judge(trace, own, follows !== "poorly");
  // Where our solver meets the target already, its fixes only save work, which is no cure for the trace.
  const onlySaves = verdict === "trouble" && own.verdict === "healthy" && (own.fixes[0]?.cost ?? 1) < 1;
  const remedies =
    onlySaves || (verdict === "healthy" && !own.target) ? { fixes: [], rejected: [], notes: [] } : own;

  const foreseen = verdict === "healthy" ? own.causes.filter(isIntended) : own.causes;
  const isWorse = trace.blowsUp
    ? trace.ours.peak !== null
    : (["rest", "peak"] as const).some(
        (when) => (trace.theirs[when] ?? 0) > (trace.ours[when] ?? Infinity) && !agrees(trace, when),
      );
  const causes =
    verdict === "trouble" && (isWorse || foreseen.every(isIntended)) ? [DIFFERS, ...foreseen] : foreseen;
  const worst = trace.peak.worst.strain;
  const doubt = recording.passes.find((pass) => pass.doubt)?.doubt;
  return {
    agreement: agreementOf(trace, follows, remedies.fixes.length > 0 || !foreseen.every(isIntended)),
    warnings: (recording.warnings ?? []).concat(doubt ?? []),
    explanation: {
      ...own,
      ...remedies,
      verdict,
      summary,
      causes,
      why: verdict === "trouble" ? causes.findIndex((cause) => !isIntended(cause)) : null,
      strain: {
        ...trace.theirs,
        frame: (model.world && !trace.blowsUp && worst?.frame) || null,
        constraint: worst && !trace.blowsUp ? model.constraints.names.at(worst.constraint) : null,
      },
      target: targetOf(own, trace),
      // These would pass for the trace's.
      sag: null,
      peak: null,
      rate: null,
    },
  };
}

const DIFFERS: Cause = {
  code: "mistake",
  message:
    "With the scene's settings Tautline's solver does better than the trace, so the traced solver has other settings, " +
    'another method or a mistake. "tautline verify --trace" looks for which.',
  ids: [],
  items: [],
};

function judge(
  trace: MeasuredTrace,
  own: Explanation,
  isTrusted: boolean,
): { verdict: Verdict; summary: string } {
  const { theirs, blowsUp, fault, lacks, unjudged, isMoving } = trace;
  if (blowsUp) return { verdict: "trouble", summary: `The recorded run blows up ${blowsUp}.` };
  const peak = strainText(theirs.peak ?? 0);
  const figures = !isMoving
    ? `the largest strain at its end is ${peak}`
    : theirs.rest === null
      ? `the strain is ${peak} at its peak`
      : `the strain is ${strainText(theirs.rest)} at rest, and ${peak} at its peak`;
  if (fault) {
    const more = theirs.rest !== null && isMoving && `In all, ${figures}.`;
    return {
      verdict: "trouble",
      summary: sentences(`In the trace, ${fault}.`, more, lacks && `The trace ${lacks}.`),
    };
  }
  if (lacks)
    return { verdict: "unknown", summary: `Unknown: the trace ${lacks}. In the recorded part, ${figures}.` };
  if (isTrusted && own.verdict === "trouble")
    return {
      verdict: "trouble",
      summary: `In the trace ${figures}, but Tautline's solver, which follows it, finds a fault. ${own.summary}`,
    };
  if (unjudged > 0 && !(isTrusted && own.verdict === "healthy")) {
    const which = formatCount(unjudged, "constraint");
    const why = `a trace has no forces, so it cannot tell the strain of ${which} that may give or break`;
    return { verdict: "unknown", summary: `Unknown: ${why}. For the others, ${figures}.` };
  }
  return { verdict: "healthy", summary: `Healthy: in the trace ${figures}.` };
}

function agrees({ theirs, ours }: MeasuredTrace, when: keyof Strain): boolean {
  const [a, b] = [theirs[when], ours[when]];
  if (a === null || b === null) return a === b;
  return Math.max(a, b) <= CLOSE.factor * Math.min(a, b) + CLOSE.ofLimit * STRAIN_LIMITS[when];
}

function agreementOf(trace: MeasuredTrace, follows: Agreement["follows"], predicts: boolean): Agreement {
  const { theirs, ours, gap } = trace;
  const when = agrees(trace, "peak") && !agrees(trace, "rest") ? "rest" : "peak";
  const [here, there] = [ours[when], theirs[when]];
  const name = !trace.isMoving ? "strain" : when === "rest" ? "strain at rest" : "peak strain";
  const figures =
    here === null || there === null
      ? `${here === null ? "it blows up" : "it does not blow up"}${here === there ? ", but not in the same way" : ""}`
      : `its ${name} is ${strainText(here)} against the trace's ${strainText(there)}, and its particles are up to ${figure(gap)} away`;
  const how = { exactly: "to within rounding", closely: `closely: ${figures}`, poorly: `poorly: ${figures}` }[
    follows
  ];
  const message = sentences(
    `Tautline's solver follows this trace ${how}.`,
    predicts && "The causes and fixes were run in that solver, so they are predictions.",
    predicts &&
      follows === "poorly" &&
      "Do not trust them until the scene has the traced solver's settings, or you have tried them there.",
  );
  return { follows, gap: gap < Infinity ? gap : null, strain: ours, message };
}

/** That our solver meets a target as it is does not mean that the trace does. */
function targetOf({ target, strain }: Explanation, { theirs }: MeasuredTrace): Explanation["target"] {
  const worst = ({ rest, peak }: Strain): number => Math.max(rest ?? 0, peak ?? Infinity);
  if (!target || worst(strain) > target.maxStrain || worst(theirs) <= target.maxStrain) return target;
  const by = worst(theirs) < Infinity ? `, at ${percent(worst(theirs))}` : "";
  const message = `The trace misses the target of ${formatNumber(100 * target.maxStrain)}%${by}. Tautline's solver meets it with no fix.`;
  return { ...target, met: false, message };
}
