import { expressionFor } from "../expressions/names";
import { LIMITS } from "../model/limits";
import { nameOf, type Item } from "../model/model";
import { Obstacle, type Draft } from "./draft";

export function addPlot(draft: Draft, item: Item, property: string): void {
  const y = `${expressionFor(nameOf(draft.model, item))}.${property}`;
  if (draft.scene.plots.some((plot) => plot.y === y))
    throw new Obstacle({ refusal: `${y} is already plotted.` });
  if ((draft.keys.plots?.length ?? 0) >= LIMITS.plots)
    throw new Obstacle({ refusal: `A scene may have ${LIMITS.plots} plots. Remove one to add another.` });
  draft.append("plots", y);
}
