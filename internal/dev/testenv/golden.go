package testenv

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Update is the one flag that makes tests rewrite the files that they compare with.
var Update = flag.Bool("update", false, "rewrite golden files and other records")

// Golden compares text with the file at path, or under -update writes it there.
func Golden(t testing.TB, path, text string) {
	t.Helper()
	if *Update {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	recorded := strings.ReplaceAll(Contents(t, path), "\r\n", "\n") // Git may have converted it
	if text == recorded {
		return
	}
	got, want := strings.SplitAfter(text, "\n"), strings.SplitAfter(recorded, "\n")
	line := 0
	for got[line] == want[line] { // only a last line has no newline, so they differ before either ends
		line++
	}
	t.Errorf("%s:%d differs; if the change is right, run the test with -update\n got: %q\nwant: %q", path, line+1, got[line], want[line])
}
