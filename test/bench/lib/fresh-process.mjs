import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const SELF = fileURLToPath(import.meta.url);

/** Calls a module's export in a new process, whose compiler is cold and whose peak memory is its own. */
export async function inFreshProcess(url, name = "default", ...args) {
  const child = fork(SELF, [JSON.stringify({ url, name, args })], { execArgv: ["--expose-gc"] });
  let result;
  child.on("message", (message) => (result = message));
  await once(child, "close");
  if (result === undefined) throw new Error(`The benchmark in ${fileURLToPath(url)} failed.`);
  return result;
}

if (process.argv[1] === SELF) {
  const { url, name, args } = JSON.parse(process.argv[2]);
  // Not awaited: the module may import this one, which must have finished by then.
  void import(url)
    .then((module) => module[name](...args))
    .then((result) => process.send(result, () => process.exit()));
}
