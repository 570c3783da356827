// Builds, and writes tautline-<version>.vsix.
import { build, ensureDependencies } from "./lib/dependencies.mjs";
import { main } from "./lib/programs.mjs";
import { writeVsix } from "./lib/vsix.mjs";

await main(async () => {
  ensureDependencies();
  build();
  console.log(await writeVsix());
});
