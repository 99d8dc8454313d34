package main

import (
	"bytes"
	"go/format"
	"os"
	"path/filepath"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	root := testenv.Root(t)
	for _, output := range outputs {
		want, err := output.source(root)
		if err == nil {
			want, err = format.Source(want)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(root, output.path)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./internal/front/golang", output.path)
		}
	}
}
