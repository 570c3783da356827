import { expect, test } from "vitest";
import { fileKey, isHidden } from "../../../../src/editor/documents/file-key";

function uri(text: string) {
  const { protocol, host, pathname } = new URL(text);
  return { scheme: protocol.slice(0, -1), authority: host, path: pathname };
}

const WINDOWS = "/Users/Ann/AppData/Roaming/Code/User/globalStorage/tautline";
const MAC = "/Users/ann/Library/Application Support/Code/User/globalStorage/tautline";

test.each([
  [`vscode-userdata:/c:${WINDOWS}/door.scene.json`, `file:///C:${WINDOWS}/door.scene.json`, true],
  [`vscode-userdata:${MAC}/door.scene.json`, `file://${MAC}/Door.scene.json`, true],
  [`vscode-userdata:${MAC}/door.scene.json`, `file://${MAC}/door.html`, false],
  ["file://nas/share/door.scene.json", "file:///share/door.scene.json", false],
  ["untitled:/home/door.scene.json", "file:///home/door.scene.json", false],
])("%s and %s may be one file: %s", (a, b, same) => {
  expect(fileKey(uri(a)) === fileKey(uri(b))).toBe(same);
});

test.each([
  [`vscode-userdata:/c:${WINDOWS}/copies/1/door.scene.json`, true],
  [`file:///C:${WINDOWS}/copies/1/door.scene.json`, true],
  [`file:///C:${WINDOWS}-notes/door.scene.json`, false],
  ["file:///C:/scenes/door.scene.json", false],
])("%s is hidden: %s", (file, hidden) => {
  expect(isHidden(uri(file), uri(`vscode-userdata:/c:${WINDOWS}`))).toBe(hidden);
});
