import { expect, test } from "vitest";
import { Memory } from "../../../webview/memory";

test("a choice outlives the view, beside what others stored", () => {
  let stored: Record<string, unknown> = { uri: "file:///a" };
  const storage = { read: () => stored, write: (state: Record<string, unknown>) => (stored = state) };
  new Memory(storage).keep("tab", "compare");
  expect(new Memory(storage).choice("tab", ["plots", "compare"])).toBe("compare");
  expect(stored.uri).toBe("file:///a");
});

test("what no longer makes sense falls back to the default", () => {
  const memory = new Memory({ read: () => ({ tab: "gone", share: "wide" }), write() {} });
  expect([memory.choice("tab", ["plots", "compare"]), memory.number("share")]).toEqual(["plots", null]);
});
