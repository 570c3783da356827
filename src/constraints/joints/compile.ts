import { formatNumber } from "../../math/format";
import type { Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Attachment } from "../attachment";
import { toVec3 } from "../keys";
import type { InitialState } from "../kind";
import { AttachmentPair } from "../pair";
import type { JointSpec } from "./joint";

/** A repair explains a gap if it leaves less than this share of it. */
const CLOSED = 0.02;
/** A gap under this share of the distance between the centres is rounding in the written numbers. */
const ROUNDING = 1e-3;

/** The ends as they stand at the start, with missing anchors at the centres. */
export function startingPair(
  spec: Pick<JointSpec, "anchorA" | "anchorB">,
  start: InitialState,
): AttachmentPair {
  const pair = new AttachmentPair();
  pair.a.load(start, start.ends[0], start.pose).attach(toVec3(spec.anchorA ?? [0, 0]));
  pair.b.load(start, start.ends[1], start.pose).attach(toVec3(spec.anchorB ?? [0, 0]));
  return pair;
}

function toLocal(end: Attachment, point: Vector): Vec3 {
  return new Vector().copy(point).subtract(end.centre).unrotate(end.orientation).toVec3();
}

/** Anchors that meet at a particle end, else half way between the centres, without the noise of rotating. */
function meetingAnchors({ a, b }: AttachmentPair): { anchorA: number[]; anchorB: number[] } {
  const share = a.isBody ? (b.isBody ? 0.5 : 1) : 0;
  const point = new Vector()
    .copy(a.centre)
    .scale(1 - share)
    .add(b.centre, share);
  const tidy = (end: Attachment): number[] => toLocal(end, point).map((part) => Number(part.toFixed(9)) + 0);
  return { anchorA: tidy(a), anchorB: tidy(b) };
}

/**
 * A joint's `anchorB`, with warnings for the usual slips. `rail` is the axis in A's frame along which a gap
 * is allowed, if there is one.
 */
export function resolveAnchorB(spec: JointSpec, start: InitialState, slideAxis?: Vec3): Vec3 {
  const pair = startingPair(spec, start);
  if (spec.anchorB !== undefined) {
    checkAnchors(spec, start, slideAxis);
    return pair.b.anchor.toVec3();
  }
  const anchorB = toLocal(pair.b, pair.a.point);
  if (!pair.b.isBody && spec.anchorA === undefined && !slideAxis && anchorB.some((part) => part !== 0)) {
    const message = `without an "anchorA" this joint holds the body by its centre, not where the particle is; write one`;
    start.report("warning", ["b"], message, {
      title: "Join them at the particle",
      set: meetingAnchors(pair),
    });
  }
  return anchorB;
}

function checkAnchors(spec: JointSpec, start: InitialState, slideAxis?: Vec3): void {
  const pair = startingPair(spec, start);
  const free = new Vector()
    .read(slideAxis ?? [0, 0, 0])
    .normalise()
    .rotate(pair.a.orientation);
  const gapWith = (anchors: Pick<JointSpec, "anchorA" | "anchorB">): number => {
    const d = startingPair(anchors, start).gap(new Vector());
    return d.add(free, -d.dot(free)).length();
  };
  const gap = gapWith(spec);
  if (gap <= ROUNDING * new Vector().copy(pair.a.centre).subtract(pair.b.centre).length()) return;

  const { anchorA = [0, 0, 0], anchorB = [0, 0, 0] } = spec;
  const apart = `they start ${formatNumber(gap)} apart`;
  const swapped = { anchorA: anchorB, anchorB: anchorA };
  const doubled = { anchorA: anchorA.map((part) => 2 * part), anchorB: anchorB.map((part) => 2 * part) };
  const warn = (message: string, title: string, set: Record<string, number[]>): void =>
    start.report("warning", [spec.anchorA ? "anchorA" : "anchorB"], message, { title, set });

  if ([...anchorA, ...anchorB].every((part) => part === 0)) {
    const message = `both anchors are at the centres, so ${apart} and the joint pulls one centre onto the other; write where they meet, each in its own frame`;
    warn(message, "Put the anchors where the ends meet", meetingAnchors(pair));
  } else if (gapWith(swapped) < CLOSED * gap) {
    warn(`the anchors look swapped: ${apart}, and swapping them closes the gap`, "Swap the anchors", swapped);
  } else if (gapWith(doubled) < CLOSED * gap) {
    const message = `the anchors are at half the distance: ${apart}, and doubling them closes the gap (a default box is 2 wide, so its faces are at ±1)`;
    warn(message, "Double the anchors", doubled);
  }
}
