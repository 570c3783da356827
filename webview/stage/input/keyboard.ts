import type { AnyItem } from "../../../src/protocol";
import { contactAt, contactCount, placeOfContact } from "../../contacts";
import { shortcutKey } from "../../controls/keys";
import { sentenceOf } from "../describe";
import { centreOf, contains, type Point } from "../geometry/plane";
import { sameItem } from "../item-menu";
import { cancelLink, choose, edit, showMenu } from "./commands";
import type { InputContext } from "./input-context";
import { dragBy, zoomBy } from "./navigation";
import { pointUnder, type NodeDrag } from "./node-drag";
import { pixelOf } from "./pick";
import type { Tooltip } from "./tooltip";

export function keyboardHelp(canDrag: boolean): string {
  const menu = canDrag
    ? "M opens its menu, and Shift with an arrow key moves a particle"
    : "and M opens its menu";
  return `The bracket keys go through the particles and constraints, Enter selects one, ${menu}. Arrow keys move the view, plus and minus zoom, and zero fits.`;
}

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
export function listenToKeyboard(input: InputContext, nodeDrag: NodeDrag, tooltip: Tooltip): void {
  const { element, state, scheduler } = input;
  let visited: AnyItem | null = null;
  // What the pointer happens to rest on is highlighted too, but is not what a key is meant for.
  const cursor = (): AnyItem | null => (sameItem(visited, state.hover) ? visited : null);
  const current = (): AnyItem | null => cursor() ?? state.snapshot?.selection?.item ?? null;
  const pixelOfItem = (item: AnyItem): Point => pixelOf({ run: input.runs()[state.inspected], item });
  let nudging = false;

  /** Nodes, constraints and then contacts, as one ring. */
  const goTo = (onward: 1 | -1, fromEnd = false): void => {
    const { topology, buffers } = state.runFrames[state.inspected];
    const { nodeCount, constraintCount } = topology;
    const written = nodeCount + constraintCount;
    const count = state.linking ? nodeCount : written + contactCount(buffers);
    if (count === 0) return;
    const from = cursor() ?? (state.linking ? { sort: "node", index: state.linking.node } : current());
    const { absent } = buffers;
    if (absent?.subarray(0, count).includes(0) === false) return;
    const placeOf = ({ sort, index }: AnyItem): number =>
      sort === "contact"
        ? written + placeOfContact(buffers, index)
        : index + (sort === "node" ? 0 : nodeCount);
    let place = from && !fromEnd ? placeOf(from) : onward > 0 ? -1 : 0;
    do place = (place + onward + count) % count;
    while (absent?.[place]);
    const item: AnyItem =
      place >= written
        ? { sort: "contact", index: contactAt(buffers, place - written).id }
        : place < nodeCount
          ? { sort: "node", index: place }
          : { sort: "constraint", index: place - nodeCount };
    input.hover((visited = item));
    const { viewport } = input.runs()[state.inspected].context;
    const [[x, y], [middleX, middleY]] = [pixelOfItem(item), centreOf(viewport.rect)];
    if (!contains(viewport.rect, [x, y]) && Number.isFinite(x + y))
      input.setCamera(viewport.panned([middleX - x, middleY - y]));
    scheduler.drawNow();
    if (state.linking) state.linking = { ...state.linking, to: pixelOfItem(item) };
    scheduler.drawSoon();
    const description = tooltip.open(state.inspected, item, pixelOfItem(item));
    if (description) input.say(sentenceOf(description));
  };

  const arrow = ([dx, dy]: Point, shift: boolean): void => {
    const item = state.toOwn(current());
    tooltip.close();
    if (!shift || item?.sort !== "node" || !nodeDrag.canDrag)
      return dragBy(input, [-dx * PAN_STEP, -dy * PAN_STEP], shift);
    const viewport = scheduler.viewport();
    const from = nudging && state.dragged ? state.dragged.to : nodeDrag.originOf(item.index);
    const [x, y] = viewport.point(from);
    nudging = true;
    nodeDrag.moveTo(item.index, pointUnder(viewport, [x + dx * NUDGE, y + dy * NUDGE], from));
  };

  const menu = (): void => {
    const item = current();
    tooltip.close();
    showMenu(input, state.toOwn(item), item ? pixelOfItem(item) : centreOf(scheduler.viewport().rect));
  };

  const escape = (): void => {
    tooltip.close();
    if (state.dragged) nodeDrag.cancel();
    else if (state.linking) cancelLink(input);
    else if (cursor()) input.hover(null);
    else choose(input, null);
  };

  const remove = (): void => {
    const item = state.toOwn(current());
    if (item && item.sort !== "contact") edit(input, { type: "delete", item });
  };

  const actions: Readonly<Record<string, () => void>> = {
    "]": () => goTo(1),
    "[": () => goTo(-1),
    Home: () => goTo(1, true),
    End: () => goTo(-1, true),
    Enter: () => choose(input, current()),
    Escape: escape,
    Delete: remove,
    // What a Mac's delete key sends.
    Backspace: remove,
    M: menu,
    "+": () => zoomBy(input, ZOOM_STEP),
    "=": () => zoomBy(input, ZOOM_STEP),
    "-": () => zoomBy(input, 1 / ZOOM_STEP),
    "0": () => input.fit(),
  };

  element.addEventListener("keydown", (event) => {
    const key = shortcutKey(event);
    // Many layouts type brackets with AltGr or Option, which count as Ctrl and Alt.
    const chord = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(key));
    if (chord || input.runs().length === 0) return;
    if (Object.hasOwn(ARROWS, key)) arrow(ARROWS[key], event.shiftKey);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    event.preventDefault();
  });
  // The menu key and Shift+F10 arrive as a right click that no button made.
  element.addEventListener("contextmenu", (event) => {
    if (event.button === 2 || event.ctrlKey || event.pointerType === "touch" || input.runs().length === 0)
      return;
    event.preventDefault();
    menu();
  });
  // Several nudges are one edit, made when Shift is let go.
  const finishNudging = (): void => {
    if (nudging && state.dragged) nodeDrag.drop();
    nudging = false;
  };
  element.addEventListener("keyup", (event) => event.key === "Shift" && finishNudging());
  element.addEventListener("blur", () => {
    finishNudging();
    tooltip.close();
    input.hover(null);
  });
}
