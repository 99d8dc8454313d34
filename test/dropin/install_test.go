package dropin

import (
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
	const module = "github.com/goshade/goshade"
	root, scratch := testenv.Root(t), t.TempDir()
	cache := strings.TrimSpace(runTool(t, "go", "env", "GOMODCACHE"))
	commit := strings.TrimSpace(runTool(t, "git", "-C", root, "rev-parse", "HEAD"))
	install := exec.Command("go", "install", module+"/cmd/goshade@"+commit)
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
}
