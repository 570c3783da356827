import { sum } from "d3";
import { distanceBetween, type Vec3 } from "../../src/math/vec3";
import {
  ConstraintState,
  ORIGIN,
  compareCursors,
  type Item,
  type SceneInfo,
  type Snapshot,
  type StepSize,
  type Topology,
} from "../../src/protocol";
import type { Moment } from "../position";
import { strongestForce } from "./annotations/forces";
import { openingAngles, type Angles, type Camera } from "./camera";
import type { DrawInput, Overlay } from "./draw-input";
import { Framing, type FramingTarget } from "./framing/framing";
import { findRunaways } from "./framing/runaways";
import type { Point } from "./geometry/plane";
import { layOut, type Arrangement, type PaneLayout } from "./layout";
import { markOf } from "./marks/registry";
import { finitePose, RunFrame } from "./run-frame";
import { TopologyInfo } from "./topology-info";

/** Force arrows keep their scale until the forces have fallen to this fraction of their peak. */
const FADED = 0.02;

/** A still solve has no frames, and a scene of springs alone has no passes. */
function stepName(size: StepSize, { world, kinds, kind, engine }: Topology): string {
  if (size === "frame" && world) return "last frame";
  if (engine?.wholeFrames) return "last step";
  return size === "pass" && kind.some((index) => kinds[index].positional) ? "last pass" : "last step";
}

function hasGrown(earlier: SceneInfo | null, { runs }: SceneInfo): boolean {
  const itemsOf = (some: readonly Topology[]): number =>
    sum(some, (run) => run.nodeCount + run.constraintCount);
  return earlier?.runs.length === runs.length && itemsOf(runs) > itemsOf(earlier.runs);
}

export interface DraggedNode {
  readonly node: number;
  readonly to: Vec3;
  /** The run carries it there. Otherwise it is its start that moves. */
  readonly carried: boolean;
  /** It is carried while paused, a frame for each move. */
  readonly steps?: boolean;
  /** The run went to the start for this drag. */
  readonly rewound?: boolean;
}

/** What is on show, and how the user is handling it. It knows nothing of the page. */
export class StageState {
  scene: SceneInfo | null = null;
  snapshot: Snapshot | null = null;
  /** The last snapshot whose numbers are fit to print. */
  printable: Snapshot | null = null;
  runFrames: readonly RunFrame[] = [];
  playing = false;
  overlay: Overlay | null = null;
  arrangement: Arrangement = "side-by-side";
  readonly framing = new Framing();

  /** Under the pointer or the keyboard's cursor, here or in a table. */
  hover: Item | null = null;
  /** A node that is being dragged. The camera waits until it is let go. */
  dragged: DraggedNode | null = null;
  /** A link that waits for its second end. */
  linking: {
    readonly node: number;
    readonly kind: string;
    readonly to: Point | null;
    readonly rewound: boolean;
  } | null = null;
  /** The cursor that an edit left for the start, until the run moves on. */
  rewoundFrom: Moment | null = null;

  private wild: readonly boolean[] = [];
  private peakForce = 0;
  private aspect = 1;

  /** Takes a snapshot together with the scene that it belongs to. */
  present(scene: SceneInfo, snapshot: Snapshot): void {
    const earlier = this.scene;
    const revised = scene.revision !== earlier?.revision;
    const [own] = scene.runs;
    // A game's world that gains a body is a new revision, but the same run.
    const grown = revised && own.engine !== null && hasGrown(earlier, scene);
    if (grown)
      scene.runs.forEach((run, index) => TopologyInfo.of(run).keepScenery(this.runFrames[index].info));
    const renewed = revised && !grown;
    if (revised) {
      const old = earlier?.runs[0];
      this.dragged = this.linking = null;
      if (old?.nodeCount !== own.nodeCount || old.constraintCount !== own.constraintCount) this.hover = null;
      const unlike = !old?.nodeCount || old.dimension !== own.dimension || old.yDown !== own.yDown;
      if (unlike) this.framing.reset(openingAngles(own));
    }
    // A node that has turned NaN stays where it was last seen.
    this.runFrames = scene.runs.map((topology, index) => {
      const run = snapshot.runs[index];
      const lastSeen = revised ? topology.startPose : this.runFrames[index].pose;
      return new RunFrame(topology, run, finitePose(run.pose, lastSeen));
    });
    if (this.snapshot?.atStart && !snapshot.atStart) this.rewoundFrom = null;
    const goesOn =
      !renewed && compareCursors(snapshot.runs[0].cursor, this.snapshot?.runs[0].cursor ?? ORIGIN) >= 0;
    this.scene = scene;
    this.snapshot = snapshot;

    const wild = findRunaways(this.runFrames, goesOn ? this.wild : []);
    const rescales = renewed || String(wild) !== String(this.wild);
    this.wild = wild;
    const strongest = Math.max(...this.runFrames.filter((_, run) => !wild[run]).map(strongestForce));
    const faded = !this.playing && strongest < FADED * this.peakForce;
    this.peakForce = rescales || faded ? strongest : Math.max(this.peakForce, strongest);
    const cause = rescales ? "edit" : snapshot.cause === "play" ? "play" : "step";
    const time = cause === "play" && own.world ? snapshot.runs[0].cursor.frame * own.world.dt : undefined;
    // After a rewind the camera only gives way, as in play, so that an edit lands where it was pointed at.
    if (!this.dragged) this.framing.follow(this.framingTarget(), this.rewoundFrom ? "play" : cause, time);
    if (renewed) this.aspect = this.expectedAspect();
  }

  framingTarget(): FramingTarget {
    const length = this.runFrames[0].pose.length;
    const ghosts = this.ghosts()
      .map(({ pose }) => pose)
      .filter((pose) => pose.length === length);
    return { runFrames: this.runFrames, ghosts, wild: this.wild };
  }

  layout(width: number, height: number): PaneLayout {
    const { runFrames, arrangement, aspect } = this;
    const switches = runFrames.length > 1 || runFrames[0]?.topology.dimension === 3;
    return layOut(width, height, { runs: runFrames.length, arrangement, aspect, switches });
  }

  /** `runFrames` stands in for the runs during an animation. */
  drawInput(runFrames = this.runFrames): DrawInput {
    const { snapshot, dragged, linking, playing } = this;
    const preview = dragged && !dragged.carried;
    const running = playing && runFrames[0].topology.world !== null;
    return {
      ...this.overlay,
      runFrames: preview ? runFrames.with(0, withNodeAt(runFrames[0], dragged.node, dragged.to)) : runFrames,
      ghosts: preview ? [{ label: "before the drag", pose: runFrames[0].pose }] : this.ghosts(),
      peakForce: this.peakForce,
      wild: this.wild,
      lastStep:
        snapshot && !running && !preview && !this.overlay
          ? stepName(snapshot.stepSize, runFrames[0].topology)
          : undefined,
      next: snapshot?.next,
      playing,
      inMotion: playing || preview === true || this.overlay !== null,
      selection: snapshot?.selection?.item,
      hover: dragged ? { sort: "node", index: dragged.node } : this.hover,
      breakpoints: snapshot?.breakpoints,
      rubberBand: linking?.to ? { node: linking.node, to: linking.to } : null,
    };
  }

  private ghosts(): NonNullable<Overlay["ghosts"]> {
    const { run, ghosts = [] } = this.overlay ?? {};
    return [...ghosts.map((ghost) => ({ ...ghost, run })), ...(this.snapshot?.ghosts ?? [])];
  }

  /** Settled once for a scene, so that panes never rearrange in play. What moves will need height too. */
  private expectedAspect(): number {
    const aspect = this.framing.aspect();
    return this.runFrames[0].topology.world ? Math.min(aspect, 1.3) : aspect;
  }
}

/** A run with one node held elsewhere, and the errors that this gives the links between particles on it. */
function withNodeAt(runFrame: RunFrame, node: number, to: Vec3): RunFrame {
  const { topology, buffers, info } = runFrame;
  const pose = runFrame.pose.slice();
  pose.set(to, 3 * node);
  const errors = buffers.errors.slice();
  const states = buffers.states.slice();
  for (const c of info.constraintsOn(node)) {
    const [a, b] = info.endsOf(c);
    const onBody = runFrame.isBody(a) || runFrame.isBody(b);
    if (onBody || Number.isNaN(topology.restLength[c]) || !runFrame.isLive(c)) continue;
    const stretch = distanceBetween(pose, a, b) - topology.restLength[c];
    const slack = stretch < 0 && markOf(topology, c).slackens === true;
    errors[c] = slack ? 0 : stretch;
    states[c] = slack ? ConstraintState.slack : ConstraintState.active;
  }
  return new RunFrame(topology, { ...buffers, pose, errors, states });
}

/** What outlasts a reload. */
export interface SavedStage {
  readonly arrangement: Arrangement;
  readonly angles: Angles;
  readonly manual: Camera | null;
}

export function saveStage({ arrangement, framing: { angles, manual } }: StageState): SavedStage {
  return { arrangement, angles, manual };
}

/** Stored state may be from another version, or of a scene that has changed since: what does not fit is ignored. */
export function restoreStage(state: StageState, stored: unknown): void {
  const { arrangement, angles, manual } = (stored ?? {}) as Partial<SavedStage>;
  if (arrangement === "overlaid" || arrangement === "side-by-side") state.arrangement = arrangement;
  const turnable = state.runFrames[0].topology.dimension === 3;
  if (turnable && angles && [angles.yaw, angles.pitch].every(Number.isFinite)) {
    state.framing.fit(state.framingTarget(), { yaw: angles.yaw, pitch: angles.pitch });
  }
  if (!manual || !Array.isArray(manual.centre)) return;
  const {
    centre: [x, y, z],
    scale,
  } = manual;
  if ([x, y, z, scale].every(Number.isFinite) && scale > 0) {
    state.framing.manual = { ...state.framing.angles, centre: [x, y, z], scale };
  }
}
