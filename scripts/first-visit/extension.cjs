// A file that the address names would be opened at every reload, in place of the tabs that were there.
const { Uri, window, workspace } = require("vscode");

exports.activate = async ({ workspaceState }) => {
  if (workspaceState.get("visited")) return;
  await workspaceState.update("visited", true);
  const example = Uri.joinPath(workspace.workspaceFolders[0].uri, "two-rods.scene.json");
  await window.showTextDocument(example, { preview: false });
};
