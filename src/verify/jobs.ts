import { readScene } from "../compile/read-scene";
import type { SceneSource } from "../compile/scene";
import type { Model } from "../model/model";
import { whyNotProjecting } from "../solver/methods/registry";
import { defaultTicks } from "../timeline/boundaries";
import { OWN_CHECK, type Check, type CheckList } from "./checks";
import { firstDifference } from "./difference";
import { examine } from "./examine";
import type { Evidence } from "./follow";
import { Loader } from "./module/loader";
import { recordingConsole } from "./module/printed";
import { hasWork, recordModule } from "./module/record";
import type { ModuleSources } from "./module/sources";
import { openUserSolver, type UserSolver } from "./module/user-solver";
import { Watchdog } from "./module/watchdog";
import { PROBES, type Probe } from "./probes";
import { ProblemError, attempt, type Attempt } from "./problem";
import { readTrace } from "./read-trace";
import type { Recording } from "./recording";
import { verdictOn, type Verdict } from "./verdict";

// The only code that runs a user's module. Nothing but a worker may call it.

interface ModuleRequest {
  readonly module: ModuleSources;
  /** How long one call into the module may take. */
  readonly seconds?: number;
}

interface TraceRequest {
  readonly scene: SceneSource;
  readonly trace: string;
}

type Report = (progress: null) => void;

/** How far a module can be stepped in the view. */
const STEPPED = { frames: 1200, passes: 2000 };
const BEAT_MS = 200;

/** Tells the worker's supervisor, now and then, that the time is going into work and not into an endless loop. */
function heartbeat(report: Report): () => void {
  let last = 0;
  return () => {
    if (Date.now() - last < BEAT_MS) return;
    last = Date.now();
    report(null);
  };
}

function modelOf({ text, format, files }: SceneSource): Model {
  const { scene, diagnostics } = readScene(text, { format, files });
  const refusal = scene && whyNotProjecting(scene.model, "This check");
  if (scene && !refusal) return scene.model;
  throw new ProblemError({ message: refusal ?? diagnostics[0].message, source: "scene" });
}

const NAMES_OMEGA = /omega|ω|over.?relax|relaxation|\bsor\b/i;

/** One job's work with a module. */
class Trial {
  private readonly watchdog: Watchdog;
  private readonly beat: () => void;

  constructor(
    private readonly request: ModuleRequest,
    report: Report,
  ) {
    this.watchdog = new Watchdog(request.seconds);
    this.beat = heartbeat(report);
  }

  /** A fresh instance each time: a module may count its passes. */
  open(printed: string[] = []): UserSolver {
    return openUserSolver(new Loader(this.request.module, this.watchdog, recordingConsole(printed)));
  }

  record(scene: SceneSource, printed?: string[], ticksOf = defaultTicks): Evidence {
    if (this.watchdog.tripped)
      throw new ProblemError({ source: "scene", message: "Not run, after the endless loop." });
    const { beat } = this;
    beat();
    const model = modelOf(scene);
    return {
      model,
      recording: recordModule(model, this.open(printed), ticksOf(model), beat),
      precision: "floats",
      beat,
    };
  }

  /** Without `witnesses`, the probes are run for some if there is anything to explain. */
  judge(evidence: Evidence, witnesses?: readonly Attempt<Evidence>[]): Verdict {
    if (!witnesses && firstDifference({ ...evidence, precision: "doubles" }))
      witnesses = PROBES.map((probe) => attempt(() => this.record(sceneOf(probe))));
    const background = {
      witnesses: witnesses?.filter((witness) => "model" in witness),
      namesOmega: Object.values(this.request.module.files).some((text) => NAMES_OMEGA.test(text)),
    };
    return verdictOn(examine(evidence.model, evidence.recording, this.beat, background));
  }
}

function sceneOf({ scene }: Probe): SceneSource {
  return { text: scene, format: "json", files: new Map() };
}

/** Checks a module on one scene. */
function verifyModule(
  request: ModuleRequest & { readonly scene: SceneSource },
  report: Report,
): { readonly outcome: Attempt<Verdict>; readonly printed: readonly string[] } {
  const trial = new Trial(request, report);
  const printed: string[] = [];
  return { outcome: attempt(() => trial.judge(trial.record(request.scene, printed))), printed };
}

/** Checks a module on the probes, and then on the user's own scene if there is one. */
function probeModule(
  request: ModuleRequest & { readonly own?: { title: string; scene: SceneSource } },
  report: Report,
): Attempt<CheckList> {
  const trial = new Trial(request, report);
  const loaded = attempt(() => trial.open());
  if ("problem" in loaded) return loaded;

  const printed: Record<string, string[]> = {};
  const cases = [
    ...PROBES.map((probe) => ({ ...probe, scene: sceneOf(probe) })),
    ...(request.own ? [{ ...request.own, ...OWN_CHECK }] : []),
  ];
  const recorded = cases.map(({ name, scene }) =>
    attempt(() => {
      if (hasWork(modelOf(scene), loaded)) return trial.record(scene, (printed[name] = []));
      const message = `The module has no ${loaded.projectPass ? "springForce" : "projectPass"}.`;
      throw new ProblemError({ source: "scene", message });
    }),
  );
  const checks = cases.map(({ name, title, rule }, place): Check => {
    const [about, outcome] = [{ name, title, rule }, recorded[place]];
    if ("problem" in outcome) {
      const { problem } = outcome;
      return problem.source === "scene"
        ? { ...about, status: "skipped", reason: problem.message }
        : { ...about, status: "error", problem };
    }
    const verdict = trial.judge(outcome, recorded.slice(0, PROBES.length));
    return { ...about, status: verdict.ok ? "passed" : "failed", verdict };
  });
  return { checks, printed };
}

/** A recording to be stepped in the view, and what to say of it. */
export interface Judged {
  readonly recording: Recording;
  readonly verdict: Verdict;
}

function recordForView(
  request: ModuleRequest & { readonly scene: SceneSource },
  report: Report,
): Attempt<Judged> {
  const trial = new Trial(request, report);
  const ticksOf = ({ world, solver }: Model): number =>
    world ? STEPPED.frames : Math.max(STEPPED.passes, solver.passes);
  return attempt(() => {
    const evidence = trial.record(request.scene, [], ticksOf);
    return { recording: evidence.recording, verdict: trial.judge(evidence) };
  });
}

/** Reads and checks a trace. It runs no user code, but a long trace would hold up the editor. */
function verifyTrace({ scene, trace }: TraceRequest, report: Report): Attempt<Judged> {
  return attempt(() => {
    const model = modelOf(scene);
    const beat = heartbeat(report);
    const finding = examine(model, readTrace(trace, model, beat), beat);
    return { recording: finding.evidence.recording, verdict: verdictOn(finding) };
  });
}

function loadTrace({ scene, trace }: TraceRequest, report: Report): Attempt<Recording> {
  return attempt(() => readTrace(trace, modelOf(scene), heartbeat(report)));
}

export const VERIFY_JOBS = { verifyModule, probeModule, recordForView, verifyTrace, loadTrace };
