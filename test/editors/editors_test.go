// Package editors drives real editors, set up with the lines in the manual, against the installed command.
package editors

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// install puts the command on PATH, and returns a copy of the shaders, with an empty home.
func install(t *testing.T) (folder string) {
	tools, home := t.TempDir(), t.TempDir()
	build := exec.Command("go", "build", "-o", tools, "github.com/goshade/goshade/cmd/goshade", "github.com/goshade/goshade/cmd/goshade-lsp")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		t.Setenv("XDG_"+name+"_HOME", home)
	}
	folder = filepath.Join(home, "my шейдеры")
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "shaders"))); err != nil {
		t.Fatal(err)
	}
	return folder
}

// setUp saves the manual's block in a language as one of an editor's files.
func setUp(t *testing.T, language, name string) {
	page := testenv.Contents(t, filepath.Join(testenv.Root(t), "docs", "editors.md"))
	block := regexp.MustCompile("(?s)```" + language + "\r?\n(.*?)```").FindStringSubmatch(page)[1]
	path := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(block), 0o666); err != nil {
		t.Fatal(err)
	}
}

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func TestNeovim(t *testing.T) {
	nvim, folder := testenv.Tool(t, "nvim"), install(t)
	setUp(t, "lua", filepath.Join("nvim", "init.lua"))
	script, _ := filepath.Abs(filepath.Join("testdata", "session.lua"))
	editor := exec.CommandContext(patient(t), nvim, "--headless", "-n", "-u", filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "nvim", "init.lua"), "-l", script)
	editor.Dir = folder
	if output, err := editor.CombinedOutput(); err != nil || !strings.Contains(string(output), "all passed") {
		t.Fatalf("%v\n%s", err, output)
	}
}

// Helix has no headless mode, so it runs in a terminal that script makes, and its log is read.
func TestHelix(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("script takes other flags here")
	}
	testenv.Tool(t, "hx")
	script, folder := testenv.Tool(t, "script"), install(t)
	setUp(t, "toml", filepath.Join("helix", "languages.toml"))
	ctx := patient(t)
	editor := exec.CommandContext(ctx, script, "-qec", "stty rows 40 cols 120; hx -v --log helix.log lit.frag blur.wgsl", os.DevNull)
	editor.Dir = folder
	keys, err := editor.StdinPipe()
	if err != nil || editor.Start() != nil {
		t.Fatal("cannot start Helix")
	}
	for _, wanted := range []string{"did you mean 'shade'", "'unused' is never used", "did you mean 'radius'"} {
		for text := []byte(nil); !strings.Contains(string(text), wanted); time.Sleep(20 * time.Millisecond) {
			if text, _ = os.ReadFile(filepath.Join(folder, "helix.log")); ctx.Err() != nil {
				t.Fatalf("Helix was not told %q:\n%s", wanted, text)
			}
		}
	}
	if _, err := keys.Write([]byte(":quit-all!\r")); err != nil || editor.Wait() != nil {
		t.Error("Helix did not quit")
	}
}
