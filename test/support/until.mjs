import { setTimeout as pause } from "node:timers/promises";

export const PATIENCE_MS = 45_000;

/** Resolves to the condition's first truthy value. */
export async function until(condition) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
    await pause(100);
  }
}
