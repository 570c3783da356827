import { expect, test } from "vitest";
import { applySplices, spliceBetween } from "../../../src/base/splices";
import { TextHistory } from "../../../src/session/text-history";

function historyOf(...changes) {
  const history = new TextHistory();
  history.record("start", "edit");
  for (const [text, change] of changes) history.record(text, change);
  return history;
}

/** Every text that one way leads to, in turn. */
function walk(history, way) {
  const texts = [];
  for (let text; (text = history.next(way)) !== undefined; history.record(text, way)) texts.push(text);
  return texts;
}

test("each edit is a step, and so is each run of typing in one line", () => {
  const history = historyOf(["a", "edit"], ["b", "edit"], ["b1", 4], ["b12", 4], ["b12x", 5]);
  expect(walk(history, "undo")).toEqual(["b12", "b", "a", "start"]);
  expect(walk(history, "redo")).toEqual(["a", "b", "b12", "b12x"]);
});

test("a text that comes twice is two steps", () => {
  const history = historyOf(["on", "edit"], ["start", "edit"], ["on", "edit"]);
  expect(walk(history, "undo")).toEqual(["start", "on", "start"]);
  expect(walk(history, "redo")).toEqual(["on", "start", "on"]);
});

test("an edit after an undo ends the way forward", () => {
  const history = historyOf(["a", "edit"], ["b", "edit"], ["a", "undo"], ["c", 1]);
  expect([history.next("redo"), walk(history, "undo")]).toEqual([undefined, ["a", "start"]]);
});

test("the editor's own undo is followed, into a run of typing and past the first text", () => {
  const history = historyOf(["one two", 1], ["one", "undo"], ["start", "undo"], ["earlier", "undo"]);
  expect(walk(history, "redo")).toEqual(["start", "one", "one two"]);
});

test("a long scene keeps fewer steps, and always one", () => {
  const long = (letter) => [letter.padEnd(30e6), "edit"];
  expect(walk(historyOf(long("a"), long("b"), long("c")), "undo").map((text) => text[0])).toEqual(["b"]);
});

test.each([
  ["a😀b", "a😁b"],
  ["a\u{1f600}b", "a\u{1fa00}b"],
])("the splice from %s to %s cuts no character in two", (from, to) => {
  const splice = spliceBetween(from, to);
  expect([splice.start, splice.end, applySplices(from, [splice])]).toEqual([1, 3, to]);
});
