import { readScene } from "../../../../src/compile/read-scene";
import { Session } from "../../../../src/session/session";
import { LIGHT_PALETTE } from "../../../../webview/stage/palette";
import { ViewStore } from "../../../../webview/view-data";

/** What the view holds once a real session has taken these steps. */
export async function viewDataAfter(
  scene: object,
  size: "projection" | "pass" | "frame" = "pass",
  steps = 0,
) {
  const text = JSON.stringify(scene);
  const session = new Session("test.scene.json");
  session.loader.textCompiled(text, readScene(text));
  await session.settled();
  const stepper = session.attachView(() => {});
  for (let step = 0; step < steps; step++) stepper.receive({ type: "step", size });
  await session.tasks.finished("move", "idle");

  const store = new ViewStore(LIGHT_PALETTE);
  await new Promise((resolve) => {
    const view = session.attachView((message) => {
      if (message.type === "scene") store.setScene(message.scene);
      if (message.type === "snapshot") resolve(store.setSnapshot(message.snapshot));
    });
    view.receive({ type: "ready" });
  });
  session.dispose();
  return store.current!;
}

export const TWO_RODS = {
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [4, 0] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 1 },
  ],
};
