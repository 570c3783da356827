import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { applySplices } from "../../../../src/base/splices";
import { readScene } from "../../../../src/compile/read-scene";
import type { Snapshot, StepSize } from "../../../../src/protocol";
import { Session } from "../../../../src/session/session";
import { ErrorScale, errorLimit } from "../../../../webview/stage/colour-scales";
import { compose } from "../../../../webview/stage/compose";
import { estimateWidth } from "../../../../webview/stage/labels/text";
import { LIGHT_PALETTE } from "../../../../webview/stage/palette";
import type { Picture, Text } from "../../../../webview/stage/shapes";
import { StageState } from "../../../../webview/stage/stage-state";

const EXAMPLES = new URL("../../../../examples/", import.meta.url);

export const example = (name: string) => readFileSync(new URL(`${name}.scene.json`, EXAMPLES), "utf8");

/** The examples that need no other file. */
export const EXAMPLE_NAMES = readdirSync(EXAMPLES)
  .filter((file) => file.endsWith(".scene.json"))
  .map((file) => file.replace(".scene.json", ""))
  .filter((name) => !example(name).includes('"mesh"'));

const yieldToHost = () => new Promise<void>((resolve) => setImmediate(resolve));

/** A real session, and what the stage would show of it. A game is `{ sources, startGame }`. */
export async function open(scene: object | string, width = 500, height = 340) {
  const session = new Session("test.scene.json", {
    yieldToHost,
    startGame: scene.startGame,
    async applyEdit(base, splices) {
      const text = applySplices(base, splices);
      session.loader.textCompiled(text, readScene(text));
      return true;
    },
  });
  if (scene.sources) await session.games.load(scene.sources);
  else {
    const text = typeof scene === "string" ? scene : JSON.stringify(scene);
    const result = readScene(text);
    expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    session.loader.textCompiled(text, result);
  }
  await session.settled();

  const state = new StageState();
  let info;
  let cause: Snapshot["cause"] | undefined;
  const view = session.attachView((message) => {
    if (message.type === "scene") info = message.scene;
    if (message.type !== "snapshot") return;
    state.present(info, { ...message.snapshot, cause: cause ?? message.snapshot.cause });
    queueMicrotask(() => view.receive({ type: "drawn" }));
  });
  const send = async (message) => {
    view.receive(message);
    await session.editing.idle;
    await session.settled();
    await yieldToHost();
  };
  await send({ type: "ready" });

  const camera = () => state.framing.camera(state.layout(width, height));
  return {
    state,
    send,
    camera,
    async step(size: StepSize, times = 1) {
      for (let i = 0; i < times; i++) await send({ type: "step", size });
    },
    /** Shows every `stride`-th frame up to `last`, as play does. */
    async play(last: number, stride: number, afterEach: (frame: number) => void) {
      cause = "play";
      for (let frame = stride; frame <= last; frame += stride) {
        await send({ type: "scrub", to: frame, released: false });
        camera();
        afterEach(frame);
      }
      cause = undefined;
    },
    draw: () =>
      compose(state.drawInput(), {
        layout: state.layout(width, height),
        camera: camera(),
        palette: LIGHT_PALETTE,
        errorScale: new ErrorScale(errorLimit(info.runs, state.snapshot), LIGHT_PALETTE),
        measure: estimateWidth,
        reserved: [],
        choices: new Map(),
        steady: false,
      }),
  };
}

export const glyphs = (picture: Picture, key: string, value?: string) =>
  picture.panes
    .flatMap((pane) => pane.glyphs)
    .filter(({ data }) => data?.[key] !== undefined && (value === undefined || data[key] === value));

export const texts = (picture: Picture, role: string) =>
  glyphs(picture, "role", role).flatMap(({ shapes }) =>
    shapes.flatMap((shape) => (shape.type === "text" ? [shape.text] : [])),
  );

/** From the top of a capital to the baseline. */
export function boxOf({ at: [x, y], text, size, anchor, bold }: Text) {
  const width = estimateWidth(text, size, bold);
  return { x: anchor === "middle" ? x - width / 2 : x, y: y - 0.72 * size, width, height: 0.72 * size };
}
