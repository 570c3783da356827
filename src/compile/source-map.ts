import { lastAtMost } from "../base/lines";
import { forEachSliced, type Sliced } from "../base/slices";
import { isKeys, type Path, type SceneDocument, type Section } from "../formats/document";
import type { Item } from "../model/model";
import type { SceneKeys } from "./definitions/scene";
import type { Built } from "./run-builders";
import type { Entry, SourceMap } from "./scene";

const SORTS = {
  builders: "builder",
  particles: "particle",
  bodies: "body",
  constraints: "constraint",
} as const;

/** Where an entry stands among a scene's values. */
export function pathOf(entry: Entry): Path {
  const section = (Object.keys(SORTS) as Section[]).find((name) => SORTS[name] === entry.sort) ?? "builders";
  return [section, entry.place];
}

export function* mapSource(
  document: SceneDocument,
  top: Partial<SceneKeys>,
  builders: readonly Built[],
): Sliced<SourceMap> {
  const entries: Entry[] = [];
  let [firstNode, firstConstraint] = [0, 0];
  let inOrder = true;
  for (const section of Object.keys(SORTS) as Section[]) {
    const list = top[section] ?? [];
    if (list.length === 0) continue;
    const spans = document.spansOf(section);
    const sort = SORTS[section];
    yield* forEachSliced(list, (written, place) => {
      const { start, end } = spans.at(place);
      const built = sort === "builder" ? builders[place] : undefined;
      const nodeCount = built ? built.product.positions.length / 3 : sort === "constraint" ? 0 : 1;
      const constraintCount = built ? built.constraintCount : sort === "constraint" ? 1 : 0;
      const keys = built?.keys ?? written;
      const writtenId = isKeys(keys) && typeof keys.id === "string" ? keys.id : null;
      if (entries.length > 0 && start < entries[entries.length - 1].start) inOrder = false;
      entries.push({
        start,
        end,
        sort,
        place,
        writtenId,
        firstNode,
        nodeCount,
        firstConstraint,
        constraintCount,
      });
      firstNode += nodeCount;
      firstConstraint += constraintCount;
    });
  }
  const [solver, world] = (["solver", "world"] as const).map((name) =>
    top[name] ? document.spanOf([name]) : null,
  );
  yield;
  return sourceMapOf(entries, inOrder ? entries : entries.toSorted((a, b) => a.start - b.start), {
    solver,
    world,
  });
}

/** On its own, so that `entryOf` does not keep the document and its values alive. */
function sourceMapOf(
  byIndex: readonly Entry[],
  entries: readonly Entry[],
  settings: Pick<SourceMap, "solver" | "world">,
): SourceMap {
  const entryOf = ({ sort, index }: Item): number => {
    const first = sort === "node" ? "firstNode" : "firstConstraint";
    const place = lastAtMost(byIndex.length, (at) => byIndex[at][first], index);
    return entries === byIndex
      ? place
      : lastAtMost(entries.length, (at) => entries[at].start, byIndex[place].start);
  };
  return { entries, entryOf, ...settings };
}
