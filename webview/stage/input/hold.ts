import { vectorAt, subtract, type Vec3 } from "../../../src/math/vec3";
import { valueText } from "../../numbers";
import type { Lens } from "../camera";
import type { Point } from "../geometry/plane";
import { roundToPixel } from "../geometry/round";
import type { Held } from "../show";
import type { Desk } from "./desk";
import { rewind, undoRewind } from "./rewind";

/** How long a dropped node stays where it was dropped, for its edit to come back, before it is taken as refused. */
const EDIT_WAIT_MS = 700;

/** The world point under a pixel, in the view's plane through `through`, with no more digits than a pointer means. */
export function pointUnder(lens: Lens, pixel: Point, through: Vec3): Vec3 {
  const point = lens.unproject(pixel, through);
  const moved = subtract(point, through);
  const tidy = (axis: number): number =>
    moved[axis] === 0 ? through[axis] : roundToPixel(point[axis], lens.scale);
  return [tidy(0), tidy(1), tidy(2)];
}

/**
 * Moving a node by hand. A moving scene that is under way carries it from where it is, and records that. At the start
 * it is an edit of the text, and a still solve goes there first.
 */
export class Hold {
  private expiry: ReturnType<typeof setTimeout> | undefined;
  private dropped: Held | null = null;

  constructor(private readonly desk: Desk) {}

  get canHold(): boolean {
    const { scene } = this.desk.show;
    return scene !== null && (scene.editable || this.carries());
  }

  /** The place from which a drag moves a node. */
  originOf(node: number): Vec3 {
    const [own] = this.desk.show.subjects;
    return this.carries() ? own.position(node) : vectorAt(own.topology.startPose, node);
  }

  moveTo(node: number, to: Vec3): void {
    const { show, director } = this.desk;
    clearTimeout(this.expiry);
    const goesOn = show.held !== this.dropped && show.held?.node === node ? show.held : null;
    show.held = { ...(goesOn ?? this.begin()), node, to };
    if (show.held.carried) this.carry(show.held, to);
    director.drawSoon();
  }

  drop(): void {
    const { held, scene, subjects } = this.desk.show;
    if (!held || !scene) return;
    const { facts, topology } = subjects[0];
    this.desk.say(`${facts.nodeNames.at(held.node)} dropped at ${valueText(held.to, topology.dimension)}.`);
    if (held.carried) {
      this.carry(held, null);
      return this.letGo();
    }
    this.desk.send({
      type: "edit",
      revision: scene.revision,
      edit: { type: "move", node: held.node, to: held.to },
    });
    this.dropped = held;
    this.expiry = setTimeout(() => this.letGo(), EDIT_WAIT_MS);
  }

  /** Puts everything back, but for what play has already done. */
  cancel(): void {
    const { held } = this.desk.show;
    if (held?.steps) this.desk.send({ type: "cancelCarry" });
    else if (held?.carried) this.carry(held, null);
    else if (held?.rewound && held !== this.dropped) undoRewind(this.desk);
    this.letGo();
  }

  private begin(): Omit<Held, "node" | "to"> {
    const { desk } = this;
    return this.carries()
      ? { carried: true, steps: !desk.show.playing }
      : { carried: false, rewound: rewind(desk) };
  }

  private letGo(): void {
    this.desk.show.held = null;
    this.desk.director.drawSoon();
  }

  private carries(): boolean {
    const { playing, snapshot, scene } = this.desk.show;
    return Boolean(scene?.runs[0].world) && (playing || !snapshot?.atStart || !scene?.editable);
  }

  private carry({ node, steps }: Held, to: Vec3 | null): void {
    const { scene } = this.desk.show;
    if (scene) this.desk.send({ type: "carry", revision: scene.revision, node, to, steps });
  }
}
