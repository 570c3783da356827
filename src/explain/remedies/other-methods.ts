// Another method means writing another solver. So it is tried last, and only where it could be the cheapest cure.
import { METHODS } from "../../solver/methods/registry";
import type { Facts } from "../facts";
import { passesText, sentences } from "../words";
import { changedScene, methodChanges, solverChanges } from "./changes";
import { loopOf } from "./effort";
import { costOf } from "./rank";
import type { Remedy } from "./remedy";

/** Those that take the scene and cost less than `mostCost`, the cheapest first. */
export function otherMethods(facts: Facts, mostCost: number): Remedy[] {
  const { scene } = facts;
  const { solver, world } = scene.model;
  return METHODS.flatMap(({ name, title, advice }) => {
    if (!advice?.offer || name === solver.method) return [];
    const { passes, detail } = advice.offer;
    const changes = [
      ...methodChanges(scene.model, name),
      ...solverChanges({ passes, ...(solver.omega !== 1 && { omega: 1 }) }),
    ];
    const model = changedScene(scene, changes)?.model;
    if (!model) return [];
    const remedy = {
      title: `Another method: ${title}, with ${passesText(passes)}${world && solver.substeps > 1 ? " a substep" : ""}`,
      detail: sentences(
        detail,
        "It means writing another solver. Its cost counts arithmetic only: it can take several times longer than that suggests.",
      ),
      code: loopOf(model),
      changes,
    };
    return { remedy, cost: costOf(facts, model) };
  })
    .filter(({ cost }) => cost < mostCost)
    .sort((a, b) => a.cost - b.cost)
    .map(({ remedy }) => remedy);
}
