import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { findItem, nameOf } from "../../../src/model/model";
import { ItemKeys } from "../../../src/session/item-keys";
import { edited, read } from "../compile/support";

const [A, B, C] = [1, 2, 3].map((b) => `{ "a": 0, "b": ${b}, "length": 1 }`);
const sceneOf = (...constraints: string[]) =>
  read(
    `{ "particles": [${[0, 1, 2, 3].map((x) => `{ "position": [${x}, 0] }`)}],\n"constraints": [\n${constraints.join(",\n")}\n] }`,
  );

/** For each constraint of the last version, the one of the first whose key it has. */
function trace(first: string[], ...versions: string[][]) {
  const start = drain(ItemKeys.of(sceneOf(...first)));
  const end = versions.reduce((keys, version) => drain(keys.nextSliced(sceneOf(...version))), start);
  const keys = versions.at(-1)!.map((_, index) => end.keyOf({ sort: "constraint", index }));
  expect(keys.map((key) => end.itemOf(key)?.index)).toEqual([...keys.keys()]);
  return keys.map((key) => start.itemOf(key)?.index ?? "new");
}

const longer = (constraint: string) => constraint.replace('"length": 1', '"length": 12');

test.each<[string, string[][], unknown[]]>([
  [
    "an insert above",
    [
      [A, B],
      [C, A, B],
    ],
    ["new", 0, 1],
  ],
  [
    "a similar insert above",
    [
      [A, B],
      [longer(A), A, B],
    ],
    ["new", 0, 1],
  ],
  [
    "a delete",
    [
      [A, B, C],
      [A, C],
    ],
    [0, 2],
  ],
  [
    "a swap",
    [
      [A, B, C],
      [B, A, C],
    ],
    [1, 0, 2],
  ],
  [
    "a copy of a line",
    [
      [A, B],
      [A, A, B],
    ],
    [0, "new", 1],
  ],
  [
    "typing in it",
    [
      [A, B],
      [A, longer(B)],
    ],
    [0, 1],
  ],
  [
    "another end",
    [
      [A, B],
      [A, C],
    ],
    [0, 1],
  ],
  [
    "other ends on every line",
    [
      [A, A, A],
      [B, B, B],
    ],
    [0, 1, 2],
  ],
  [
    "an id being typed",
    [
      [A, B],
      [A.replace("{", '{ "id": "t",'), B],
      [A.replace("{", '{ "id": "to",'), B],
    ],
    [0, 1],
  ],
  [
    "a move and a change, by its id",
    [
      [A.replace("{", '{ "id": "t",'), B],
      [B, C.replace("{", '{ "id": "t",')],
    ],
    [1, 0],
  ],
  [
    "a move and a change, by its ends",
    [
      [A, B],
      [longer(B), longer(A)],
    ],
    [1, 0],
  ],
  [
    "a cut and a later paste",
    [
      [A, B, C],
      [B, C],
      [longer(B), C],
      [longer(B), C, A],
    ],
    [1, 2, 0],
  ],
  ["a cut and two pastes", [[A, B], [B], [B, A], [A, B, A]], ["new", 1, 0]],
])("a constraint keeps its key through %s", (_, [first, ...versions], origins) => {
  expect(trace(first, ...versions)).toEqual(origins);
});

test("what a builder made keeps its key through a rename, more links, expanding and undoing that", () => {
  const chain = (id: string, links: number) =>
    read({ builders: [{ type: "chain", id, from: [0, 0], to: [1, 0], links }] });
  let keys = drain(ItemKeys.of(chain("a", 3)));
  const key = keys.keyOf(findItem(keys.scene.model, "a.link[2]")!);
  const follow = (scene: typeof keys.scene) => {
    const item = (keys = drain(keys.nextSliced(scene))).itemOf(key);
    return item && nameOf(scene.model, item);
  };
  expect(follow(chain("b", 2))).toBeNull();
  expect(follow(chain("b", 5))).toBe("b.link[2]");
  expect(follow(read(edited(keys.scene, { type: "expandBuilder", entry: 0 })))).toBe("b.link[2]");
  expect(follow(chain("b", 5))).toBe("b.link[2]");
});

test("a text that is no key finds no entry", () => {
  const keys = drain(ItemKeys.of(read('{ "particles": [{ "position": [0, 0] }] }')));
  expect(keys.placeOf(keys.keyOfEntry(0))).toBe(0);
  expect(["", "k", "x0", "k1", "k0/[0]"].map((key) => keys.placeOf(key))).toEqual([-1, -1, -1, -1, -1]);
});
