import type { Vec3 } from "../../../src/math/vec3";
import { subtract } from "../../../src/math/vector-algebra";
import { valueText } from "../../numbers";
import type { Lens } from "../camera";
import type { Point } from "../geometry/plane";
import { roundToPixel } from "../geometry/round";
import type { Desk } from "./desk";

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

/** Moving a node by hand: an edit of the text while paused, and a carry during play. */
export class Hold {
  private expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly desk: Desk) {}

  canHold(node: number): boolean {
    const { scene, subjects } = this.desk.show;
    return scene !== null && (this.carries() ? !subjects[0].isBody(node) : scene.editable);
  }

  moveTo(node: number, to: Vec3): void {
    const { show, director } = this.desk;
    clearTimeout(this.expiry);
    const carried = show.held?.node === node ? show.held.carried : this.carries();
    show.held = { node, to, carried };
    if (carried) this.carry(node, to);
    director.drawSoon();
  }

  drop(): void {
    const { held, scene, subjects } = this.desk.show;
    if (!held || !scene || held.carried) return this.cancel();
    this.desk.send({
      type: "edit",
      revision: scene.revision,
      edit: { type: "move", node: held.node, to: held.to },
    });
    const { facts, topology } = subjects[0];
    this.desk.say(`${facts.nodeNames.at(held.node)} dropped at ${valueText(held.to, topology.dimension)}.`);
    this.expiry = setTimeout(() => this.cancel(), EDIT_WAIT_MS);
  }

  cancel(): void {
    const { show, director } = this.desk;
    if (!show.held) return;
    if (show.held.carried) this.carry(show.held.node, null);
    show.held = null;
    director.drawSoon();
  }

  private carries(): boolean {
    const { playing, subjects } = this.desk.show;
    return playing && subjects[0].topology.world !== null;
  }

  private carry(node: number, to: Vec3 | null): void {
    const { scene } = this.desk.show;
    if (scene) this.desk.send({ type: "carry", revision: scene.revision, node, to });
  }
}
