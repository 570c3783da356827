import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { findCompiler, findPython } from "../../../scripts/lib/system-packages.mjs";
import { leaveOut } from "../../support/leave-out.mjs";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { checkTrace } from "./support";

const read = (...path: string[]) => readFileSync(inRoot(...path), "utf8");
const output = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: "utf8" });
const checkChain = (trace: string) => checkTrace(read("examples/traces/chain.scene.json"), trace).summary;

test("the Python writer's trace passes", (context) => {
  const python = findPython() ?? leaveOut(context, "Python is not installed");
  const trace = output(python, inRoot("examples/traces/write_trace.py"));
  expect(checkChain(trace)).toBe("Your solver agrees with ours on 240 passes.");
});

test("the C++ writer's trace passes, in 32-bit floats", (context) => {
  const compiler = findCompiler() ?? leaveOut(context, "none of c++, g++ and clang++ is installed");
  const program = join(temporaryFolder(), "write_trace.exe");
  output(compiler, "-std=c++11", inRoot("examples/traces/write_trace.cpp"), "-o", program);
  expect(checkChain(output(program))).toBe("Your solver agrees with ours on 240 passes.");
});

test.each(Object.entries<any>(JSON.parse(read("test/frozen/traces/expected.json"))))(
  "the frozen trace %s keeps its verdict",
  (name, { scene, verdict }) => {
    expect(checkTrace(read("test/frozen/traces", scene), read("test/frozen/traces", name))).toMatchObject(
      verdict,
    );
  },
);
