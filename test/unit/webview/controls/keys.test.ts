import { expect, test } from "vitest";
import { shortcutKey } from "../../../../webview/controls/keys";

test.each([
  ["US", "p", "KeyP", "P"],
  ["Dvorak, by its letter", "p", "KeyR", "P"],
  ["German, by its letter", "ü", "BracketLeft", "Ü"],
  ["Russian", "з", "KeyP", "P"],
  ["Russian", "ъ", "BracketRight", "]"],
  ["Greek", "ψ", "KeyC", "C"],
  ["Arabic, two letters on one key", "لا", "KeyB", "B"],
  ["Hindi, a vowel sign", "ि", "KeyF", "F"],
  ["Persian", "۰", "Digit0", "0"],
  ["any", "Backspace", "Backspace", "Backspace"],
])("%s: %s", (_, key, code, shortcut) => {
  expect(shortcutKey({ key, code })).toBe(shortcut);
});
