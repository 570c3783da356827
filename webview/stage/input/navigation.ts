import { select, zoom, zoomIdentity, type D3ZoomEvent } from "d3";
import { pointerIn, zoomOf } from "../../zoom";
import { Viewport, orbited } from "../camera";
import { clamp, contains, type Point } from "../geometry/plane";
import type { InputContext } from "./input-context";

/** How many pixels a typical link may span. */
const SPACING_RANGE = [1e-4, 1e5];

/** Zooms about a pixel, or about the middle. */
export function zoomBy(input: InputContext, factor: number, at?: Point): void {
  const { state, scheduler } = input;
  if (state.runFrames.length === 0) return;
  const { camera, rect } = scheduler.viewport();
  const { info, topology } = state.runFrames[0];
  const pane = scheduler.layout().panes.find((other) => at && contains(other, at));
  const spacing = info.spacing * camera.scale;
  const allowed = clamp(
    factor,
    Math.min(1, SPACING_RANGE[0] / spacing),
    Math.max(1, SPACING_RANGE[1] / spacing),
  );
  input.setCamera(new Viewport(camera, pane ?? rect, topology.yDown).zoomed(allowed, pane && at));
}

/** Drags the scene by some pixels. In 3D that turns it, unless `flat`. */
export function dragBy(input: InputContext, by: Point, flat: boolean): void {
  if (input.state.runFrames.length === 0) return;
  const viewport = input.scheduler.viewport();
  if (flat || input.state.runFrames[0].topology.dimension === 2) input.setCamera(viewport.panned(by));
  else input.orbit({ ...viewport.camera, ...orbited(viewport.camera, by) });
}

/** The wheel and a pinch zoom; a drag on the background pans or orbits. `isFree` says if a press is on the background. */
export function navigate(input: InputContext, isFree: (event: Event) => boolean): void {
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
      const pixel = zoomOf(input.element);
      const shift: Point = [(transform.x - last.x * factor) / pixel, (transform.y - last.y * factor) / pixel];
      last = transform;
      if (source.type === "wheel") return zoomBy(input, factor, pointerIn(source, input.element));
      const pinch = "touches" in source && source.touches.length > 1;
      if (!pinch)
        return dragBy(input, shift, source.shiftKey || ("buttons" in source && source.buttons === 4));
      zoomBy(input, factor, [0, 0]);
      dragBy(input, shift, true);
    });
  select(input.element).call(behaviour).on("dblclick.zoom", null);
}
