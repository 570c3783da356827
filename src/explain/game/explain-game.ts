// Explain for a game: every figure comes from a run in its own engine, and every fix is run as the module that is offered.
import { ModuleError, type ModuleSources } from "../../base/user-module";
import { ENGINES } from "../../engines/registry";
import type { Remedy } from "../../engines/tuning";
import type { GameProcess, StartGame } from "../../game/messages";
import { formatWhole } from "../../math/format";
import type { Explanation } from "../explanation";
import { figure } from "../words";
import type { Progress } from "../work";
import { causesOf } from "./causes";
import { moduleText, titleOf, withFix, type Patient } from "./fix-module";
import {
  excessOf,
  firstDifference,
  strainIn,
  type Outcome,
  type Survey,
  type TrialCalls,
  type TrialRequest,
} from "./outcome";
import { explanationOf } from "./report";
import { ENOUGH, Search } from "./search";

const FRAMES = 600;
/** The game, and its first fix, are watched for this long, for trouble that comes late. */
const WATCHED_FRAMES = 1800;
/**
 * Bodies and joints, times frames and cost, for all the remedies together. A large game still gets so many runs,
 * and the bound is stretched until some fix is enough.
 */
const BOUND = { work: 1e7, runs: 40, stretch: 4 };

export interface GameQuestion {
  readonly maxStrain?: number;
  readonly signal?: AbortSignal;
  readonly report?: (progress: Progress) => void;
}

/** Rejects with a `ModuleError` if the game itself cannot be run. */
export async function explainGame(
  sources: ModuleSources,
  startGame: StartGame,
  question: GameQuestion = {},
): Promise<Explanation> {
  const lab = new Lab(startGame, question);
  try {
    return await examine(lab, sources, question.maxStrain);
  } finally {
    lab.close();
  }
}

async function examine(lab: Lab, sources: ModuleSources, maxStrain?: number): Promise<Explanation> {
  const measure = (frames: number): Promise<Outcome> =>
    lab.run("Running the game", { sources, frames, settlesUnder: Infinity, surveys: true });
  let base = await measure(FRAMES);
  const again = await lab.attempt("Running it again, for longer", { sources, frames: WATCHED_FRAMES });
  const second =
    typeof again === "string" ? await lab.run("Running it again", { sources, frames: FRAMES }) : again;
  const differsAt = firstDifference(base, second);
  const late = second.blowsUp ?? second.symptoms[0]?.frame ?? 0;
  const [early, later] = [base, second].map(excessOf);
  // A game that has flown apart may well fly further.
  const isNews = early < 1 ? later >= 1 : (strainIn(base).peak ?? 1) < 1 && later > early / ENOUGH;
  if (late > FRAMES && isNews) base = await measure(Math.min(WATCHED_FRAMES, late + 120));

  const survey = base.survey as Survey;
  const { frames } = base;
  const patient: Patient = { ...survey, sources, tuning: ENGINES[survey.engine.place].tuning };
  const runFix = (
    remedies: readonly Remedy[],
    request: Omit<TrialRequest, "sources">,
  ): Promise<Outcome | string> =>
    lab.attempt(`Trying: ${titleOf(remedies)}`, {
      ...request,
      sources: withFix(sources, moduleText(patient, remedies)),
      isFix: true,
    });
  // A remedy that widens the gap is ruled out already.
  const settlesUnder = base.repose === "driven" || base.repose === "flight" ? 0 : 1.01 * base.gap.peak;
  const mostRuns = Math.max(BOUND.runs, BOUND.work / (survey.frameWork * frames));
  let runs = 0;
  const search: Search = new Search({
    base,
    maxStrain,
    repeats: differsAt === null,
    async run(remedies, cost) {
      const isWanting = !search.attempts.some(
        ({ outcome, objection }) => outcome && !objection && search.isEnough(outcome),
      );
      if (runs + cost > mostRuns * (isWanting ? BOUND.stretch : 1)) return null;
      runs += cost;
      return runFix(remedies, { frames, settlesUnder });
    },
  });
  const isTrouble = excessOf(base) >= 1;
  if (isTrouble || (maxStrain !== undefined && survey.joints.strained > 0 && !search.meetsTarget(base)))
    await search.run(survey.levers);

  for (const cure of typeof again === "string" || again.frames <= frames ? [] : search.cures) {
    const long = await runFix(cure.remedies, { frames: WATCHED_FRAMES });
    cure.objection = describeRelapse(cure.outcome, long, second);
    if (!cure.objection) break;
  }
  const calm =
    isTrouble && survey.hasInputs
      ? await lab.attempt("Running it without beforeFrame", { sources, frames, withoutInputs: true })
      : "";
  const causes = isTrouble ? causesOf(base, search.attempts, typeof calm === "string" ? null : calm) : [];
  const watched = { frames: second.frames, ...(typeof again === "string" && { failure: again }) };
  return explanationOf({ patient, survey, base, differsAt, watched, causes, search, maxStrain });
}

/** What goes wrong when a fix is run for longer. `unfixed` is as long a run of the game. */
function describeRelapse(short: Outcome, long: Outcome | string, unfixed: Outcome): string | null {
  if (typeof long === "string") return `holds at first, and then fails: ${long}`;
  if (long.blowsUp) return `holds at first, and blows up in frame ${formatWhole(long.blowsUp)}`;
  const { peak, frame } = long.gap;
  return peak > 1.5 * short.gap.peak && peak > ENOUGH * unfixed.gap.peak
    ? `holds at first, and has a gap of ${figure(peak)} in frame ${formatWhole(frame)}`
    : null;
}

/** Runs trials in one process, and in a new one after any that failed. What the game prints is dropped: it runs many times. */
class Lab {
  private process: GameProcess<TrialCalls> | null = null;
  private runs = 0;

  constructor(
    private readonly startGame: StartGame,
    private readonly question: GameQuestion,
  ) {
    question.signal?.addEventListener("abort", () => this.close());
  }

  async run(title: string, request: TrialRequest): Promise<Outcome> {
    const { signal, report } = this.question;
    signal?.throwIfAborted();
    // How many runs it will take is not known.
    report?.({ title, share: 1 - 0.9 ** this.runs++ });
    this.process ??= this.startGame(() => {}) as unknown as GameProcess<TrialCalls>;
    try {
      return await this.process.call("trial", request);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The outcome, or what the game threw. */
  attempt(title: string, request: TrialRequest): Promise<Outcome | string> {
    return this.run(title, request).catch((error: unknown) => {
      if (!(error instanceof ModuleError)) throw error;
      return error.message;
    });
  }

  close(): void {
    this.process?.end();
    this.process = null;
  }
}
