package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs goshade in this process.
func invoke(stdin string, args ...string) outcome { return invokeAs("goshade", stdin, args...) }

func invokeAs(program, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := execute(&console{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr}, append([]string{program}, args...))
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs goshade, which must succeed with nothing on standard error, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := invoke("", args...)
	if got.status != statusOK || got.stderr != "" {
		t.Fatalf("goshade %v: status %d\n%s", args, got.status, got.stderr)
	}
	return got.stdout
}

// refuse runs goshade, which must exit with status 1 and a message that contains want.
func refuse(t *testing.T, want string, args ...string) {
	t.Helper()
	if got := invoke("", args...); got.status != statusRefused || !strings.Contains(got.stderr, want) {
		t.Errorf("goshade %v: status %d, want %d and %q in:\n%s", args, got.status, statusRefused, want, got.stderr)
	}
}

// inFolder moves the test to a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		putFile(t, name, text)
	}
}

func putFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCommandHasHelp(t *testing.T) {
	overview := succeed(t, "--help")
	for _, cmd := range commands {
		if !strings.Contains(overview, cmd.summary) {
			t.Errorf("the overview lacks %s", cmd.name)
		}
		if help := succeed(t, cmd.name, "--help"); !strings.Contains(help, "goshade "+cmd.name) || help != succeed(t, "help", cmd.name) {
			t.Errorf("help for %s:\n%s", cmd.name, help)
		}
	}
}

func TestBadCommandLinesAreExplained(t *testing.T) {
	inFolder(t, nil)
	refuse(t, "compile", "compil")
	refuse(t, "did you mean validate?", "val")
	refuse(t, "a command must come before the flag -c", "-c", "a.frag")
	refuse(t, "no input files", "compile")
	refuse(t, "did you mean --target-env?", "compile", "--target-evn=vulkan1.1")
	refuse(t, "-o needs a value", "compile", "-o")
	refuse(t, "absent.vert: error: cannot read the file", "compile", "absent.vert")
}
