import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { frameMessage, messageReader } from "../../../src/cli/dap-stream";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { Client } from "../debug/client";
import { TWO_RODS_TEXT } from "../session/open-session";

test("a client that speaks in URIs is answered in URIs", async () => {
  const path = join(temporaryFolder(), "two rods.scene.json");
  writeFileSync(path, TWO_RODS_TEXT);
  const server = spawn(process.execPath, ["dist/cli.js", "dap"]);
  onTestFinished(() => void server.kill());
  const client = new Client((message) => server.stdin.write(frameMessage(message)), pathToFileURL(path).href);
  server.stdout.on(
    "data",
    messageReader((message) => client.receive(message), expect.unreachable),
  );
  client.capabilities = { pathFormat: "uri" };
  await client.launch();
  expect((await client.stack())[0].source.path).toBe(client.path);
  expect((await client.setBreakpoints({ line: 9 }))[0].source.path).toBe(client.path);
});
