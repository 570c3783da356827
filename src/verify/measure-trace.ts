// Measures a trace as Explain measures a run, and our own solver beside it at the same moments.
import { ConstraintState } from "../constraints/system";
import { TEST_FRAMES } from "../expect/judge";
import { isDriven } from "../explain/drives";
import type { Strain } from "../explain/explanation";
import { Hanging } from "../explain/hanging";
import { Misfits } from "../explain/misfits";
import { traitsOf } from "../explain/structure";
import { describeMisfit, STRAIN_LIMITS } from "../explain/symptoms";
import { isInFreeFlight } from "../explain/trials/fall";
import { framesPerSecond, passesText, UNSTRAINED } from "../explain/words";
import { formatCount, formatWhole } from "../math/format";
import { distanceAcross } from "../math/vec3";
import { endOfEvents, type Model } from "../model/model";
import { startOfFrame } from "../solver/cursor";
import { Health, healthOf } from "../solver/outcome";
import { Solver } from "../solver/solver";
import { gaugesOf } from "../solver/strain";
import { endOf } from "../solver/tape";
import { comparePassNumbers, type RecordedPass, type Recording } from "./recording";

export interface MeasuredTrace {
  readonly isMoving: boolean;
  readonly theirs: Strain;
  readonly ours: Strain;
  /** The worst of the trace's. */
  readonly peak: Misfits;
  /** When it does, as "in frame 3". */
  readonly blowsUp?: string;
  /** What is furthest past its limit, as "c0 is 12% too long in frame 3". */
  readonly fault?: string;
  /** Why it cannot show that all is well, as what follows "the trace". */
  readonly lacks?: string;
  /** How many constraints were left out, as their strain depends on their force. */
  readonly unjudged: number;
  /** The furthest that a particle gets from ours, and from its start. */
  readonly gap: number;
  readonly moved: number;
}

/** At rest, nothing has moved by this share of a link for a second. */
const STILL = 1e-3;

export function measureTrace(model: Model, recording: Recording): MeasuredTrace {
  const isMoving = model.world !== null;
  const [solver, gauge] = [new Solver(model), new Solver(model)];
  const hasRest = !isMoving || !(isDriven(model) || isInFreeFlight(model, new Hanging(solver)));
  const { breakable, positional } = solver.schedule;
  const unjudged = new Set([
    ...breakable,
    ...positional.filter((c) => traitsOf(solver.system, c).compliance),
  ]);

  /** False if the pose has blown up. */
  const take = (misfits: Misfits, pose: Float64Array, frame: number): boolean => {
    gauge.system.pose.set(pose);
    if (healthOf(gauge) !== Health.sound) return false;
    gauge.contacts.find(gauge.schedule);
    misfits.takeConstraints(gauge, frame).takeContacts(gauge.contacts, frame);
    gauge.contacts.clear();
    return true;
  };
  const ends = isMoving ? frameEnds(recording) : recording.passes.slice(-1);
  const [peak, ourPeak, rest, ourRest] = Array.from({ length: 4 }, () => new Misfits(model));
  let [gap, moved, isOursSound] = [0, 0, true];
  const blown = ends.find((end) => {
    solver.advance(isMoving ? startOfFrame(end.frame) : endOf(end));
    solver.life.forEach((life, c) => {
      const judged = unjudged.has(c) ? ConstraintState.broken : (life as ConstraintState);
      if (gauge.life[c] !== judged) gauge.setLife(c, judged);
    });
    isOursSound &&= take(ourPeak, solver.system.pose, end.frame);
    gap = Math.max(gap, furthest(end.positions, solver.system.pose));
    moved = Math.max(moved, furthest(end.positions, model.nodes.pose));
    return !take(peak, end.positions, end.frame);
  });

  const last = ends[ends.length - 1];
  const short = isMoving ? whyShort(model, ends, hasRest) : whyUnfinished(model, last, peak);
  const rests = hasRest && !short && !blown;
  if (rests) take(rest, last.positions, last.frame);
  if (rests && isOursSound) take(ourRest, solver.system.pose, last.frame);
  const strainOf = (atRest: Misfits, atPeak: Misfits, isSound: boolean): Strain => ({
    rest: rests && isSound ? atRest.shareOf("strain") : null,
    peak: isSound ? atPeak.shareOf("strain") : null,
  });
  const moment = (end: { frame: number }): string =>
    isMoving ? `in frame ${formatWhole(end.frame)}` : `after ${passesText(last.pass)}`;
  const [worst] = [
    ...Object.values(rest.worst).map((misfit) => ({
      misfit,
      limit: STRAIN_LIMITS.rest,
      when: isMoving ? "at rest" : moment(misfit),
    })),
    ...Object.values(isMoving ? peak.worst : {}).map((misfit) => ({
      misfit,
      limit: STRAIN_LIMITS.peak,
      when: moment(misfit),
    })),
  ]
    .filter(({ misfit, limit }) => misfit.share >= limit)
    .sort((a, b) => b.misfit.share / b.limit - a.misfit.share / a.limit);
  const missing = isMoving ? last.frame - ends.length : 0;
  return {
    isMoving,
    theirs: strainOf(rest, peak, !blown),
    ours: strainOf(ourRest, ourPeak, isOursSound),
    peak,
    blowsUp: blown && moment(blown),
    fault: worst && `${describeMisfit({ judged: gauge }, worst.misfit)} ${worst.when}`,
    lacks:
      short ??
      (missing > 0
        ? `leaves out ${formatCount(missing, "frame")}, and the peak may be in one that it lacks`
        : undefined),
    unjudged: unjudged.size,
    gap,
    moved,
  };
}

/** The last line of each frame. The trace may stop in the middle of its last. */
function frameEnds({ passes }: Recording): RecordedPass[] {
  const ends = passes.filter(({ frame }, place) => passes[place + 1]?.frame !== frame);
  const [before, last] = ends.slice(-2);
  return last && comparePassNumbers({ ...last, frame: before.frame }, before) < 0 ? ends.slice(0, -1) : ends;
}

function whyShort(model: Model, ends: readonly RecordedPass[], hasRest: boolean): string | undefined {
  const last = ends[ends.length - 1];
  const second = Math.ceil(framesPerSecond(model.world ?? { dt: 1 }));
  const lastEvent = endOfEvents(model.events);
  const ending = `ends after ${formatCount(last.frame, "frame")}`;
  if (last.frame < lastEvent) return `${ending}, before the scene's last event`;
  if (!hasRest)
    return last.frame < lastEvent + TEST_FRAMES
      ? `${ending}, and a scene that never rests needs ${formatWhole(lastEvent + TEST_FRAMES)} to find its peak`
      : undefined;
  const from = ends.findLastIndex(({ frame }) => frame <= last.frame - second);
  const most = STILL * gaugesOf(model).meanLink;
  const rests =
    from >= 0 &&
    ends[from].frame >= lastEvent &&
    ends.slice(from).every(({ positions }) => furthest(positions, last.positions) <= most);
  return rests
    ? undefined
    : `${ending}, before it has been at rest for a second, so the strain at rest was not measured`;
}

function whyUnfinished({ solver }: Model, { pass }: RecordedPass, misfits: Misfits): string | undefined {
  return pass >= solver.passes || misfits.largestShare < UNSTRAINED
    ? undefined
    : `ends after ${formatWhole(pass)} of the scene's ${passesText(solver.passes)}`;
}

function furthest(positions: Float64Array, others: Float64Array): number {
  let most = 0;
  for (let node = 0; 3 * node < positions.length; node++)
    most = Math.max(most, distanceAcross(positions, others, node));
  return Number.isNaN(most) ? Infinity : most;
}
