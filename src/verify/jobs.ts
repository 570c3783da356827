import { readScene } from "../compile/read-scene";
import type { SceneSource } from "../compile/scene";
import type { Model } from "../model/model";
import { whyNotProjecting } from "../solver/methods/registry";
import { defaultTicks } from "../timeline/boundaries";
import { OWN_CHECK, type Check, type CheckList } from "./checks";
import { Loader } from "./module/loader";
import { recordingConsole } from "./module/printed";
import { hasWork, recordModule } from "./module/record";
import type { ModuleSources } from "./module/sources";
import { openUserSolver, type UserSolver } from "./module/user-solver";
import { Watchdog } from "./module/watchdog";
import { PROBES } from "./probes";
import { ProblemError, attempt, type Attempt } from "./problem";
import { readTrace } from "./read-trace";
import type { Recording } from "./recording";
import { judge, type Verdict } from "./verdict";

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

function open(module: ModuleSources, watchdog: Watchdog, printed: string[]): UserSolver {
  return openUserSolver(new Loader(module, watchdog, recordingConsole(printed)));
}

function check(model: Model, user: UserSolver, beat: () => void): Verdict {
  const ticks = defaultTicks(model);
  return judge(model, recordModule(model, user, ticks, beat), beat);
}

/** Checks a module on one scene. */
function verifyModule(
  { scene, module, seconds }: ModuleRequest & { readonly scene: SceneSource },
  report: Report,
): { readonly outcome: Attempt<Verdict>; readonly printed: readonly string[] } {
  const printed: string[] = [];
  const work = (): Verdict =>
    check(modelOf(scene), open(module, new Watchdog(seconds), printed), heartbeat(report));
  return { outcome: attempt(work), printed };
}

/** Checks a module on the probes, and then on the user's own scene if there is one. */
function probeModule(
  { module, seconds, own }: ModuleRequest & { readonly own?: { title: string; scene: SceneSource } },
  report: Report,
): Attempt<CheckList> {
  const watchdog = new Watchdog(seconds);
  const beat = heartbeat(report);
  const loaded = attempt(() => open(module, watchdog, []));
  if ("problem" in loaded) return loaded;

  const printed: Record<string, string[]> = {};
  const cases = [
    ...PROBES.map((probe) => ({
      ...probe,
      scene: { text: probe.scene, format: "json", files: new Map() } as const,
    })),
    ...(own ? [{ ...own, ...OWN_CHECK }] : []),
  ];
  const checks = cases.map(({ scene, ...about }): Check => {
    const skip = (reason: string): Check => ({ ...about, status: "skipped", reason });
    if (watchdog.tripped) return skip("Not run, after the endless loop.");
    beat();
    const outcome = attempt(() => {
      const model = modelOf(scene);
      if (!hasWork(model, loaded))
        return skip(`The module has no ${loaded.projectPass ? "springForce" : "projectPass"}.`);
      // A fresh instance each time: a module may count its passes.
      const verdict = check(model, open(module, watchdog, (printed[about.name] = [])), beat);
      return { ...about, status: verdict.ok ? "passed" : "failed", verdict } as const;
    });
    if ("status" in outcome) return outcome;
    const { problem } = outcome;
    return problem.source === "scene" ? skip(problem.message) : { ...about, status: "error", problem };
  });
  return { checks, printed };
}

/** Takes down what a module does with a scene, to be stepped in the view. */
function recordForView(
  { scene, module, seconds }: ModuleRequest & { readonly scene: SceneSource },
  report: Report,
): Attempt<Recording> {
  return attempt(() => {
    const model = modelOf(scene);
    const ticks = model.world ? STEPPED.frames : Math.max(STEPPED.passes, model.solver.passes);
    return recordModule(model, open(module, new Watchdog(seconds), []), ticks, heartbeat(report));
  });
}

/** Reads and checks a trace. It runs no user code, but a long trace would hold up the editor. */
function verifyTrace(
  { scene, trace }: TraceRequest,
  report: Report,
): Attempt<{ readonly recording: Recording; readonly verdict: Verdict }> {
  return attempt(() => {
    const model = modelOf(scene);
    const beat = heartbeat(report);
    const recording = readTrace(trace, model, beat);
    return { recording, verdict: judge(model, recording, beat) };
  });
}

function loadTrace({ scene, trace }: TraceRequest, report: Report): Attempt<Recording> {
  return attempt(() => readTrace(trace, modelOf(scene), heartbeat(report)));
}

export const VERIFY_JOBS = { verifyModule, probeModule, recordForView, verifyTrace, loadTrace };
