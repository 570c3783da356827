import { readScene } from "../../../../src/compile/read-scene";
import { Session } from "../../../../src/session/session";
import { Moments } from "../../../../webview/moments";
import { LIGHT_PALETTE } from "../../../../webview/stage/palette";

/** What the view holds once a real session has taken these steps. */
export async function momentAfter(scene: object, size: "projection" | "pass" | "frame" = "pass", steps = 0) {
  const text = JSON.stringify(scene);
  const session = new Session("test.scene.json");
  session.document.setReading(text, readScene(text));
  await session.settled();
  const stepper = session.attachView(() => {});
  for (let step = 0; step < steps; step++) stepper.receive({ type: "step", size });
  await session.settled();

  const moments = new Moments(LIGHT_PALETTE);
  await new Promise((resolve) => {
    const view = session.attachView((message) => {
      if (message.type === "scene") moments.takeScene(message.scene);
      if (message.type === "snapshot") resolve(moments.takeSnapshot(message.snapshot));
    });
    view.receive({ type: "ready" });
  });
  session.dispose();
  return moments.current!;
}

export const TWO_RODS = {
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [4, 0] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 1 },
  ],
};
