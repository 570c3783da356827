import { setImmediate } from "node:timers/promises";
import { product } from "./scenes.mjs";

/** A scene's session, as the extension host opens it. */
export async function openSession(scene) {
  const text = JSON.stringify(scene);
  const session = new product.Session("bench.scene.json", { yieldToHost: setImmediate });
  session.loader.textCompiled(text, product.readScene(text));
  await session.settled();
  return session;
}

/** Attaches a view that draws nothing. Returns a function that sends a message and resolves to the next snapshot. */
export function attachView(session) {
  let deliver;
  const view = session.attachView((message) => message.type === "snapshot" && deliver(message.snapshot));
  return async (message) => {
    const snapshot = await new Promise((resolve) => {
      deliver = resolve;
      view.receive(message);
    });
    view.receive({ type: "drawn" });
    return snapshot;
  };
}
