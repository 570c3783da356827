import { pointer, select, zoom, zoomIdentity, type D3ZoomEvent } from "d3";
import { Lens, orbited } from "../camera";
import { clamp, contains, type Point } from "../geometry/plane";
import type { Desk } from "./desk";

/** How many pixels a typical link may span. */
const SPACING_RANGE = [1e-4, 1e5];

/** Zooms about a pixel, or about the middle. */
export function zoomBy(desk: Desk, factor: number, at?: Point): void {
  const { show, director } = desk;
  if (show.subjects.length === 0) return;
  const { camera, rect } = director.lens();
  const { facts, topology } = show.subjects[0];
  const pane = director.layout().panes.find((other) => at && contains(other, at));
  const spacing = facts.spacing * camera.scale;
  const allowed = clamp(
    factor,
    Math.min(1, SPACING_RANGE[0] / spacing),
    Math.max(1, SPACING_RANGE[1] / spacing),
  );
  desk.steer(new Lens(camera, pane ?? rect, topology.yDown).zoomed(allowed, pane && at));
}

/** Drags the scene by some pixels. In 3D that turns it, unless `flat`. */
export function dragBy(desk: Desk, by: Point, flat: boolean): void {
  if (desk.show.subjects.length === 0) return;
  const lens = desk.director.lens();
  if (flat || desk.show.subjects[0].topology.dimension === 2) desk.steer(lens.panned(by));
  else desk.turn({ ...lens.camera, ...orbited(lens.camera, by) });
}

/** The wheel and a pinch zoom; a drag on the background pans or orbits. `isFree` says if a press is on the background. */
export function navigate(desk: Desk, isFree: (event: Event) => boolean): void {
  let last = zoomIdentity;
  const behaviour = zoom<HTMLElement, unknown>()
    .clickDistance(3)
    .filter(
      (event: MouseEvent) =>
        event.type === "wheel" || event.button === 1 || (!event.button && !event.ctrlKey && isFree(event)),
    )
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      const source = sourceEvent as MouseEvent | TouchEvent;
      const factor = transform.k / last.k;
      const shift: Point = [transform.x - last.x * factor, transform.y - last.y * factor];
      last = transform;
      if (source.type === "wheel") return zoomBy(desk, factor, pointer(source, desk.element));
      const pinch = "touches" in source && source.touches.length > 1;
      if (!pinch)
        return dragBy(desk, shift, source.shiftKey || ("buttons" in source && source.buttons === 4));
      zoomBy(desk, factor, [0, 0]);
      dragBy(desk, shift, true);
    });
  select(desk.element).call(behaviour).on("dblclick.zoom", null);
}
