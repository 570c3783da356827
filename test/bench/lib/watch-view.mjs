import { until } from "../../support/until.mjs";

// The window, the view and the extension host are three processes, so moments are taken from Date.now().

/** Notes each frame that shows something new: what, when that came, and when it had been painted. */
function notePaints() {
  globalThis.paints = [];
  let arrivals = [];
  let request = 0;
  addEventListener("message", ({ data }) => {
    if (data.type !== "snapshot" && data.type !== "preview") return;
    const { cause = "play", runs } = data[data.type];
    arrivals.push({ type: data.type, cause, frame: runs[0].cursor.frame, came: Date.now() });
    // This listener follows the view's own, and so does this callback. A task after the frame follows its paint.
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => {
      const shown = document.querySelector('[aria-label="Timeline"]').ariaValueText;
      const paint = { ...arrivals.at(-1), shown, causes: arrivals.map(({ cause }) => cause) };
      arrivals = [];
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
        (await takePaints()).find((paint) => paint.causes.includes(cause)),
      );
      return painted - (await code.page.evaluate(() => globalThis.pressedAt));
    },
  };
}
