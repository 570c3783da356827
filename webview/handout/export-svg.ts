import type { SceneInfo, Snapshot } from "../../src/protocol";
import { layAxis } from "../charts/axes";
import type { LinePlot } from "../charts/line-chart";
import { comparison, energyByFrame, residualByFrame, residualByPass } from "../charts/residual-plots";
import { ErrorScale } from "../stage/colour-scales";
import { compose } from "../stage/compose";
import { describeScene } from "../stage/describe";
import { svgText } from "../stage/draw/svg";
import { estimateWidth } from "../stage/labels/text";
import { LIGHT_PALETTE } from "../stage/palette";
import { Layer, line, type Shape, type Text } from "../stage/shapes";
import { StageState } from "../stage/stage-state";
import { ViewStore, type ViewData } from "../view-data";

// Pictures for the command line, which has no page to draw in. The plots' data and axes are the view's.

const PLOTS = {
  passes: residualByPass,
  frames: residualByFrame,
  energy: energyByFrame,
  compare: (data: ViewData) => comparison(data, data.topology.world ? "time" : "passes", "max"),
};

const [WIDTH, HEIGHT, MARGIN, FONT_SIZE, ROW] = [720, 440, 20, 13, 20];
const DASHES = [[], [6, 5], [1, 5], [14, 6], [10, 4, 1, 4]];

export function exportSvg(scene: SceneInfo, snapshot: Snapshot, chart?: keyof typeof PLOTS): string {
  if (!chart) return stageSvg(scene, snapshot);
  const store = new ViewStore(LIGHT_PALETTE);
  store.setScene(scene);
  const data = store.setSnapshot(snapshot) as ViewData;
  const plot = PLOTS[chart](data);
  const { background, font } = LIGHT_PALETTE;
  const rect = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
  const panes = [{ rect, glyphs: [{ layer: Layer.solid, shapes: plotShapes(plot) }] }];
  return svgText({ width: WIDTH, height: HEIGHT, background, font, panes }, plot.title);
}

function label(x: number, y: number, text: string, more: Partial<Text> = {}): Text {
  return { type: "text", at: [x, y], text, size: FONT_SIZE, fill: LIGHT_PALETTE.foreground, ...more };
}

function plotShapes(plot: LinePlot): Shape[] {
  const { muted } = LIGHT_PALETTE;
  const series = plot.series.filter((each) => each.line !== "guide");
  const [left, right, bottom] = [MARGIN + 48, WIDTH - MARGIN, HEIGHT - MARGIN - 2 * ROW];
  const styleOf = (place: number): object => ({
    stroke: series[place].color,
    width: 2,
    dash: DASHES[place % DASHES.length],
  });

  const shapes: Shape[] = [label(MARGIN, MARGIN + 12, plot.title, { bold: true, size: 16 })];
  let [keyX, keyY] = [MARGIN, MARGIN + 16 + ROW];
  series.forEach(({ label: name }, place) => {
    const width = 52 + estimateWidth(name, FONT_SIZE);
    if (keyX > MARGIN && keyX + width > right) [keyX, keyY] = [MARGIN, keyY + ROW];
    shapes.push(
      line(
        [
          [keyX, keyY - 4],
          [keyX + 28, keyY - 4],
        ],
        styleOf(place),
      ),
      label(keyX + 34, keyY, name),
    );
    keyX += width;
  });

  const top = keyY + ROW;
  const x = layAxis(
    { ...plot.x, include: [0] },
    series.map((each) => each.x),
    [left, right],
    70,
  );
  const y = layAxis(
    plot.y,
    series.map((each) => each.y),
    [bottom, top],
    36,
  );
  const grid = { stroke: muted, width: 1, opacity: 0.25 };
  for (const { at, text } of y.ticks) {
    shapes.push(
      line(
        [
          [left, at],
          [right, at],
        ],
        grid,
      ),
      label(left - 8, at + 4, text, { anchor: "end", fill: muted }),
    );
  }
  for (const { at, text } of x.ticks) {
    shapes.push(
      line(
        [
          [at, top],
          [at, bottom],
        ],
        grid,
      ),
      label(at, bottom + ROW, text, { anchor: "middle", fill: muted }),
    );
  }
  shapes.push(label((left + right) / 2, bottom + 2 * ROW, plot.x.label ?? "", { anchor: "middle" }));
  if (plot.empty)
    shapes.push(label((left + right) / 2, (top + bottom) / 2, plot.empty, { anchor: "middle" }));

  series.forEach((each, place) => {
    const points = Array.from(each.x, (value, i) => [x.place(value), y.place(each.y[i])] as const);
    const drawn = points.filter(([px, py]) => !Number.isNaN(px + py));
    if (drawn.length > 0) shapes.push(line(drawn, styleOf(place)));
  });
  return shapes;
}

const [STAGE_WIDTH, STAGE_HEIGHT] = [800, 500];

/** The stage as an SVG file, framed afresh, in light colours. It needs no DOM. */
export function stageSvg(scene: SceneInfo, snapshot: Snapshot): string {
  const state = new StageState();
  state.present(scene, snapshot);
  const before = snapshot.runs[0].pose.map((value, i) => value - snapshot.runs[0].deltas[i]);
  const { runFrames, ghosts } = state.framingTarget();
  state.framing.fit({ runFrames, ghosts: [...ghosts, before] });
  const layout = state.layout(STAGE_WIDTH, STAGE_HEIGHT);
  const { picture } = compose(state.drawInput(), {
    layout,
    camera: state.framing.camera(layout.panes[0]),
    palette: LIGHT_PALETTE,
    errorScale: new ErrorScale(scene.runs, LIGHT_PALETTE),
    measure: estimateWidth,
    reserved: [],
    choices: new Map(),
    steady: false,
  });
  return svgText(picture, describeScene(runFrames));
}
