import { until } from "../../support/until.mjs";

// The window, the view and the extension host are three processes, so moments are taken from Date.now().

/** Notes in the view when each snapshot came, and when the frame that shows it had been painted. */
function notePaints() {
  globalThis.paints = [];
  addEventListener("message", ({ data }) => {
    if (data.type !== "snapshot") return;
    const { cause, revision, runs } = data.snapshot;
    const paint = { cause, revision, frame: runs[0].cursor.frame, came: Date.now() };
    // This listener follows the view's own, which has drawn by now. A task after the next frame follows its paint.
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => globalThis.paints.push({ ...paint, painted: Date.now() });
      port2.postMessage(null);
    });
  });
}

function noteKeys() {
  if ("pressedAt" in globalThis) return;
  globalThis.pressedAt = 0;
  addEventListener("keydown", () => (globalThis.pressedAt = Date.now()), true);
}

export async function watchView(code) {
  const view = await code.view();
  await view.evaluate(notePaints);
  await code.page.evaluate(noteKeys);
  const takePaints = () => view.evaluate(() => globalThis.paints.splice(0));
  return {
    view,
    takePaints,
    /** Milliseconds from a key going down in the window until a snapshot of this cause is painted. */
    async timeKey(key, cause, restMs = 0) {
      await code.page.waitForTimeout(restMs);
      await takePaints();
      await code.press(key);
      // Asking takes processor time from what is being timed, so it waits until that is most likely over.
      await code.page.waitForTimeout(400);
      const { painted } = await until(async () =>
        (await takePaints()).find((paint) => paint.cause === cause),
      );
      return painted - (await code.page.evaluate(() => globalThis.pressedAt));
    },
  };
}
