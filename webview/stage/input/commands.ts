import { ZERO } from "../../../src/math/vec3";
import type { AnyItem, SceneEdit } from "../../../src/protocol";
import { usualGravity } from "../../controls/gravity-form";
import { openMenu, type MenuEntry } from "../../controls/menu";
import { roundToPixel } from "../../numbers";
import { zoomOf } from "../../zoom";
import { contains, type Point } from "../geometry/plane";
import { itemMenu, startDetail } from "../item-menu";
import { rewind, undoRewind, type InputContext } from "./input-context";
import { pointUnder } from "./node-drag";

const LINKS = ["rod", "rope", "spring"];

export function edit({ state: { scene }, send }: InputContext, change: SceneEdit): void {
  if (scene?.editable) send({ type: "edit", revision: scene.revision, edit: change });
}

/** A click or Enter: it ends a link that is being drawn, and otherwise selects. */
export function choose(input: InputContext, item: AnyItem | null, run = input.state.inspected): void {
  const { linking, scene, snapshot } = input.state;
  if (linking) {
    const end = input.state.toOwn(item, run);
    if (end?.sort !== "node" || end.index === linking.node) return cancelLink(input);
    stopLinking(input);
    edit(input, { type: "link", a: linking.node, b: end.index, kind: linking.kind });
  } else if (scene && (item || snapshot?.selection)) {
    input.send({ type: "select", revision: scene.revision, item, run });
  }
}

export function inspect({ state: { scene }, send }: InputContext, run: number): void {
  if (scene) send({ type: "inspect", revision: scene.revision, run });
}

export function cancelLink(input: InputContext): void {
  if (input.state.linking?.rewound) undoRewind(input);
  stopLinking(input);
}

function stopLinking({ state, scheduler }: InputContext): void {
  state.linking = null;
  scheduler.drawSoon();
}

/** The menu of an item of the scene's own run, or of the background, at a pixel of the stage. */
export function showMenu(input: InputContext, item: AnyItem | null, at: Point): void {
  const { state, element } = input;
  const { scene, snapshot, runFrames } = state;
  if (!scene || !snapshot) return;
  const entries = item
    ? itemMenu(
        scene,
        snapshot,
        item,
        { send: input.send, rewind: () => rewind(input) },
        linkEntries(input, item),
      )
    : backgroundEntries(input, at);
  const { left, top } = element.getBoundingClientRect();
  openMenu(item ? runFrames[0].info.nameOf(item) : "Stage", entries, {
    x: left + at[0] * zoomOf(element),
    y: top + at[1] * zoomOf(element),
  });
}

function linkEntries(input: InputContext, { sort, index }: AnyItem): MenuEntry[] {
  if (sort !== "node") return [];
  return LINKS.map((kind) => ({
    label: `Link with a ${kind} to…`,
    detail: startDetail(input.state.snapshot),
    run: () => {
      input.state.linking = { node: index, kind, to: null, rewound: rewind(input) };
      input.say(`Go to the ${kind}'s other end with the bracket keys, and press Enter. Escape cancels.`);
      input.scheduler.drawSoon();
    },
  }));
}

function backgroundEntries(input: InputContext, at: Point): MenuEntry[] {
  const { scene, snapshot, runFrames } = input.state;
  const fit = { label: "Fit to view", detail: "0", run: () => input.fit() };
  if (!scene?.editable) return [fit];
  const viewport =
    input.runs().find(({ context }) => contains(context.viewport.rect, at))?.context.viewport ??
    input.scheduler.viewport();
  const centre = viewport.camera.centre.map((value) => roundToPixel(value, viewport.scale));
  const point = pointUnder(
    viewport,
    at,
    runFrames[0].topology.dimension === 2 ? ZERO : [centre[0], centre[1], centre[2]],
  );
  // A still solve never moves a particle that nothing holds, so there it shows where it was put at any moment.
  const moving = runFrames[0].topology.world !== null;
  const add = (): void => {
    if (moving) rewind(input);
    edit(input, { type: "addParticle", at: point });
  };
  const gravity = { type: "gravity", to: usualGravity(runFrames[0].topology) } as const;
  return [
    { label: "Add a particle here", detail: moving ? startDetail(snapshot) : undefined, run: add },
    ...(moving ? [] : [{ label: "Turn gravity on", run: () => edit(input, gravity) }]),
    "separator",
    fit,
  ];
}
