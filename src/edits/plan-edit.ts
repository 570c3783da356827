import { drain, type Sliced } from "../base/slices";
import { applySplices } from "../base/splices";
import { readSceneSliced } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { CANNOT_SAY } from "./change-scene";
import { addLink, reorder } from "./constraints";
import { deleteItem } from "./delete";
import { Draft, Obstacle } from "./draft";
import { expandBuilder } from "./expand-builder";
import { addExpectation } from "./expectations";
import { addParticle, move, pin } from "./nodes";
import { addPlot } from "./plots";
import { setProperty } from "./properties";
import type { EditPlan, SceneEdit } from "./scene-edit";
import { addEvents, setCompare, setGravity, setSolver } from "./settings";

/** The splices that make an edit and change nothing else. One that would break the scene is refused. */
export function planEdit(scene: Scene, edit: SceneEdit): EditPlan {
  return drain(planEditSliced(scene, edit));
}

export function* planEditSliced(scene: Scene, edit: SceneEdit): Sliced<EditPlan> {
  try {
    const draft = yield* Draft.of(scene);
    decide(draft, edit);
    yield;
    const splices = draft.document.splicesFor(draft.changes);
    if (!splices) return { refusal: CANNOT_SAY };
    const { diagnostics } = yield* readSceneSliced(applySplices(scene.text, splices), {
      format: scene.format,
      files: scene.files,
    });
    const error = diagnostics.find(({ severity }) => severity === "error");
    return error ? { refusal: `That would break the scene: ${error.message}.` } : { splices };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return "expandFirst" in error.plan && scene.format !== "json" ? { refusal: CANNOT_SAY } : error.plan;
  }
}

function decide(draft: Draft, edit: SceneEdit): void {
  switch (edit.type) {
    case "move":
      return move(draft, edit.node, edit.to);
    case "pin":
      return pin(draft, edit.node, edit.pinned);
    case "addParticle":
      return addParticle(draft, edit.at);
    case "link":
      return addLink(draft, edit.a, edit.b, edit.kind);
    case "delete":
      return deleteItem(draft, edit.item);
    case "property":
      return setProperty(draft, edit);
    case "gravity":
      return setGravity(draft, edit.to);
    case "reorder":
      return reorder(draft, edit.constraint, edit.before);
    case "solver":
      return setSolver(draft, edit.set);
    case "expandBuilder":
      return expandBuilder(draft, edit.entry, edit.rounded);
    case "addEvents":
      return addEvents(draft, edit.events);
    case "expect":
      return addExpectation(draft, edit.expectation);
    case "addPlot":
      return addPlot(draft, edit.item, edit.property);
    case "removePlot":
      return draft.removeFrom("plots", [edit.place]);
    case "compare":
      return setCompare(draft, edit.variants);
  }
}
