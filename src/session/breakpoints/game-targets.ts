// A game's line makes many things, some of them late, and its engine may not show its work.
import type { GameScene } from "../../compile/scene";
import { endsOf } from "../../constraints/system";
import { isAbsent } from "../../expressions/properties";
import { startingSystem, type Item, type Model } from "../../model/model";
import type { Trigger } from "./triggers";

/** The joints that a line has made so far. If there are none, its bodies. */
export function madeBy(game: GameScene, model: Model, file: string, line: number | undefined): Item[] {
  const all = (sort: Item["sort"], length: number): Item[] =>
    Array.from({ length }, (_, index) => ({ sort, index })).filter((item) =>
      game.sitesOf(item).some((site) => site.file === file && site.line === line),
    );
  const joints = all("constraint", model.constraints.count);
  return joints.length > 0 ? joints : all("node", model.nodes.count);
}

export function whyNothingMade(game: GameScene, { nodes, constraints }: Model): string {
  const isTold = [...nodes.mass.keys()].some((index) => game.sitesOf({ sort: "node", index }).length > 0);
  return isTold || constraints.count === 0
    ? "this line has made no joint or body so far; Tautline steps the physics, and not your code"
    : `this engine does not report which line made what; add a function breakpoint on an id, such as ${constraints.names.at(0)}`;
}

/**
 * Before the engine solves one of these joints, or a joint on one of these bodies. Where there is no such moment,
 * at the end of each frame that has one of them in the world.
 */
export function gameTrigger(model: Model, items: readonly Item[]): Trigger {
  const indices = new Set(items.map(({ index }) => index));
  const system = startingSystem(model);
  const isMeant = (c: number): boolean =>
    items[0].sort === "constraint" ? indices.has(c) : endsOf(system, c).some((end) => indices.has(end));
  const joints = new Set([...system.kind.keys()].filter(isMeant));
  return {
    check(state) {
      const { nextConstraint: c } = state;
      if (c >= 0) return joints.has(c) ? { constraint: c } : null;
      const { last, at } = state;
      if (!last || last.frame === at.frame) return null;
      const present = [...joints].filter((index) => !isAbsent(state, { sort: "constraint", index }));
      if (present.length > 0 && !state.hidesWork) return null;
      const first = items.find((item) => !isAbsent(state, item));
      if (!first) return null;
      const [constraint = -1, ...others] = present;
      return {
        constraint,
        others,
        explain: (index) => ({ subject: first.sort === "node" ? first : { sort: "constraint", index } }),
      };
    },
  };
}
