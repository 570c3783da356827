import { expect, test } from "vitest";
import { VIEWPOINTS, Viewport } from "../../../../webview/stage/camera";
import { pointUnder } from "../../../../webview/stage/input/node-drag";

test.each(Object.entries(VIEWPOINTS))(
  "from the %s view, a drag gives short numbers under the pointer",
  (_, angles) => {
    // In metres, and in pixels.
    for (const unit of [1, 100]) {
      const camera = { ...angles, centre: [0, 0, 0] as const, scale: 137 / unit };
      const viewport = new Viewport(camera, { x: 0, y: 0, width: 500, height: 400 }, false);
      const point = pointUnder(viewport, [311, 97], [unit / 3, unit / 7, unit * Math.SQRT2]);
      expect(point.join(" ")).not.toMatch(/[\d.]{7}/);
      const [x, y] = viewport.point(point);
      expect(Math.hypot(x - 311, y - 97)).toBeLessThan(1.5);
    }
  },
);
