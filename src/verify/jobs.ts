import { readScene } from "../compile/read-scene";
import type { SceneSource } from "../compile/scene";
import { sceneOf } from "../explain/jobs";
import type { Progress } from "../explain/work";
import type { Model } from "../model/model";
import { METHODS, correctionsOf, keysSetIn, onlyProjects } from "../solver/methods/registry";
import { examine } from "./examine";
import { explainTrace, type TraceExplanation } from "./explain-trace";
import { ProblemError, attempt, type Attempt } from "./problem";
import { readTrace } from "./read-trace";
import type { Recording } from "./recording";
import { verdictOn, type Verdict } from "./verdict";

interface TraceRequest {
  readonly scene: SceneSource;
  readonly trace: string;
}

export type Report = (progress: null) => void;

const BEAT_MS = 200;

/** Tells the worker's supervisor, now and then, that the time is going into work and not into an endless loop. */
export function heartbeat(report: Report): () => void {
  let last = 0;
  return () => {
    if (Date.now() - last < BEAT_MS) return;
    last = Date.now();
    report(null);
  };
}

export function modelOf({ text, format, files }: SceneSource): Model {
  const { scene, diagnostics } = readScene(text, { format, files });
  if (scene && onlyProjects(scene.model)) return scene.model;
  throw new ProblemError({
    message: scene ? refusalOf(scene.model) : diagnostics[0].message,
    source: "scene",
  });
}

function refusalOf(model: Model): string {
  const known = METHODS.flatMap(({ name, projection }) => (projection ? `"${name}"` : []));
  return correctionsOf(model)
    ? `This check cannot judge a solver with "${keysSetIn(model)[0]}". Remove that key first.`
    : `This check cannot judge the method "${model.solver.method}". It knows ${known.join(", ")}.`;
}

/** A recording to be stepped in the view, and what to say of it. */
export interface Judged {
  readonly recording: Recording;
  readonly verdict: Verdict;
}

/** Reads and checks a trace. It runs no user code, but a long trace would hold up the editor. */
function verifyTrace({ scene, trace }: TraceRequest, report: Report): Attempt<Judged> {
  return attempt(() => {
    const model = modelOf(scene);
    const { bodies, inverseMass, particleCount } = model.nodes;
    if (bodies.length > 0 && !inverseMass.subarray(0, particleCount).some(Boolean)) {
      const message =
        "A trace holds only particles, and only bodies can move here, so there is nothing to check.";
      throw new ProblemError({ message, source: "scene" });
    }
    const beat = heartbeat(report);
    const finding = examine(model, readTrace(trace, model, beat), beat);
    return { recording: finding.evidence.recording, verdict: verdictOn(finding) };
  });
}

function loadTrace({ scene, trace }: TraceRequest, report: Report): Attempt<Recording> {
  return attempt(() => readTrace(trace, modelOf(scene), heartbeat(report)));
}

function explainRecorded(
  { scene, trace, maxStrain }: TraceRequest & { readonly maxStrain?: number },
  report: (progress: Progress) => void,
): Attempt<TraceExplanation> {
  const subject = sceneOf(scene);
  if (subject.model.nodes.bodies.length > 0)
    throw new Error("a trace holds only particles, and this scene has bodies");
  return attempt(() => explainTrace(subject, readTrace(trace, subject.model), { report, maxStrain }));
}

export const VERIFY_JOBS = { verifyTrace, loadTrace, explainRecorded };
