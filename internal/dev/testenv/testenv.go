// Package testenv finds what some tests need besides Go: the Khronos tools, a Vulkan
// driver and the shared corpus. Without it a test is skipped, or fails when CI=true.
package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test that cannot run here.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Peer returns the path of a Khronos tool in $PEERS/bin. PATH is not searched, because
// tests depend on the pinned versions.
func Peer(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(filepath.Join(os.Getenv("PEERS"), "bin", name))
	if os.Getenv("PEERS") == "" || err != nil {
		Missing(t, name+" in $PEERS/bin")
	}
	return path
}

// Tool returns the path of any other program, from PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// RunPeer runs a Khronos tool on input and returns its standard output. It must succeed.
func RunPeer(t testing.TB, input []byte, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(Peer(t, name), args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s%s", name, args, err, output, &stderr)
	}
	return output
}

// Root returns the folder that holds the project's go.mod.
func Root(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	for ; err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Shared returns the path of something in the folder "shared" beside the project.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name)
	}
	return path
}
