package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Browser runs a script under Node, and returns its standard output. The script must succeed.
// It starts Chromium with launch, from browser.js in this folder.
func Browser(t testing.TB, script string, args ...string) []byte {
	t.Helper()
	if _, err := os.Stat(filepath.Join(Root(t), "node_modules", "playwright-core")); err != nil {
		Missing(t, `playwright-core, which "npm ci" installs`)
	}
	Contents(t, script) // so that the test cache knows of it
	command := exec.CommandContext(t.Context(), Tool(t, "node"), append([]string{script}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "CHROMIUM="+Tool(t, "chromium")), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}
