import type { Item } from "../../../src/protocol";
import { shortcutKey } from "../../controls/keys";
import { sentenceOf } from "../describe";
import { centreOf, contains, type Point } from "../geometry/plane";
import { sameItem } from "../item-menu";
import { cancelLink, choose, edit, showMenu } from "./commands";
import type { Desk } from "./desk";
import { pointUnder, type Hold } from "./hold";
import { dragBy, zoomBy } from "./navigation";
import { placeOf } from "./pick";
import type { Tooltip } from "./tooltip";

export const KEYBOARD_HELP =
  "The bracket keys go through the particles and constraints, Enter selects one, M opens its menu, and " +
  "Shift with an arrow key moves a particle. Arrow keys move the view, plus and minus zoom, and zero fits.";

export const ZOOM_STEP = 1.4;
const PAN_STEP = 30;
const NUDGE = 10;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Everything that the pointer can do, from the keyboard. */
export function listenToKeyboard(desk: Desk, hold: Hold, tooltip: Tooltip): void {
  const { element, show, director } = desk;
  let visited: Item | null = null;
  // What the pointer happens to rest on is lit too, but is not what a key is meant for.
  const cursor = (): Item | null => (sameItem(visited, show.hover) ? visited : null);
  const current = (): Item | null => cursor() ?? show.snapshot?.selection?.item ?? null;
  const placeOfItem = (item: Item): Point => placeOf({ run: desk.runs()[0], item });
  let nudging = false;

  /** Nodes and then constraints, as one ring. */
  const goTo = (target: (place: number | null) => number): void => {
    const { nodeCount, constraintCount } = show.subjects[0].topology;
    const count = show.linking ? nodeCount : nodeCount + constraintCount;
    if (count === 0) return;
    const from = cursor() ?? (show.linking ? { sort: "node", index: show.linking.node } : current());
    const place = (target(from && from.index + (from.sort === "node" ? 0 : nodeCount)) + count) % count;
    const item: Item =
      place < nodeCount ? { sort: "node", index: place } : { sort: "constraint", index: place - nodeCount };
    desk.hover((visited = item));
    const lens = director.lens();
    const [[x, y], [middleX, middleY]] = [placeOfItem(item), centreOf(lens.rect)];
    if (!contains(lens.rect, [x, y]) && Number.isFinite(x + y))
      desk.steer(lens.panned([middleX - x, middleY - y]));
    director.drawNow();
    if (show.linking) show.linking = { ...show.linking, to: placeOfItem(item) };
    director.drawSoon();
    const description = tooltip.open(0, item, placeOfItem(item));
    if (description) desk.say(sentenceOf(description));
  };

  const arrow = ([dx, dy]: Point, shift: boolean): void => {
    const item = current();
    tooltip.close();
    if (!shift || item?.sort !== "node" || !hold.canHold)
      return dragBy(desk, [-dx * PAN_STEP, -dy * PAN_STEP], shift);
    const lens = director.lens();
    const from = nudging && show.held ? show.held.to : hold.originOf(item.index);
    const [x, y] = lens.point(from);
    nudging = true;
    hold.moveTo(item.index, pointUnder(lens, [x + dx * NUDGE, y + dy * NUDGE], from));
  };

  const menu = (): void => {
    const item = current();
    tooltip.close();
    showMenu(desk, item, item ? placeOfItem(item) : centreOf(director.lens().rect));
  };

  const escape = (): void => {
    tooltip.close();
    if (show.held) hold.cancel();
    else if (show.linking) cancelLink(desk);
    else if (cursor()) desk.hover(null);
    else choose(desk, null);
  };

  const remove = (): void => {
    const item = current();
    if (item) edit(desk, { type: "delete", item });
  };

  const actions: Readonly<Record<string, () => void>> = {
    "]": () => goTo((place) => (place ?? -1) + 1),
    "[": () => goTo((place) => (place ?? 0) - 1),
    Home: () => goTo(() => 0),
    End: () => goTo(() => -1),
    Enter: () => choose(desk, current()),
    Escape: escape,
    Delete: remove,
    // What a Mac's delete key sends.
    Backspace: remove,
    M: menu,
    "+": () => zoomBy(desk, ZOOM_STEP),
    "=": () => zoomBy(desk, ZOOM_STEP),
    "-": () => zoomBy(desk, 1 / ZOOM_STEP),
    "0": () => desk.fit(),
  };

  element.addEventListener("keydown", (event) => {
    const key = shortcutKey(event);
    // Many layouts type brackets with AltGr or Option, which count as Ctrl and Alt.
    const chord = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(key));
    if (chord || desk.runs().length === 0) return;
    if (Object.hasOwn(ARROWS, key)) arrow(ARROWS[key], event.shiftKey);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    event.preventDefault();
  });
  // The menu key and Shift+F10 arrive as a right click that no button made.
  element.addEventListener("contextmenu", (event) => {
    if (event.button === 2 || event.ctrlKey || event.pointerType === "touch" || desk.runs().length === 0)
      return;
    event.preventDefault();
    menu();
  });
  // Several nudges are one edit, made when Shift is let go.
  const finishNudging = (): void => {
    if (nudging && show.held) hold.drop();
    nudging = false;
  };
  element.addEventListener("keyup", (event) => event.key === "Shift" && finishNudging());
  element.addEventListener("blur", () => {
    finishNudging();
    tooltip.close();
    desk.hover(null);
  });
}
