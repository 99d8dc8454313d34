// Package dropin tests the installed command as builds use it: under its peers' names, beside
// those peers, and in the recipes of the manual.
package dropin

import (
	"debug/elf"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// tools is the folder that holds goshade and its links.
var tools string

func TestMain(m *testing.M) {
	var err error
	if tools, err = os.MkdirTemp("", "my tools"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(tools)
	build := exec.Command("go", "build", "-o", tools, "github.com/goshade/goshade/cmd/goshade")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	for _, command := range []*exec.Cmd{build, exec.Command(filepath.Join(tools, "goshade"), "install-links", tools)} {
		if output, err := command.CombinedOutput(); err != nil {
			log.Panicf("%v: %v\n%s", command, err, output)
		}
	}
	m.Run()
}

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTheCommandIsStatic(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has static programs")
	}
	program, err := elf.Open(filepath.Join(tools, "goshade"))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if program.Section(".interp") != nil {
		t.Error("goshade needs a dynamic loader")
	}
}
