import { roundForText } from "../../../src/math/rounding";
import { vectorAt, subtract, type Vec3 } from "../../../src/math/vec3";
import { valueText, roundToPixel } from "../../numbers";
import type { Viewport } from "../camera";
import type { Point } from "../geometry/plane";
import type { DraggedNode } from "../stage-state";
import { rewind, undoRewind, type InputContext } from "./input-context";

/** How long a dropped node stays where it was dropped, for its edit to come back, before it is taken as refused. */
const EDIT_WAIT_MS = 700;

/** The world point under a pixel, in the view's plane through `through`, with no more digits than a pointer means. */
export function pointUnder(viewport: Viewport, pixel: Point, through: Vec3): Vec3 {
  const point = viewport.unproject(pixel, through);
  const moved = subtract(point, through);
  // What was typed stays as it is. Only what was worked out has more digits than this.
  const keep = (value: number): number =>
    Number(value.toPrecision(12)) === value ? value : roundForText(value);
  const tidy = (axis: number): number =>
    moved[axis] === 0 ? keep(through[axis]) : roundToPixel(point[axis], viewport.scale);
  return [tidy(0), tidy(1), tidy(2)];
}

/**
 * Moving a node by hand. A moving scene that is under way carries it from where it is, and records that. At the start
 * it is an edit of the text, and a still solve goes there first.
 */
export class NodeDrag {
  private expiry: ReturnType<typeof setTimeout> | undefined;
  private dropped: DraggedNode | null = null;

  constructor(private readonly input: InputContext) {}

  get canDrag(): boolean {
    const { scene } = this.input.state;
    return scene !== null && !scene.runs[0].engine && (scene.editable || this.carries());
  }

  /** The place from which a drag moves a node. */
  originOf(node: number): Vec3 {
    const [own] = this.input.state.runFrames;
    return this.carries() ? own.position(node) : vectorAt(own.topology.startPose, node);
  }

  moveTo(node: number, to: Vec3): void {
    const { state, scheduler } = this.input;
    clearTimeout(this.expiry);
    const goesOn = state.dragged !== this.dropped && state.dragged?.node === node ? state.dragged : null;
    state.dragged = { ...(goesOn ?? this.begin()), node, to };
    if (state.dragged.carried) this.carry(state.dragged, to);
    scheduler.drawSoon();
  }

  drop(): void {
    const { dragged, scene, runFrames } = this.input.state;
    if (!dragged || !scene) return;
    const { info, topology } = runFrames[0];
    this.input.say(
      `${info.nodeNames.at(dragged.node)} dropped at ${valueText(dragged.to, topology.dimension)}.`,
    );
    if (dragged.carried) {
      this.carry(dragged, null);
      return this.letGo();
    }
    this.input.send({
      type: "edit",
      revision: scene.revision,
      edit: { type: "move", node: dragged.node, to: dragged.to },
    });
    this.dropped = dragged;
    this.expiry = setTimeout(() => this.letGo(), EDIT_WAIT_MS);
  }

  /** Puts everything back, but for what play has already done. */
  cancel(): void {
    const { dragged } = this.input.state;
    if (dragged?.steps) this.input.send({ type: "cancelCarry" });
    else if (dragged?.carried) this.carry(dragged, null);
    else if (dragged?.rewound && dragged !== this.dropped) undoRewind(this.input);
    this.letGo();
  }

  private begin(): Omit<DraggedNode, "node" | "to"> {
    const { input } = this;
    return this.carries()
      ? { carried: true, steps: !input.state.playing }
      : { carried: false, rewound: rewind(input) };
  }

  private letGo(): void {
    this.input.state.dragged = null;
    this.input.scheduler.drawSoon();
  }

  private carries(): boolean {
    const { playing, snapshot, scene } = this.input.state;
    return Boolean(scene?.runs[0].world) && (playing || !snapshot?.atStart || !scene?.editable);
  }

  private carry({ node, steps }: DraggedNode, to: Vec3 | null): void {
    const { scene } = this.input.state;
    if (scene) this.input.send({ type: "carry", revision: scene.revision, node, to, steps });
  }
}
