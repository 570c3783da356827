import { drain } from "../base/slices";
import { applySplices } from "../base/splices";
import { readScene } from "../compile/read-scene";
import type { Scene, Variant } from "../compile/scene";
import { setKeys } from "../formats/document";
import type { SceneEvent } from "../model/model";
import { retimeEvents } from "../model/retime";
import { toSceneText } from "./convert";
import { Draft } from "./draft";
import { withoutRefused } from "./settings";

/** The scene with these keys of `solver` and `world` in its text. A joint file that cannot say them is converted. */
export function withSettings(scene: Scene, settings: Pick<Variant, "solver" | "world">): Scene {
  const { solver = {}, world = {} } = settings;
  const draft = drain(Draft.of(scene));
  draft.changes.push(
    ...setKeys(["solver"], withoutRefused(scene.model, solver)),
    ...setKeys(["world"], world),
  );
  if (scene.model.world && typeof world.dt === "number")
    keepEventTimes(draft, scene.model.world.dt, world.dt);
  const splices = draft.document.splicesFor(draft.changes);
  return splices
    ? reread({ ...scene, text: applySplices(scene.text, splices) })
    : withSettings(reread({ ...scene, text: toSceneText(scene), format: "json" }), settings);
}

/** A text has only whole frames, so a move that would end partway through one ends with it. */
function keepEventTimes(draft: Draft, fromDt: number, toDt: number): void {
  const written = (draft.keys.events ?? []) as { frame: number }[];
  const places = [...written.keys()].sort((a, b) => written[a].frame - written[b].frame);
  const placed = draft.model.events.map((event, rank) => ({ ...event, place: places[rank] }));
  for (const event of retimeEvents(placed, fromDt, toDt) as (SceneEvent & { place: number })[]) {
    draft.set(["events", event.place, "frame"], event.frame);
    if (event.type === "move" || (event.type === "oscillate" && event.frames < Infinity))
      draft.set(["events", event.place, "frames"], Math.ceil(event.frames));
  }
}

function reread({ text, format, files }: Scene): Scene {
  const { scene, diagnostics } = readScene(text, { format, files });
  if (!scene) throw new Error(diagnostics.find(({ severity }) => severity === "error")?.message);
  return scene;
}
