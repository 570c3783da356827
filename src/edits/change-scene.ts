import { drain } from "../base/slices";
import { readDocument } from "../compile/read-scene";
import type { Entry, Scene } from "../compile/scene";
import type { Change, Keys } from "../formats/document";
import { Draft } from "./draft";
import type { EditPlan } from "./scene-edit";

export const CANNOT_SAY = "A joint file cannot hold this change. Convert it to a scene file first.";

/** The splices for these changes as they are: nothing else is adjusted, and the result is not checked. */
export function changeScene(
  scene: Scene,
  changes: readonly Change[],
): Exclude<EditPlan, { expandFirst: number }> {
  const splices = drain(readDocument(scene.text, scene.format))?.splicesFor(changes);
  return splices ? { splices } : { refusal: CANNOT_SAY };
}

/** Reads the scene again, and gives each entry's keys in our own spelling, with their defaults. */
export function writtenKeys(scene: Scene): (entry: Entry) => Keys {
  const draft = drain(Draft.of(scene));
  return (entry) => draft.keysOf(entry);
}
