// Photographs the view in a real VS Code: every scene in every theme and width, in one launch.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { prepareEditor } from "../test/support/launch.mjs";
import { settled } from "../test/support/settled.mjs";
import { Workbench } from "../test/support/workbench.mjs";
import { build } from "./lib/dependencies.mjs";
import { main } from "./lib/programs.mjs";

const USAGE = `npm run screenshots -- SCENE[@STEPS]... [options]

  --themes dark,light   also contrast and contrast-light
  --widths 500,1100     of the view, in pixels
  --steps F5,F10*3      debugger keys, click=SELECTOR, hover=SELECTOR, wait=SELECTOR (in the view),
                        key=KEY, command=ID. Unless the first is F5, the view opens without the debugger
  --script FILE         a module whose default export gets { code, view, shoot(name) } after the steps
  --window              the whole window, not just the view
  --out FOLDER          .cache/screenshots by default`;

const { values: options, positionals: scenes } = parseArgs({
  allowPositionals: true,
  options: {
    themes: { type: "string", default: "dark,light" },
    widths: { type: "string", default: "500,1100" },
    steps: { type: "string", default: "" },
    script: { type: "string" },
    window: { type: "boolean" },
    help: { type: "boolean" },
    out: { type: "string", default: ".cache/screenshots" },
  },
});

const ACTIONS = {
  click: async (code, selector) => (await code.view()).locator(selector).first().click(),
  hover: async (code, selector) => (await code.view()).locator(selector).first().hover({ force: true }),
  wait: async (code, selector) => (await code.view()).locator(selector).first().waitFor(),
  key: (code, key) => code.press(key),
  command: (code, id) => code.command(id),
};

async function perform(code, steps) {
  if (!steps.startsWith("F5")) await code.openView();
  for (const step of steps.split(",").filter(Boolean)) {
    const [, action, target, times = 1] = /^(?:(\w+)=)?(.*?)(?:\*(\d+))?$/.exec(step);
    for (let done = 0; done < times; done++)
      await (action ? ACTIONS[action](code, target) : code.step(target));
  }
}

async function shoot(code, name) {
  await settled(await code.view());
  const path = join(options.out, `${name}.png`);
  const clip = options.window
    ? undefined
    : await code.page.locator("iframe.webview:visible").last().boundingBox();
  await code.page.screenshot({ path, clip });
  console.log(path);
}

async function photograph(code, scene, name) {
  const [path, steps = options.steps] = scene.split("@");
  for (const mesh of readdirSync(dirname(path)).filter((file) => file.endsWith(".obj"))) {
    code.write(mesh, readFileSync(join(dirname(path), mesh)));
  }
  await code.openCopy(resolve(path));
  await perform(code, steps);
  if (options.script) {
    const { default: script } = await import(pathToFileURL(resolve(options.script)));
    await script({ code, view: await code.view(), shoot: (part) => shoot(code, `${name}-${part}`) });
  }
  for (const theme of options.themes.split(",").filter(Boolean)) {
    await code.setTheme(theme);
    for (const width of options.widths.split(",")) {
      await code.setViewWidth(Number(width));
      await shoot(code, `${name}-${theme}-${width}`);
    }
  }
}

await main(async () => {
  if (scenes.length === 0) throw new Error(USAGE);
  build("extension", "web", "worker", "webview", "handout", "schema", "examples");
  mkdirSync(options.out, { recursive: true });
  const code = await Workbench.open((await prepareEditor()).installed);

  const names = new Set();
  for (const scene of scenes) {
    const stem = basename(scene.split("@")[0]).split(".")[0];
    const name = names.has(stem) ? `${stem}-${names.size}` : stem;
    names.add(name);
    await photograph(code, scene, name).catch(async (error) => {
      const path = join(options.out, `${name}-failed.png`);
      await code.page.screenshot({ path });
      console.error(`${scene}: ${error.message}\n${path}`);
      process.exitCode = 1;
    });
    for (const error of code.viewErrors) console.error(`${scene}: in the view: ${error}`);
    await code.reset();
  }
  await code.close();
  process.exit();
});
