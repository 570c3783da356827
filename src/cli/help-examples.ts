/** What each command's help ends with. They use the scene that `tautline new` writes, and a test runs them in this order. */
export const HELP_EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  new: ["tautline new", "tautline new four-bar", "tautline new own -o game.mjs"],
  run: ["tautline run first.scene.json --frames 120 --passes 20", "tautline run game.mjs --json"],
  check: ['tautline check "*.scene.json"'],
  test: [
    "tautline test first.scene.json",
    'tautline test first.scene.json --substeps 8 --expect "strain < 0.01"',
  ],
  dap: ["tautline dap"],
  explain: ["tautline explain first.scene.json --max-strain 1%"],
  verify: ["tautline verify --module my-solver.js"],
  export: [
    "tautline export first.scene.json -o chain.html",
    "tautline export first.scene.json -o strain.svg --plot strain",
  ],
  import: ["tautline import game.mjs -o game.scene.json"],
};
