import { expect, test } from "vitest";
import { PersistedState } from "../../../webview/persisted-state";

test("a choice outlives the view, beside what others stored", () => {
  let stored: Record<string, unknown> = { uri: "file:///a" };
  const storage = { read: () => stored, write: (state: Record<string, unknown>) => (stored = state) };
  new PersistedState(storage).set("tab", "compare");
  expect(new PersistedState(storage).choice("tab", ["plots", "compare"])).toBe("compare");
  expect(stored.uri).toBe("file:///a");
});

test("what no longer makes sense falls back to the default", () => {
  const persisted = new PersistedState({ read: () => ({ tab: "gone", share: "wide" }), write() {} });
  expect([persisted.choice("tab", ["plots", "compare"]), persisted.number("share")]).toEqual(["plots", null]);
});
