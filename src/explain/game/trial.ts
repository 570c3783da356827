// One run of a game, from its real start, in the game's own process.
import { ModuleError, type OpenModule } from "../../base/user-module";
import type { GameModule } from "../../engines/engine";
import { ENGINES } from "../../engines/registry";
import { Recorder } from "../../game/recorder";
import { RunningGame } from "../../game/running-game";
import { gaugesOf } from "../../solver/strain";
import { Gauge } from "./gauge";
import type { Outcome, Repose, Survey, TrialCalls, TrialRequest } from "./outcome";
import { floorsOf, tetherOf } from "./rigging";

/** The frames in which travel is measured, and those that must pass with next to none for a game to be at rest. */
const SPAN = { travel: 30, rest: 60 };
/** The share of a mean link that counts as next to none. */
const STILL = 0.02;
/** The most frames that settling may take, with and without a way to take the speed out. */
const SETTLING = { halted: 600, free: 6000 };
/** Halting more often would let things only creep. */
const FRAMES_BETWEEN_HALTS = 10;

export function trialCalls(openModule: OpenModule): TrialCalls {
  let last: RunningGame | undefined;
  const trial: TrialCalls["trial"] = async (request) => {
    for (const library of last?.libraries ?? []) last?.engine.tuning.reset?.(library);
    last = await RunningGame.start(await openModule(request.sources).load(() => {}));
    try {
      return new Trial(last, request).run();
    } finally {
      last.engine.tuning.free?.(last.world);
    }
  };
  return { trial };
}

class Trial {
  private readonly recorder: Recorder;
  private readonly gauge: Gauge;
  private readonly hasInputs: boolean;
  private isPushed = false;

  constructor(
    private readonly running: RunningGame,
    private readonly request: TrialRequest,
  ) {
    const { game, engine, driver } = running;
    this.hasInputs = game.beforeFrame !== undefined;
    const beforeFrame: GameModule["beforeFrame"] = (world, frame) => {
      if (!request.withoutInputs) game.beforeFrame?.(world, frame);
      if (request.surveys) this.isPushed ||= engine.tuning.isPushed?.(world) ?? false;
    };
    if (this.hasInputs) running.game = { ...game, beforeFrame };
    const list = driver.list.bind(driver);
    const isAdded = (joint: object): boolean => running.sitesOf(joint)[0]?.file === request.sources.entry;
    const added = new Set(request.isFix ? list().joints.filter(isAdded) : []);
    if (added.size > 0)
      driver.list = () => {
        const { nodes, joints } = list();
        return { nodes, joints: joints.filter((joint) => !added.has(joint)) };
      };
    this.recorder = new Recorder(running);
    this.gauge = new Gauge(this.recorder.open(), engine.tuning.limitSlop);
  }

  run(): Outcome {
    const { gauge, request } = this;
    const start = gauge.positions();
    let travel = 0;
    while (gauge.frame < Math.min(SPAN.travel, request.frames) && !gauge.blowsUp) {
      this.play(gauge.frame + 1);
      travel = Math.max(travel, gauge.distanceFrom(start));
    }
    this.play(request.frames);
    const { frame: frames, blowsUp, jointsLeft } = gauge;
    const hashes = Int32Array.from(gauge.hashes);
    const peak = gauge.take("peak");
    const survey = request.surveys ? this.survey(peak.gap.constraint) : undefined;
    const repose = peak.gap.peak < (request.settlesUnder ?? 0) && !blowsUp ? this.settle() : "unsettled";
    const rest = repose === "still" || repose === "jitters" ? gauge.take("rest") : null;
    const symptoms = [...peak.readings, ...(rest?.readings ?? [])].sort((a, b) => b.excess - a.excess);
    const gap = { ...peak.gap, ...(blowsUp && { peak: Infinity }), rest: rest?.gap.peak ?? null };
    return {
      frames,
      blowsUp,
      symptoms: blowsUp ? [] : symptoms,
      gap,
      repose,
      hashes,
      travel,
      jointsLeft,
      survey,
    };
  }

  private play(to: number): void {
    const { gauge } = this;
    while (gauge.frame < to && !gauge.blowsUp) {
      const played = this.recorder.play({ to, detailFrom: Infinity });
      gauge.read(played);
      const { failure } = played;
      if (failure && !gauge.blowsUp)
        throw new ModuleError(`in frame ${gauge.frame + 1}, ${failure.message}`, failure.file, failure.line);
    }
  }

  /** Goes on from where the run ended. The gauge is left with the last span of frames. */
  private settle(): Repose {
    const { gauge, running } = this;
    const { tuning } = running.engine;
    const end = gauge.frame + SETTLING[tuning.halt ? "halted" : "free"];
    let [speed, halted, way, reach] = [0, gauge.frame, 0, 0];
    try {
      while (gauge.frame < end && !gauge.blowsUp) {
        gauge.take("rest");
        const from = gauge.positions();
        [way, reach] = [0, 0];
        for (let frame = 0; frame < SPAN.rest; frame++) {
          const before = gauge.positions();
          this.play(gauge.frame + 1);
          const step = gauge.distanceFrom(before);
          // Kinetic damping: a swing is fastest as it passes its pose at rest, so it is stopped there.
          if (step < speed && gauge.frame >= halted + FRAMES_BETWEEN_HALTS) {
            tuning.halt?.(running.world);
            halted = gauge.frame;
          }
          speed = halted === gauge.frame ? 0 : step;
          way += step;
          reach = Math.max(reach, gauge.distanceFrom(from));
        }
        if (reach <= STILL * gaugesOf(gauge.state.model).meanLink) return "still";
      }
    } catch (error) {
      // These frames are ours, and the game need not expect them. A longer run of its own tells what it throws.
      if (error instanceof ModuleError) return "unsettled";
      throw error;
    }
    if (gauge.blowsUp) return "unsettled";
    const { nodes, joints } = gauge.things;
    const hasMotor = joints.some(({ leftOut }) => leftOut?.includes("a motor"));
    if (this.hasInputs || hasMotor || nodes.some(({ body }) => body?.motion === "kinematic")) return "driven";
    if (reach < gaugesOf(gauge.state.model).meanLink) return tuning.halt ? "jitters" : "unsettled";
    return reach > 0.9 * way ? "flight" : "unsettled";
  }

  private survey(worst: string | null): Survey {
    const { running, gauge, hasInputs, isPushed } = this;
    const { engine, driver, module, world, game, isAsync, librarySpecifier } = running;
    const { things, opening, state, jointsLeft } = gauge;
    const { settings } = opening;
    const tether =
      jointsLeft < things.joints.length || worst === null ? null : tetherOf(opening.start, state.game, worst);
    const rigging = { settings, isPushed, floors: floorsOf(things, opening.start, state.game), tether };
    const strained = gaugesOf(state.model).lengths.filter(Number.isFinite).length;
    const exports = Object(module.exports) as { __esModule?: boolean; createWorld?: unknown };
    return {
      engine: { place: ENGINES.indexOf(engine), title: driver.about.engine.title },
      settings,
      isAsync,
      librarySpecifier,
      members: exports.__esModule && exports.createWorld ? null : Object.keys(game),
      hasInputs,
      levers: running.look("knobs", () => engine.tuning.levers(world, rigging, game)),
      frameWork: (state.model.nodes.count + things.joints.length) * driver.about.substeps,
      joints: {
        strained,
        springs: state.model.constraints.count - strained,
        late: things.joints.length - opening.start.joints.length,
        unmeasured: things.joints.filter(({ keys }) => !keys).map(({ type }) => type),
      },
      caveats: [...(engine.tuning.notes?.(world) ?? []), ...(opening.about.caveats ?? [])],
    };
  }
}
