import { expect, test } from "vitest";
import { findCreateWorld } from "../../../../src/editor/games/create-world";

const lineOf = (text) => {
  const offset = findCreateWorld(text);
  return offset < 0 ? null : text.slice(0, offset).split("\n").length;
};

test.each([
  ["// a game\nexport function createWorld() {}", 2],
  ["export async function createWorld(settings: Settings): Promise<World> {}", 1],
  ["const url = 'http://a';\r\nexport const createWorld: Make = () => 1;", 2],
  ["\nfunction createWorld() {}\nexport { settings, createWorld };", 2],
  ["function build() {}\nexport {\n  build as createWorld,\n};", 3],
  ['export { createWorld } from "./level";', 1],
  ["\nexports.createWorld = () => 1;", 2],
  ["\nmodule.exports.createWorld = function () {};", 2],
  ["function createWorld() {}\nmodule.exports = { settings: { dt: 1 }, createWorld };", 1],
  ["module.exports = {\n  // the world\n  async createWorld() {},\n};", 3],
  ["export default {\n  createWorld() {},\n};", 2],
])("%j is a game, at line %i", (text, line) => expect(lineOf(text)).toBe(line));

test.each([
  'import { createWorld } from "./game";\nexport const world = createWorld();',
  "function createWorld() {}\nexport { createWorld as build };",
  "// export function createWorld() {}\n/* exports.createWorld = 1 */",
  "const sample = `\nexport function createWorld() {}`;",
  "export function createWorldMap() {}",
  "export type { createWorld } from './game';",
  "const { createWorld } = require('./game');\nmodule.exports = { world: createWorld() };",
  "export default {\n  mounted() {\n    createWorld();\n  },\n};",
])("%j is no game", (text) => expect(lineOf(text)).toBeNull());
