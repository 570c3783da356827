import { drag, select, type D3DragEvent } from "d3";
import type { Vec3 } from "../../../src/math/vec3";
import { pointerIn, zoomOf } from "../../zoom";
import type { Viewport } from "../camera";
import { contains, distance, type Point } from "../geometry/plane";
import { choose, inspect, showMenu } from "./commands";
import type { InputContext } from "./input-context";
import { navigate } from "./navigation";
import { pointUnder, type NodeDrag } from "./node-drag";
import { pick, type Hit } from "./pick";
import type { Tooltip } from "./tooltip";

/** A press that travels less than this is a click. */
const CLICK_DISTANCE = 3;

/** d3.drag keeps the offset between the pointer and `x`, `y`, which are in the window's pixels. */
interface DragStart {
  readonly x: number;
  readonly y: number;
  readonly node: number;
  readonly from: Vec3;
  readonly viewport: Viewport;
  readonly revision?: number;
  moved: boolean;
}

/** Hovering, clicking, dragging and the right-click menu. */
export function listenToPointer(input: InputContext, nodeDrag: NodeDrag, tooltip: Tooltip): void {
  const { element, state } = input;
  const pixelOf = (event: Event): Point => pointerIn(event, element);
  const under = (event: Event): Hit | null =>
    pick(input.runs(), pixelOf(event), state.linking ? "node" : undefined);
  const own = (found: Hit | null): Hit["item"] | null => found && state.toOwn(found.item, found.run.index);
  const dragStartAt = (event: Event): DragStart | null => {
    // A joint has nothing to drag, and may cover the whole of a small body.
    const found = state.linking ? null : pick(input.runs(), pixelOf(event), "node");
    const item = own(found);
    if (!found || item?.sort !== "node" || !nodeDrag.canDrag) return null;
    const { context } = found.run;
    const [x, y] = context.at(found.item.index).map((along) => along * zoomOf(element));
    const from = nodeDrag.originOf(item.index);
    return {
      x,
      y,
      node: item.index,
      from,
      viewport: context.viewport,
      revision: state.scene?.revision,
      moved: false,
    };
  };

  const dragging = drag<HTMLElement, unknown, DragStart | null>()
    .container(element)
    .clickDistance(CLICK_DISTANCE)
    .subject(({ sourceEvent }) => dragStartAt(sourceEvent))
    .on("drag", ({ x, y, subject: start }: D3DragEvent<HTMLElement, unknown, DragStart>) => {
      // An edit from elsewhere may have renumbered the nodes, and Escape lets go.
      if (start.revision !== state.scene?.revision || (start.moved && !state.dragged)) return;
      start.moved ||= distance([start.x, start.y], [x, y]) > CLICK_DISTANCE;
      const pixel: Point = [x / zoomOf(element), y / zoomOf(element)];
      if (start.moved) nodeDrag.moveTo(start.node, pointUnder(start.viewport, pixel, start.from));
    })
    .on(
      "end",
      ({ subject: start }: D3DragEvent<HTMLElement, unknown, DragStart>) => start.moved && nodeDrag.drop(),
    );
  select(element).call(dragging);
  navigate(input, (event) => dragStartAt(event) === null);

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
    if (state.linking) {
      state.linking = { ...state.linking, to: pixelOf(event) };
      input.scheduler.drawSoon();
    }
    input.hover(found && state.toInspected(found.item, found.run.index));
    element.dataset.over = dragStartAt(event) ? "handle" : found ? "item" : "";
    if (found && !state.linking) tooltip.open(found.run.index, found.item, pixelOf(event));
    else tooltip.close();
  });
  element.addEventListener("pointerleave", () => {
    input.hover(null);
    tooltip.close();
  });
  element.addEventListener("click", (event) => {
    const found = under(event);
    const { panes, titles } = input.scheduler.layout();
    const [title, pane] = [titles, panes].map((rects) =>
      rects.findIndex((rect) => contains(rect, pixelOf(event))),
    );
    const run = title >= 0 ? title : panes.length > 1 ? pane : -1;
    if (found) choose(input, found.item, found.run.index);
    else if (run >= 0 && run !== state.inspected && !state.linking) inspect(input, run);
    else choose(input, null);
  });
  element.addEventListener("dblclick", (event) => under(event) === null && input.fit());
  element.addEventListener("contextmenu", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    tooltip.close();
    showMenu(input, own(under(event)), pixelOf(event));
  });
}
