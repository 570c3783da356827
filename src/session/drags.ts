import type { Vec3 } from "../math/vec3";
import type { Sliced } from "../scene/slices";
import type { Revision } from "./revision";

/** The particles that the user holds during play. Each frame's hold is recorded as a move, so that it rewinds. */
export class Drags {
  private readonly held = new Map<string, Vec3>();

  /** Null lets go. */
  hold({ keys }: Revision, node: number, to: Vec3 | null): void {
    const key = keys.keyOf({ sort: "node", index: node });
    if (to) this.held.set(key, to);
    else this.held.delete(key);
  }

  letGo(): void {
    this.held.clear();
  }

  /** Gives the next frame its moves. Returns whether anything is held. */
  *record({ keys, runs }: Revision): Sliced<boolean> {
    const { main } = runs;
    if (!main.model.world || !main.betweenTicks) return false;
    for (const [key, to] of this.held) {
      const node = keys.itemOf(key)?.index;
      if (node !== undefined) yield* runs.record({ type: "move", frame: main.tick + 1, node, to, frames: 1 });
    }
    return this.held.size > 0;
  }
}
