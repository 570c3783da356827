// Draws media/icon.png from media/icon.svg: the Marketplace takes no SVG.
import { pathToFileURL } from "node:url";
import { launchChromium } from "./lib/chromium.mjs";
import { inRoot } from "./lib/paths.mjs";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
await page.goto(pathToFileURL(inRoot("media/icon.svg")).href);
await page.screenshot({ path: inRoot("media/icon.png"), omitBackground: true });
await browser.close();
