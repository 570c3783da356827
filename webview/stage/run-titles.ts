import type { Topology } from "../../src/protocol";
import type { Rect } from "./geometry/plane";
import { shorten, type MeasureText } from "./labels/text";
import { runSymbol } from "./marks/particle";
import { seriesColor, type Palette } from "./palette";
import { Layer, line, type Glyph, type Shape } from "./shapes";

export function runTitle(topology: Topology, index: number): string {
  return topology.title || (index === 0 ? "This scene" : `Variant ${index}`);
}

/** Names a run above its pane, in the colour that it has in the charts. */
export function drawRunTitle(
  topology: Topology,
  index: number,
  strip: Rect,
  palette: Palette,
  measure: MeasureText,
): Glyph {
  const { x, y, width, height } = strip;
  const color = seriesColor(palette, index);
  const text = shorten(runTitle(topology, index), width - 34, (part) => measure(part, 12, true));
  const shapes: Shape[] = [
    runSymbol(index, [x + 14, y + height / 2 - 1], 4, { fill: color }),
    { type: "text", at: [x + 24, y + height / 2 + 3], text, size: 12, fill: palette.foreground, bold: true },
    line(
      [
        [x + 8, y + height - 1],
        [x + width - 8, y + height - 1],
      ],
      { stroke: color, width: 1.5 },
    ),
  ];
  return { layer: Layer.label, shapes, data: { role: "run-title", run: String(index) } };
}
