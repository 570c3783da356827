import { drag, pointer, pointers, select, type D3DragEvent } from "d3";
import type { Vec3 } from "../../../src/math/vec3";
import type { Lens } from "../camera";
import { distance, type Point } from "../geometry/plane";
import { choose, showMenu } from "./commands";
import type { Desk } from "./desk";
import { pointUnder, type Hold } from "./hold";
import { navigate } from "./navigation";
import { pick, type Pick } from "./pick";
import type { Tooltip } from "./tooltip";

/** A press that travels less than this is a click. */
const CLICK_DISTANCE = 3;

/** d3.drag keeps the offset between the pointer and `x`, `y`. */
interface Grip {
  readonly x: number;
  readonly y: number;
  readonly node: number;
  readonly from: Vec3;
  readonly lens: Lens;
  readonly revision?: number;
  moved: boolean;
}

/** Hovering, clicking, dragging and the right-click menu. */
export function listenToPointer(desk: Desk, hold: Hold, tooltip: Tooltip): void {
  const { element, show } = desk;
  const placeOf = (event: Event): Point => pointers(event, element)[0] ?? pointer(event, element);
  const under = (event: Event): Pick | null =>
    pick(desk.runs(), placeOf(event), show.linking ? "node" : undefined);
  // Another run's indices are the scene's own only where a variant has changed no names.
  const own = (found: Pick | null): Pick["item"] | null => {
    if (!found || found.run.place === 0) return found?.item ?? null;
    const { nodeNames, constraintNames } = show.subjects[0].facts;
    const { sort } = found.item;
    const index = (sort === "node" ? nodeNames : constraintNames).indexOf(
      found.run.sketch.subject.facts.nameOf(found.item),
    );
    return index < 0 ? null : { sort, index };
  };
  const gripAt = (event: Event): Grip | null => {
    // A joint has nothing to drag, and may cover the whole of a small body.
    const found = show.linking ? null : pick(desk.runs(), placeOf(event), "node");
    const item = own(found);
    if (!found || item?.sort !== "node" || !hold.canHold) return null;
    const { sketch } = found.run;
    const [x, y] = sketch.at(found.item.index);
    const from = hold.originOf(item.index);
    return { x, y, node: item.index, from, lens: sketch.lens, revision: show.scene?.revision, moved: false };
  };

  const dragging = drag<HTMLElement, unknown, Grip | null>()
    .container(element)
    .clickDistance(CLICK_DISTANCE)
    .subject(({ sourceEvent }) => gripAt(sourceEvent))
    .on("drag", ({ x, y, subject: grip }: D3DragEvent<HTMLElement, unknown, Grip>) => {
      // An edit from elsewhere may have renumbered the nodes, and Escape lets go.
      if (grip.revision !== show.scene?.revision || (grip.moved && !show.held)) return;
      grip.moved ||= distance([grip.x, grip.y], [x, y]) > CLICK_DISTANCE;
      if (grip.moved) hold.moveTo(grip.node, pointUnder(grip.lens, [x, y], grip.from));
    })
    .on("end", ({ subject: grip }: D3DragEvent<HTMLElement, unknown, Grip>) => grip.moved && hold.drop());
  select(element).call(dragging);
  navigate(desk, (event) => gripAt(event) === null);

  element.addEventListener("pointerdown", () => {
    tooltip.close();
    // A browser takes focus given by a script for the keyboard's, and would draw its ring.
    element.toggleAttribute("data-pressed", true);
    element.focus({ preventScroll: true });
  });
  element.addEventListener("blur", () => element.removeAttribute("data-pressed"));
  element.addEventListener("pointermove", (event) => {
    if (event.buttons !== 0) return;
    const found = under(event);
    const item = own(found);
    if (show.linking) {
      show.linking = { ...show.linking, to: placeOf(event) };
      desk.director.drawSoon();
    }
    desk.hover(item);
    element.dataset.over = gripAt(event) ? "handle" : found ? "item" : "";
    if (found && !show.linking) tooltip.open(found.run.place, found.item, placeOf(event));
    else tooltip.close();
  });
  element.addEventListener("pointerleave", () => {
    desk.hover(null);
    tooltip.close();
  });
  element.addEventListener("click", (event) => choose(desk, own(under(event))));
  element.addEventListener("dblclick", (event) => under(event) === null && desk.fit());
  element.addEventListener("contextmenu", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    tooltip.close();
    showMenu(desk, own(under(event)), placeOf(event));
  });
}
