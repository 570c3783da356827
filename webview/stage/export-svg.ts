import type { Topology } from "../../src/protocol";
import { openingAngles, type Angles } from "./camera";
import { compose } from "./compose";
import { svgText } from "./draw/svg-text";
import { ErrorScale } from "./error-scale";
import { Framing } from "./framing/framing";
import { estimateWidth } from "./labels/text";
import { layOut } from "./layout";
import { strongestForce } from "./notes/forces";
import { LIGHT_PALETTE, type Palette } from "./palette";
import type { Script } from "./script";
import type { Picture } from "./shapes";
import { mendPose, Subject, type Moment } from "./subject";

export interface StillOptions {
  readonly width?: number;
  readonly height?: number;
  readonly palette?: Palette;
  readonly angles?: Angles;
}

/** One moment of one run, framed afresh. It needs no DOM. */
export function stillPicture(
  topology: Topology,
  moment: Moment,
  options: StillOptions = {},
  extras: Partial<Script> = {},
): Picture {
  const { width = 800, height = 500, palette = LIGHT_PALETTE, angles = openingAngles(topology) } = options;
  const subject = new Subject(topology, moment, mendPose(moment.pose, topology.startPose));
  const framing = new Framing();
  const before = moment.pose.map((value, i) => value - moment.deltas[i]);
  framing.fit({ subjects: [subject], ghosts: [before] }, angles);
  const layout = layOut(width, height);
  const script: Script = {
    subjects: [subject],
    peakForce: strongestForce(subject),
    lastStep: "last step",
    ...extras,
  };
  return compose(script, {
    layout,
    camera: framing.camera(layout.panes[0]),
    palette,
    errorScale: new ErrorScale([topology], palette),
    measure: estimateWidth,
    reserved: [],
    choices: new Map(),
    steady: false,
  }).picture;
}

/** The stage as an SVG file. */
export function stageSvg(topology: Topology, moment: Moment, options: StillOptions = {}): string {
  return svgText(stillPicture(topology, moment, options), topology.title || "Tautline scene");
}
