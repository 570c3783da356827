import { applySplices } from "../../../src/base/splices";
import { readScene } from "../../../src/compile/read-scene";
import { Session } from "../../../src/session/session";

/** A session whose text lives in memory. `type` stands for the user's editing. */
export async function openSession(text, host = {}) {
  const failures = [];
  const type = (newText) => {
    session.loader.textChanged(newText);
    session.loader.textCompiled(newText, readScene(newText));
    return session.settled();
  };
  const session = new Session("test.scene.json", {
    yieldToHost: () => new Promise(setImmediate),
    logError: (error) => failures.push(error),
    async applyEdit(base, splices) {
      if (base !== session.document.text) return false;
      void type(applySplices(base, splices));
      return true;
    },
    ...host,
  });
  await type(typeof text === "string" ? text : JSON.stringify(text, null, 1));
  const replace = (part, by) => {
    if (!session.document.text.includes(part)) throw new Error(`The text has no ${part}`);
    return type(session.document.text.replace(part, by));
  };
  return { session, type, replace, failures };
}

/** One constraint or particle to a line. Lines count from 1: P0 is on 4, c0 on 9. */
export const TWO_RODS_TEXT = `{
  "solver": { "passes": 2 },
  "particles": [
    { "position": [0, 0], "pinned": true },
    { "position": [2, 0] },
    { "position": [4, 0] }
  ],
  "constraints": [
    { "a": "P0", "b": "P1", "length": 1 },
    { "a": "P1", "b": "P2", "length": 1 }
  ]
}`;
