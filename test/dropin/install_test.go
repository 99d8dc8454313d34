package dropin

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// TestGoInstallFromGit installs the last commit, and so finds files that are ignored or not committed.
func TestGoInstallFromGit(t *testing.T) {
	if os.Getenv("CI") != "true" {
		t.Skip("it builds everything again, so it runs only when CI=true")
	}
	testenv.Lavapipe(t)
	const module = "github.com/goshade/goshade"
	root, scratch := testenv.Root(t), t.TempDir()
	cache := strings.TrimSpace(runTool(t, "go", "env", "GOMODCACHE"))
	commit := strings.TrimSpace(runTool(t, "git", "-C", root, "rev-parse", "HEAD"))
	install := exec.Command("go", "install", module+"/cmd/...@"+commit)
	install.Dir = scratch
	install.Env = append(os.Environ(),
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+root+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module, "GIT_ALLOW_PROTOCOL=file",
		// The dependencies come from the cache that building these tests filled.
		"GOPRIVATE="+module, "GONOPROXY="+module, "GOPROXY=file://"+filepath.Join(cache, "cache", "download"), "GOSUMDB=off",
		"GOMODCACHE="+filepath.Join(scratch, "modules"), "GOFLAGS=-modcacherw -trimpath", "GOBIN="+scratch, "CGO_ENABLED=0")
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	inProject(t)
	runTool(t, filepath.Join(scratch, "goshade"), "compile", "shaders/lit.frag")
	runTool(t, filepath.Join(scratch, "goshade"), "validate", "a.spv")

	// Each of these starts another of the programs.
	runTool(t, filepath.Join(scratch, "goshade"), "run", "shaders/spheres.frag", "--size", "2x2", "--device", "vulkan:llvmpipe")
	server := exec.Command(filepath.Join(scratch, "goshade"), "lsp")
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	server.Stdin = strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(request), request))
	if output, err := server.CombinedOutput(); !strings.Contains(string(output), "hoverProvider") {
		t.Errorf("goshade lsp: %v\n%s", err, output)
	}
	studio := exec.CommandContext(t.Context(), filepath.Join(scratch, "goshade"), "studio", "--no-open")
	output, err := studio.StdoutPipe()
	if err = cmp.Or(err, studio.Start()); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(output).ReadString('\n'); !strings.HasPrefix(line, "http://") {
		t.Errorf("goshade studio: %q, %v", line, err)
	}
}
