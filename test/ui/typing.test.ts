// Writing a scene with the keyboard: snippets, suggestions and quick fixes.
import { expect, test } from "../support/ui.mjs";

const SCENE = `{
  "particles": [
    { "id": "hook", "position": [0, 0], "pinned": true },
    { "id": "bob", "position": [2, 0] }
  ],
  "constraints": [
    HERE
  ],
  "compare": []
}`;

async function typeInto(code, text, name?) {
  await code.openScene(text, name);
  await code.select("HERE");
  await code.press("Delete");
}

/** Types, waits for `label` to be the suggestion in focus, and takes it. */
async function accept(code, typed, label, key = "Enter") {
  await code.page.keyboard.type(typed);
  const name = code.page.locator(".suggest-widget.visible .monaco-list-row.focused .label-name");
  await name.getByText(label, { exact: true }).waitFor();
  await code.press(key);
}

async function fill(code, ...values) {
  for (const value of values) {
    await code.press("Tab");
    await code.page.keyboard.type(value);
  }
}

test("a snippet goes on to its next field after a suggestion is accepted", async ({ code }) => {
  await typeInto(code, SCENE);
  await accept(code, "rod", "rod");
  await accept(code, "ho", "hook");
  await code.press("Tab");
  await accept(code, "bo", "bob", "Tab");
  await fill(code, "3");
  const rod = '{ "type": "rod", "a": "hook", "b": "bob", "length": 3 }';
  await expect.poll(() => code.text()).toBe(SCENE.replace("HERE", rod));
});

test("so it does after a fixed value, and it brings the commas that it needs", async ({ code }) => {
  const scene = (variants) => SCENE.replace("HERE", "").replace("[]", `[${variants}]`);
  await typeInto(code, scene('{ "title": "A" }\nHERE\n{ "title": "Z" }'));
  await accept(code, "var", "variant");
  await code.page.keyboard.type("1");
  await code.press("Tab");
  await accept(code, "alt", '"alternating"');
  await fill(code, " // done");
  const variant = '{ "title": "1", "solver": { "order": "alternating" } }';
  await expect
    .poll(() => code.text())
    .toBe(scene(`{ "title": "A" },\n${variant}, // done\n{ "title": "Z" }`));
});

test("so it does in a joint file", async ({ code }) => {
  const text = "world { entity hook { } entity globe { } }\nsystems {\n  HERE\n}";
  await typeInto(code, text, "typed.pwe");
  await accept(code, "joi", "joint");
  await accept(code, "ho", "hook");
  await code.press("Tab");
  await accept(code, "gl", "globe");
  await code.press("Tab");
  await accept(code, "", "distance");
  await code.page.keyboard.type("3");
  const joint = "joint { on = hook; other = globe; type = distance; length = 3 }";
  await expect.poll(() => code.text()).toBe(text.replace("HERE", joint));
});

test("an id that is also a snippet's word is only an id", async ({ code }) => {
  await typeInto(code, '{ "particles": [\n  HERE\n] }');
  await accept(code, "partic", "particle");
  await code.page.keyboard.type("ball");
  await code.command("editor.action.triggerSuggest");
  await code.page.locator(".suggest-widget.visible", { hasText: "No suggestions" }).waitFor();
  await fill(code, "1", "2");
  await expect.poll(() => code.text()).toBe('{ "particles": [\n  { "id": "ball", "position": [1, 2] }\n] }');
});

test("after a typed quote, a suggestion leaves the cursor past the closing one", async ({ code }) => {
  await typeInto(code, SCENE.replace("HERE", '{ "a": "hook", "b": HERE }'));
  await code.page.keyboard.type('"');
  await code.page.locator(".suggest-widget.visible").waitFor();
  await accept(code, "bo", "bob");
  await code.page.keyboard.type(",");
  await expect.poll(() => code.text()).toContain('"b": "bob", }');
});

test("a quick fix declares a missing particle, and keeps its constraint", async ({ code }) => {
  const text = SCENE.replace("HERE", '{ "a": "bob", "b": "weight", "length": 1.5 }');
  await code.openScene(text);
  await code.page.locator(".squiggly-error").waitFor();
  await code.select("eigh");
  await code.command("editor.action.quickFix");
  await code.page.locator(".action-widget .focused", { hasText: "Declare the particle weight" }).waitFor();
  await code.press("Enter");
  const declared = '[2, 0] },\n    { "id": "weight", "position": [3.5, 0] }';
  await expect.poll(() => code.text()).toBe(text.replace("[2, 0] }", declared));
  await code.page.locator(".squiggly-error").waitFor({ state: "detached" });
});
