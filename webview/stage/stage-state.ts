import { sum } from "d3";
import { distanceBetween, type Vec3 } from "../../src/math/vec3";
import {
  ConstraintState,
  ORIGIN,
  Role,
  compareCursors,
  isInPass,
  secondsOf,
  type AnyItem,
  type SceneInfo,
  type Snapshot,
  type Topology,
} from "../../src/protocol";
import { showsPasses, type Moment } from "../position";
import { sameItemIn } from "../view-data";
import { strongestForce } from "./annotations/forces";
import { openingAngles } from "./camera";
import { budgetFor } from "./compose";
import type { Colouring, DrawInput, Overlay } from "./draw-input";
import { Framing, type FramingTarget } from "./framing/framing";
import { findRunaways } from "./framing/runaways";
import type { Point } from "./geometry/plane";
import { layOut, type Arrangement, type PaneLayout } from "./layout";
import { range } from "./marks/range";
import { markOf } from "./marks/registry";
import { finitePose, RunFrame } from "./run-frame";
import { canStretch } from "./stretch";
import { kindsInUse, TopologyInfo } from "./topology-info";

/** Force arrows keep their scale until the forces have fallen to this fraction of their peak. */
const FADED = 0.02;

/** Panes are laid out again at a pause, if the scene's shape has changed by this factor. */
const RESHAPED = 3;

/** A still solve has no frames, and a scene of springs alone has no passes. */
function stepName(
  { stepSize, runs: [{ cursor }] }: Snapshot,
  { world, kinds, kind, engine }: Topology,
): string {
  if (stepSize === "frame" && world)
    return cursor.substep > 0 || cursor.role >= Role.solve ? "this frame" : "last frame";
  if (engine?.wholeFrames || stepSize !== "pass" || !kind.some((index) => kinds[index].positional))
    return "last step";
  return isInPass(cursor) && cursor.item > 0 ? "this pass" : "last pass";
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
  /** Null until the user has chosen. */
  chosenColouring: Colouring | null = null;
  /** The width and height of the switches in the corner. */
  switches: readonly [number, number] = [0, 0];
  /** While the scrubber is held, the camera only gives way. */
  scrubbing = false;
  readonly framing = new Framing();

  /** In the inspected run: what is under the pointer or the keyboard's cursor, here or in a table. */
  hover: AnyItem | null = null;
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
      const alike = old?.nodeCount === own.nodeCount && old.constraintCount === own.constraintCount;
      if (!alike || snapshot.inspected > 0) this.hover = null;
      const unlike = !old?.nodeCount || old.dimension !== own.dimension || old.yDown !== own.yDown;
      if (unlike) this.framing.reset(openingAngles(own));
    }
    // A node that has turned NaN stays where it was last seen.
    this.runFrames = scene.runs.map((topology, index) => {
      const run = snapshot.runs[index];
      const lastSeen = revised ? topology.startPose : this.runFrames[index].pose;
      return new RunFrame(topology, run, finitePose(run.pose, lastSeen));
    });
    if (snapshot.inspected !== this.inspected) this.hover = null;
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
    const moves =
      snapshot.cause === "play" || this.scrubbing || (this.playing && snapshot.cause === "select");
    const cause = rescales ? "edit" : moves ? "play" : "step";
    if (!["edit", "select"].includes(snapshot.cause) && !snapshot.atStart) this.framing.held = null;
    const time =
      cause === "play" && snapshot.cause === "play" && own.world
        ? secondsOf(snapshot.runs[0].cursor.frame, own.world.dt, own.slowFrames)
        : undefined;
    // After a rewind the camera only gives way, as in play, so that an edit lands where it was pointed at.
    if (!this.dragged) this.framing.follow(this.framingTarget(), this.rewoundFrom ? "play" : cause, time);
    const aspect = this.expectedAspect();
    const isFarOff = Math.max(aspect / this.aspect, this.aspect / aspect) > RESHAPED;
    if (renewed || (isFarOff && cause === "step" && !this.dragged && !this.framing.manual))
      this.aspect = aspect;
  }

  get inspected(): number {
    return this.snapshot?.inspected ?? 0;
  }

  /** An item of the run at this place, as the scene's own run numbers it. Edits and breakpoints are in that one. */
  toOwn(item: AnyItem | null, place = this.inspected): AnyItem | null {
    return sameItemIn(this.runFrames[0].topology, item, this.runFrames[place].topology);
  }

  /** The same, as the inspected run numbers it. */
  toInspected(item: AnyItem | null, place = 0): AnyItem | null {
    return sameItemIn(this.runFrames[this.inspected].topology, item, this.runFrames[place].topology);
  }

  framingTarget(): FramingTarget {
    const { runFrames, snapshot, wild } = this;
    // The last step's rings are drawn only where each item is.
    const hasRings = snapshot?.cause !== "play" && !this.overlay && budgetFor({ runFrames }) === null;
    const before = (hasRings ? runFrames : []).map(({ buffers: { pose, deltas } }, run) => ({
      run,
      pose: pose.map((value, i) => value - deltas[i]),
    }));
    return { runFrames, ghosts: [...this.ghosts(), ...before], wild };
  }

  /** By default the order, where that is what compared runs differ in. */
  get colouring(): Colouring {
    const orders = new Set(this.runFrames.map(({ topology }) => String(topology.solver.order)));
    return !this.hasTurns ? "error" : (this.chosenColouring ?? (orders.size > 1 ? "order" : "error"));
  }

  get hasTurns(): boolean {
    return this.runFrames.some(
      ({ topology }) =>
        topology.constraintCount > 1 &&
        showsPasses(topology) &&
        kindsInUse(topology).some(({ positional }) => positional),
    );
  }

  layout(width: number, height: number, switches = this.switches): PaneLayout {
    const { runFrames, arrangement, aspect } = this;
    const stretches = runFrames.some(({ topology }) => canStretch(topology));
    return layOut(width, height, { runs: runFrames.length, arrangement, aspect, switches, stretches });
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
          ? stepName(snapshot, runFrames[0].topology)
          : undefined,
      inspected: snapshot?.inspected,
      colouring: this.colouring,
      playing,
      inMotion: playing || preview === true || this.overlay !== null,
      selection: snapshot?.selection?.item,
      hover: dragged ? this.toInspected({ sort: "node", index: dragged.node }) : this.hover,
      breakpoints: snapshot?.breakpoints,
      rubberBand: linking?.to ? { node: linking.node, to: linking.to } : null,
    };
  }

  private ghosts(): NonNullable<Overlay["ghosts"]> {
    const { run, ghosts = [] } = this.overlay ?? {};
    return [...ghosts.map((ghost) => ({ ...ghost, run })), ...(this.snapshot?.ghosts ?? [])];
  }

  /** Panes never rearrange in play. What falls will need height too, unless it is held at both ends. */
  private expectedAspect(): number {
    const { world, inverseMass } = this.runFrames[0].topology;
    const swings =
      world !== null && world.gravity.some(Boolean) && inverseMass.indexOf(0) === inverseMass.lastIndexOf(0);
    return Math.min(this.framing.aspect(), swings ? 1.3 : Infinity);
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
    if (
      onBody ||
      markOf(topology, c) === range ||
      Number.isNaN(topology.restLength[c]) ||
      !runFrame.isLive(c)
    )
      continue;
    const stretch = distanceBetween(pose, a, b) - topology.restLength[c];
    const slack = stretch < 0 && markOf(topology, c).slackens === true;
    errors[c] = slack ? 0 : stretch;
    states[c] = slack ? ConstraintState.slack : ConstraintState.active;
  }
  return new RunFrame(topology, { ...buffers, pose, errors, states });
}
