import { expressionFor } from "../expressions/names";
import { nameOfAny, type AnyItem } from "../model/contact-ids";
import { LIMITS } from "../model/limits";
import { Obstacle, type Draft } from "./draft";

export function addPlot(draft: Draft, item: AnyItem, property: string): void {
  const y = `${expressionFor(nameOfAny(draft.model, item))}.${property}`;
  if (draft.scene.plots.some((plot) => plot.y === y))
    throw new Obstacle({ refusal: `${y} is already plotted.` });
  if ((draft.keys.plots?.length ?? 0) >= LIMITS.plots)
    throw new Obstacle({ refusal: `A scene may have ${LIMITS.plots} plots. Remove one to add another.` });
  draft.append("plots", y);
}
