import { ZERO, magnitude, subtract } from "../../../src/math/vec3";
import { basisOf, Viewport, VIEWPOINTS, type Angles, type Camera } from "../camera";
import type { NamedPose } from "../draw-input";
import { nearestPoints } from "../geometry/outlines";
import { clamp, type Rect } from "../geometry/plane";
import type { PaneLayout } from "../layout";
import type { RunFrame } from "../run-frame";
import { AutoZoom } from "./auto-zoom";
import { Bounds } from "./bounds";
import { findDetached, findStrays } from "./detached";

/** What the camera is to keep in view. */
export interface FramingTarget {
  readonly runFrames: readonly RunFrame[];
  readonly ghosts: readonly Omit<NamedPose, "label">[];
  /** True for each run that has run away, and is not followed. */
  readonly wild?: readonly boolean[];
}

/** The fraction of its extent by which a scene may spill into the margin before the camera gives way. */
const SPILL = 0.02;
/** A scene at rest fills this much of its part of the stage, across or down. */
const LEAST_FILL = 0.72;
/** In pixels: room for a pin's support, a load's dot, and a drive's arrow. */
const LEAST_MARGIN = { plain: 11, loaded: 16, driven: 30 };
/** In starting extents: the farthest ground and scenery that are shown, the trail behind a free scene, and how far detached nodes are followed. */
const FARTHEST_GROUND = 12;
const FARTHEST_SCENERY = 6;
const TRAIL = 1.5;
const DETACHED_REACH = 0.4;
/** In extents a second. */
const GLIDE = 2;
const FRAME = 1 / 60;

/**
 * Where the camera looks. In play it frames all the room that the scene has taken so far. That only grows, so the
 * camera gives way to a first swing as smoothly as the scene moves, and then stands still. At rest it closes in.
 */
export class Framing {
  angles: Angles = VIEWPOINTS.front;
  /** Set once the user has panned or zoomed: the camera then stays where it was put. */
  manual: Camera | null = null;
  /** While the user builds on the stage it stays put too, for as long as it sees everything. */
  held: Camera | null = null;
  private seen: Bounds | null = null;
  /** The scene and its ghosts without the ground, while they are at rest. */
  private resting: Bounds | null = null;
  private autoZoom = new AutoZoom();
  /** The width and height that the scene was last given. */
  private room = [1, 1];
  private margins = [0, 0];
  private leastMargin = 0;
  private yDown = false;
  private time = NaN;
  private fallbackExtent = 1;
  private start: { of: unknown; bounds: Bounds } | null = null;

  /** Frames the present alone. */
  fit(target: FramingTarget, angles: Angles = this.angles): void {
    this.angles = angles;
    this.manual = this.held = null;
    this.resting = this.measure(target, false);
    this.seen = withGround(this.resting, target.runFrames[0]);
    this.autoZoom.interrupt();
  }

  /** Makes room for a new snapshot. `time`, in the scene's seconds, is given during play. */
  follow(target: FramingTarget, cause: "play" | "step" | "edit", time?: number): void {
    const [{ topology, info }] = target.runFrames;
    const bare = this.measure(target, true);
    if (bare.empty) return;
    const now = withGround(bare, target.runFrames[0]);
    const start = this.startBounds(target);
    this.resting = cause === "play" ? null : bare;
    if (!this.seen || this.seen.empty) this.seen = new Bounds(now.basis).addBounds(now);
    else if (time === undefined) this.seen.addBounds(now, SPILL * this.seen.extent);
    else
      this.glide(
        topology.engine ? this.seen : this.seen.addBounds(bare, SPILL * this.seen.extent),
        now,
        time,
      );

    const holds = (w: number, node: number): boolean =>
      w === 0 && (!info.isScenery(node) || info.constraintsOn(node).length > 0);
    const free = topology.world !== null && !topology.inverseMass.some(holds);
    if (free) this.seen.confine(now, TRAIL * Math.max(start.extent, topology.size));
    if (cause === "edit") this.autoZoom = new AutoZoom();
    if (time !== undefined) this.autoZoom.update(this.seen, now, time, this.room);
  }

  /** Carries on from a camera that the user has turned, with no jump. */
  adopt(camera: Camera, rect: Rect): void {
    this.angles = { yaw: camera.yaw, pitch: camera.pitch };
    if (this.manual) this.manual = camera;
    const viewport = new Viewport(camera, rect, this.yDown);
    const [x, y] = this.margins;
    this.autoZoom.interrupt();
    this.resting = this.held = null;
    this.seen = new Bounds(viewport.basis);
    this.seen.addPoint(viewport.unproject([rect.x + x, rect.y + y]));
    this.seen.addPoint(viewport.unproject([rect.x + rect.width - x, rect.y + rect.height - y]));
  }

  /** Forgets the scene, for one that lies quite differently. */
  reset(angles: Angles): void {
    this.angles = angles;
    this.manual = this.seen = this.resting = null;
  }

  /** The scene's width over its height, within reason. */
  aspect(): number {
    const bounds = this.resting ?? this.seen;
    const ratio = bounds ? bounds.side(0) / bounds.side(1) : NaN;
    return Number.isNaN(ratio) ? 1 : clamp(ratio, 0.05, 20);
  }

  camera({ panes: [rect], cell }: Pick<PaneLayout, "panes" | "cell">): Camera {
    const { manual, held, resting } = this;
    if (manual) return manual;
    if (held && (!resting || resting.isSeenBy(held, rect))) return held;
    this.held = null;
    const [x, y] = (this.margins = marginsOf(rect, cell, this.leastMargin));
    const room = (this.room = [Math.max(1, rect.width - 2 * x), Math.max(1, rect.height - 2 * y)]);
    if (resting && this.seen && !(this.seen.scaleIn(room) >= LEAST_FILL * resting.scaleIn(cell)))
      this.seen = new Bounds(resting.basis).addBounds(resting);
    const seen = this.seen && !this.seen.empty ? this.seen : null;
    const scale =
      seen && seen.extent > 1e-12 ? seen.scaleIn(room) : Math.min(...room) / (4 * this.fallbackExtent);
    return { ...this.angles, centre: seen?.centre() ?? ZERO, scale };
  }

  /** A game's new body can turn up anywhere, and a pause may have lost the ground. The camera goes no faster than the eye. */
  private glide(seen: Bounds, now: Bounds, time: number): void {
    const wanted = new Bounds(seen.basis).addBounds(seen).addBounds(now, SPILL * seen.extent);
    const elapsed = clamp(time - this.time, 0, 0.1) || FRAME;
    this.time = time;
    seen.addBounds(wanted.confine(seen, GLIDE * elapsed * seen.extent));
  }

  private measure(target: FramingTarget, skipDetached: boolean): Bounds {
    const [own] = target.runFrames;
    this.yDown = own.topology.yDown;
    this.fallbackExtent = own.topology.size;
    const isDriven = target.runFrames.some(
      ({ info, topology }) => info.motors.length + topology.oscillations.length > 0,
    );
    this.leastMargin =
      LEAST_MARGIN[
        isDriven ? "driven" : target.runFrames.some(({ info }) => info.hasLoad) ? "loaded" : "plain"
      ];
    const bounds = new Bounds(basisOf(this.angles, this.yDown));
    for (const runFrame of target.runFrames.filter((_, run) => !target.wild?.[run])) {
      // What has broken away may fall or slide for ever. It is followed only to a ground, and a little way along it.
      const detached = !skipDetached
        ? null
        : runFrame.topology.engine
          ? this.straysOf(runFrame, target)
          : findDetached(runFrame);
      bounds.addPose(runFrame, runFrame.pose, detached).addMarks(runFrame, detached);
      if (detached && own.topology.world?.ground) {
        const start = this.startBounds(target);
        bounds.addBounds(
          new Bounds(bounds.basis)
            .addPose(runFrame, runFrame.pose)
            .confine(start, DETACHED_REACH * start.extent),
        );
      }
      for (const { pose, run = 0 } of target.ghosts)
        if (target.runFrames[run] === runFrame && pose.length === runFrame.pose.length)
          bounds.addPose(runFrame, pose, detached);
    }
    return bounds;
  }

  /** A game's loose bodies may fall or roll away for ever. They are let go, unless nothing else is left to look at. */
  private straysOf(runFrame: RunFrame, target: FramingTarget): Uint8Array | null {
    const start = this.startBounds(target);
    const strays = findStrays(runFrame, (point) => start.holds(point, DETACHED_REACH * start.extent));
    return new Bounds(start.basis).addPose(runFrame, runFrame.pose, strays).empty ? null : strays;
  }

  private startBounds({ runFrames: [own] }: FramingTarget): Bounds {
    const basis = basisOf(this.angles, this.yDown);
    if (this.start?.of !== own.topology || String(this.start.bounds.basis) !== String(basis)) {
      const bounds = withGround(new Bounds(basis).addPose(own, own.topology.startPose), own);
      this.start = { of: own.topology, bounds };
    }
    return this.start.bounds;
  }
}

/** Takes in the nearest point of the ground, and of each part of the scenery. */
function withGround(bare: Bounds, { topology, info, pose, buffers }: RunFrame): Bounds {
  const bounds = new Bounds(bare.basis).addBounds(bare);
  if (bounds.empty) return bounds;
  const [centre, extent] = [bounds.centre(), bounds.extent];
  const level = topology.world?.ground?.y;
  if (level !== undefined && Math.abs(centre[1] - level) < FARTHEST_GROUND * Math.max(extent, topology.size))
    bounds.addPoint([centre[0], level, centre[2]]);
  for (const node of info.scenery) {
    if (buffers.absent?.[node]) continue;
    for (const point of nearestPoints(topology, node, pose, centre))
      if (magnitude(subtract(point, centre)) < FARTHEST_SCENERY * extent) bounds.addPoint(point);
  }
  return bounds;
}

/** Room for supports, arrows and labels, on each side and above and below. Under many headings the scene comes first. */
function marginsOf({ width, height }: Rect, [, whole]: PaneLayout["cell"], least: number): [number, number] {
  const spare = Math.max(least, (height - LEAST_FILL * whole) / 2);
  return [
    Math.min(Math.max(least, 0.12 * width), 26 + 0.035 * width),
    Math.min(
      Math.max(0.14 * height, Math.min(least, 0.2 * height)),
      Math.max(least, 12 + 0.035 * height),
      spare,
    ),
  ];
}
