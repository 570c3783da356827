import { expect, onTestFinished } from "vitest";
import { openSession } from "./open-session";

/** A view that draws at once, unless it is told to hold still. */
export async function openView(text, host = {}) {
  const opened = await openSession(text, host);
  const { session } = opened;
  const view = { messages: [], snapshots: [], scene: null, status: null, holding: false };
  const link = session.attachView((message) => {
    view.messages.push(message.type);
    if (message.type === "scene") view.scene = message.scene;
    if (message.type === "status") view.status = message.status;
    if (message.type !== "snapshot") return;
    view.snapshots.push(message.snapshot);
    if (!view.holding) queueMicrotask(() => link.receive({ type: "drawn" }));
  });
  const quiet = async () => {
    for (let round = 0; round < 2; round++) {
      await new Promise(setImmediate);
      await session.editing.idle;
      await session.tasks.finished("load", "move", "background", "snapshot");
    }
    return view.snapshots.at(-1);
  };
  const send = (message) => {
    link.receive({ ...(view.scene && { revision: view.scene.revision }), ...message });
    return quiet();
  };
  const edit = async (part, by) => {
    await opened.replace(part, by);
    return quiet();
  };
  onTestFinished(() => {
    session.dispose();
    expect(opened.failures).toEqual([]);
  });
  await send({ type: "ready" });
  return { ...opened, view, send, edit, quiet };
}
