import { ZERO } from "../../../src/math/vec3";
import type { Item, SceneEdit } from "../../../src/protocol";
import { openMenu, type MenuEntry } from "../../controls/menu";
import { contains, type Point } from "../geometry/plane";
import { roundToPixel } from "../geometry/round";
import { itemMenu, startDetail } from "../item-menu";
import type { Desk } from "./desk";
import { pointUnder } from "./hold";
import { rewind, undoRewind } from "./rewind";

const LINKS = ["rod", "rope", "spring"];

export function edit({ show: { scene }, send }: Desk, change: SceneEdit): void {
  if (scene?.editable) send({ type: "edit", revision: scene.revision, edit: change });
}

/** A click or Enter: it ends a link that is being drawn, and otherwise selects. */
export function choose(desk: Desk, item: Item | null): void {
  const { linking, scene, snapshot } = desk.show;
  if (linking) {
    if (item?.sort !== "node" || item.index === linking.node) return cancelLink(desk);
    stopLinking(desk);
    edit(desk, { type: "link", a: linking.node, b: item.index, kind: linking.kind });
  } else if (scene && (item || snapshot?.selection)) {
    desk.send({ type: "select", revision: scene.revision, item });
  }
}

export function cancelLink(desk: Desk): void {
  if (desk.show.linking?.rewound) undoRewind(desk);
  stopLinking(desk);
}

function stopLinking({ show, director }: Desk): void {
  show.linking = null;
  director.drawSoon();
}

/** The menu of an item, or of the background, at a pixel of the stage. */
export function showMenu(desk: Desk, item: Item | null, at: Point): void {
  const { show, element } = desk;
  const { scene, snapshot, subjects } = show;
  if (!scene || !snapshot) return;
  const entries = item
    ? itemMenu(
        scene,
        snapshot,
        item,
        { send: desk.send, rewind: () => rewind(desk) },
        linkEntries(desk, item),
      )
    : backgroundEntries(desk, at);
  const { left, top } = element.getBoundingClientRect();
  openMenu(item ? subjects[0].facts.nameOf(item) : "Stage", entries, { x: left + at[0], y: top + at[1] });
}

function linkEntries(desk: Desk, { sort, index }: Item): MenuEntry[] {
  if (sort !== "node") return [];
  return LINKS.map((kind) => ({
    label: `Link with a ${kind} to…`,
    detail: startDetail(desk.show.snapshot),
    run: () => {
      desk.show.linking = { node: index, kind, to: null, rewound: rewind(desk) };
      desk.say(`Go to the ${kind}'s other end with the bracket keys, and press Enter. Escape cancels.`);
      desk.director.drawSoon();
    },
  }));
}

function backgroundEntries(desk: Desk, at: Point): MenuEntry[] {
  const { scene, snapshot, subjects } = desk.show;
  const fit = { label: "Fit to view", detail: "0", run: () => desk.fit() };
  if (!scene?.editable) return [fit];
  const lens =
    desk.runs().find(({ sketch }) => contains(sketch.lens.rect, at))?.sketch.lens ?? desk.director.lens();
  const centre = lens.camera.centre.map((value) => roundToPixel(value, lens.scale));
  const point = pointUnder(
    lens,
    at,
    subjects[0].topology.dimension === 2 ? ZERO : [centre[0], centre[1], centre[2]],
  );
  // A still solve never moves a particle that nothing holds, so there it shows where it was put at any moment.
  const moving = subjects[0].topology.world !== null;
  const add = (): void => {
    if (moving) rewind(desk);
    edit(desk, { type: "addParticle", at: point });
  };
  return [
    { label: "Add a particle here", detail: moving ? startDetail(snapshot) : undefined, run: add },
    "separator",
    fit,
  ];
}
