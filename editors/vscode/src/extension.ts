import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("goshade.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("goshade.path")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

async function restart(): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("goshade");
  const command = settings.get("path", "goshade");
  client = new LanguageClient(
    "goshade",
    { command, args: ["lsp"] },
    {
      documentSelector: ["glsl", "wgsl"].flatMap((language) => [
        { language, scheme: "file" },
        { language, scheme: "untitled" },
      ]),
      initializationOptions: { flags: settings.get<string[]>("flags") },
      synchronize: { configurationSection: "goshade" },
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot start "${command} lsp". Set goshade.path, or run: go install github.com/goshade/goshade/cmd/...@latest`,
    );
  }
}
