import type { Topology } from "../../src/protocol";
import { shorten, type MeasureText } from "./labels/text";
import type { PaneLayout } from "./layout";
import { runSymbol } from "./marks/particle";
import { runColor, type Palette } from "./palette";
import { Layer, line, rectangle, type Glyph, type Shape } from "./shapes";

export function runTitle(topology: Topology, index: number): string {
  return topology.title || (index === 0 ? "This scene" : `Variant ${index}`);
}

/** Names a run above its pane, in the colour that it has in the charts. The inspected one is bold, on a tint. */
export function drawRunTitle(
  topology: Topology,
  index: number,
  inspected: boolean,
  { layout, palette, measure }: { layout: PaneLayout; palette: Palette; measure: MeasureText },
): Glyph {
  const { x, y, width, height } = layout.titles[index];
  const readout = layout.readouts[index];
  const room = (readout && readout.y < y + height && readout.x > x ? readout.x - x : width) - 28;
  const color = runColor(palette, index);
  const whole = runTitle(topology, index);
  const size = measure(whole, 12, inspected) <= room ? 12 : 11;
  const text = shorten(whole, room, (part) => measure(part, size, inspected)) || `Run ${index + 1}`;
  const [left, right, base] = [x + 4, x + width - 4, y + height - 1];
  const shapes: Shape[] = [
    ...(inspected
      ? [rectangle({ x: left, y, width: right - left, height: height - 1 }, { fill: color, opacity: 0.13 })]
      : []),
    runSymbol(index, [x + 14, y + height / 2], 4, { fill: color }),
    { type: "text", at: [x + 23, y + height / 2 + 4], text, size, fill: palette.foreground, bold: inspected },
    line(
      [
        [left, base],
        [right, base],
      ],
      { stroke: color, width: inspected ? 2 : 1 },
    ),
  ];
  return {
    layer: Layer.label,
    shapes,
    data: { role: "run-title", run: String(index), inspected: String(inspected) },
  };
}
