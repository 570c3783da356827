import { drain } from "../../base/slices";
import { applySplices } from "../../base/splices";
import { readDocument } from "../../compile/read-scene";
import type { Entry } from "../../compile/scene";
import { pathOf } from "../../compile/source-map";
import { changeScene } from "../../edits/change-scene";
import { isKeys, setKeys } from "../../formats/document";
import { NUMBERED } from "../../model/names";
import { readSubject, type Subject } from "../subject";

/** The scene with a chain of so many links. What is tied to the chain stays at the same share of the way along it. */
export function withLinks(scene: Subject, chain: Entry, links: number): Subject | null {
  const { model, run = 0 } = scene;
  const [, id] = NUMBERED.exec(model.nodes.names.at(chain.firstNode)) ?? [];
  const old = chain.nodeCount - 1;
  const moved = (name: string): string => {
    const [, prefix, place] = NUMBERED.exec(name) ?? [];
    if (prefix === id) return `${id}[${Math.round((Number(place) * links) / old)}]`;
    if (prefix !== `${id}.link`) return name;
    return `${prefix}[${Math.round((Number(place) * (links - 1)) / Math.max(1, old - 1))}]`;
  };
  const renamed = (value: unknown): unknown => {
    if (typeof value === "string") return moved(value);
    if (Array.isArray(value)) return value.map(renamed);
    if (!isKeys(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [moved(key), renamed(inner)]));
  };

  const places = [pathOf(chain), ...(run > 0 ? [["compare", run - 1, "set", id]] : [])];
  const plan = changeScene(
    scene,
    places.flatMap((path) => setKeys(path, { links })),
  );
  const document = "splices" in plan && drain(readDocument(applySplices(scene.text, plan.splices), "json"));
  return document ? readSubject({ ...scene, text: JSON.stringify(renamed(document.value)) }) : null;
}
