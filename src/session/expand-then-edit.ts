import type { Sliced } from "../base/slices";
import { applySplices } from "../base/splices";
import { readSceneSliced } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { planEditSliced } from "../edits/plan-edit";
import type { SceneEdit } from "../edits/scene-edit";
import { findItem, nameOf, type Item } from "../model/model";

/** The text after a builder is written out and then edited. Items are found again by id, which expanding keeps. */
export function* expandThenEdit(
  scene: Scene,
  entry: number,
  edit: SceneEdit,
): Sliced<string | { refusal: string }> {
  const expansion = yield* planEditSliced(scene, { type: "expandBuilder", entry });
  if ("expandFirst" in expansion) return yield* expandThenEdit(scene, expansion.expandFirst, edit);
  if ("refusal" in expansion) return expansion;
  const { format, files } = scene;
  const expanded = (yield* readSceneSliced(applySplices(scene.text, expansion.splices), { format, files }))
    .scene;
  if (!expanded) return { refusal: "The builder is too large to write out." };

  const again = renumber(
    edit,
    (sort, index) => findItem(expanded.model, nameOf(scene.model, { sort, index }))?.index ?? index,
  );
  const plan = yield* planEditSliced(expanded, again);
  if ("expandFirst" in plan) return yield* expandThenEdit(expanded, plan.expandFirst, again);
  return "refusal" in plan ? plan : applySplices(expanded.text, plan.splices);
}

function renumber(edit: SceneEdit, find: (sort: Item["sort"], index: number) => number): SceneEdit {
  switch (edit.type) {
    case "move":
    case "pin":
      return { ...edit, node: find("node", edit.node) };
    case "link":
      return { ...edit, a: find("node", edit.a), b: find("node", edit.b) };
    case "delete":
      return { ...edit, item: { ...edit.item, index: find(edit.item.sort, edit.item.index) } };
    case "reorder": {
      const before = edit.before === null ? null : find("constraint", edit.before);
      return { ...edit, constraint: find("constraint", edit.constraint), before };
    }
    default:
      return edit;
  }
}
