// The only code that runs a user's solver. Nothing but a worker may call it.
import type { ModuleLoader, ModuleSources, OpenModule } from "../../base/user-module";
import type { SceneSource } from "../../compile/scene";
import { formatCount } from "../../math/format";
import type { Model } from "../../model/model";
import { defaultTicks } from "../../timeline/boundaries";
import { OWN_CHECK, type Check, type CheckList } from "../checks";
import { firstDifference } from "../difference";
import { examine } from "../examine";
import type { Evidence } from "../follow";
import { heartbeat, modelOf, type Judged, type Report } from "../jobs";
import { PROBES, type Probe } from "../probes";
import { ProblemError, failure, type Attempt } from "../problem";
import { verdictOn, type Verdict } from "../verdict";
import { hasWork, recordModule } from "./record";
import { openUserSolver, type UserSolver } from "./user-solver";

interface ModuleRequest {
  readonly module: ModuleSources;
  /** How long one call into the module may take. */
  readonly seconds?: number;
}
type SceneRequest = ModuleRequest & { readonly scene: SceneSource };
type ProbeRequest = ModuleRequest & { readonly own?: { title: string; scene: SceneSource } };

export interface ModuleJobs {
  /** Checks a module on one scene. */
  verifyModule(
    request: SceneRequest,
    report: Report,
  ): Promise<{ readonly outcome: Attempt<Verdict>; readonly printed: readonly string[] }>;
  /** Checks it on the probes, and then on the user's own scene if there is one. */
  probeModule(request: ProbeRequest, report: Report): Promise<Attempt<CheckList>>;
  /** Takes down what it does with a scene, to be stepped in the view. */
  recordForView(request: SceneRequest, report: Report): Promise<Attempt<Judged>>;
}

/** How far a module can be stepped in the view. */
const STEPPED = { frames: 1200, passes: 2000 };
const NAMES_OMEGA = /omega|ω|over.?relax|relaxation|\bsor\b/i;
/** Of one check's output. */
const MOST_CHARACTERS = 1_000_000;

export function moduleJobs(open: OpenModule): ModuleJobs {
  return {
    async verifyModule(request, report) {
      const [trial, output] = [new Trial(open, request, report), new Output()];
      const outcome = await trial
        .record(request.scene, output)
        .then((evidence) => trial.judge(evidence))
        .catch(failure);
      return { outcome, printed: output.lines };
    },
    probeModule: (request, report) => probe(new Trial(open, request, report), request).catch(failure),
    recordForView(request, report) {
      const trial = new Trial(open, request, report);
      const ticksOf = ({ world, solver }: Model): number =>
        world ? STEPPED.frames : Math.max(STEPPED.passes, solver.passes);
      return trial
        .record(request.scene, new Output(), ticksOf)
        .then(async (evidence) => ({ recording: evidence.recording, verdict: await trial.judge(evidence) }))
        .catch(failure);
    },
  };
}

async function probe(trial: Trial, { own }: ProbeRequest): Promise<CheckList> {
  const solver = await trial.open(new Output());
  const cases = [
    ...PROBES.map((each) => ({ ...each, scene: sceneOf(each) })),
    ...(own ? [{ ...own, ...OWN_CHECK }] : []),
  ];
  const printed: Record<string, readonly string[]> = {};
  const recorded: Attempt<Evidence>[] = [];
  for (const { name, scene } of cases) {
    const output = new Output();
    const record = async (): Promise<Evidence> => {
      if (trial.loader.stoppedLoop || hasWork(modelOf(scene), solver)) return trial.record(scene, output);
      const message = `The module has no ${solver.projectPass ? "springForce" : "projectPass"}.`;
      throw new ProblemError({ source: "scene", message });
    };
    recorded.push(await record().catch(failure));
    printed[name] = output.lines;
  }
  const checks = cases.map(async ({ name, title, rule }, place): Promise<Check> => {
    const [about, outcome] = [{ name, title, rule }, recorded[place]];
    if ("problem" in outcome) {
      const { problem } = outcome;
      return problem.source === "scene"
        ? { ...about, status: "skipped", reason: problem.message }
        : { ...about, status: "error", problem };
    }
    const verdict = await trial.judge(outcome, recorded.slice(0, PROBES.length));
    return { ...about, status: verdict.ok ? "passed" : "failed", verdict };
  });
  return { checks: await Promise.all(checks), printed };
}

function sceneOf({ scene }: Probe): SceneSource {
  return { text: scene, format: "json", files: new Map() };
}

/** One job's work with a module. */
class Trial {
  readonly loader: ModuleLoader;
  private readonly beat: () => void;
  private readonly namesOmega: boolean;

  constructor(open: OpenModule, { module, seconds }: ModuleRequest, report: Report) {
    this.loader = open(module, seconds);
    this.beat = heartbeat(report);
    this.namesOmega = Object.values(module.files).some((text) => NAMES_OMEGA.test(text));
  }

  /** A fresh instance each time: a module may count its passes. */
  async open(output: Output): Promise<UserSolver> {
    this.beat();
    return openUserSolver(await this.loader.load(output.add));
  }

  async record(scene: SceneSource, output: Output, ticksOf = defaultTicks): Promise<Evidence> {
    if (this.loader.stoppedLoop)
      throw new ProblemError({ source: "scene", message: "Not run, after the endless loop." });
    const { beat } = this;
    const model = modelOf(scene);
    const recording = recordModule(model, await this.open(output), ticksOf(model), beat);
    return { model, recording, precision: "floats", beat };
  }

  /** The probes are run only if there is something to explain, and they have not been. */
  async judge(evidence: Evidence, probed: readonly Attempt<Evidence>[] = []): Promise<Verdict> {
    const found = [...probed];
    if (probed.length === 0 && firstDifference({ ...evidence, precision: "doubles" })) {
      for (const each of PROBES) found.push(await this.record(sceneOf(each), new Output()).catch(failure));
    }
    const background = { witnesses: found.filter((each) => "model" in each), namesOmega: this.namesOmega };
    return verdictOn(examine(evidence.model, evidence.recording, this.beat, background));
  }
}

/** What a module prints. A worker's own output is seen by nobody. */
class Output {
  private text = "";
  private dropped = 0;

  readonly add = (piece: string): void => {
    if (this.text.length < MOST_CHARACTERS) this.text += piece;
    else this.dropped += piece.length;
  };

  get lines(): string[] {
    const kept = this.text ? this.text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
    return this.dropped > 0
      ? [...kept, `(and ${formatCount(this.dropped, "more character")}, which were not kept)`]
      : kept;
  }
}
