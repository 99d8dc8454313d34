package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	folder := t.TempDir()
	if err := generate(folder); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"enums_gen.go", "builder_gen.go"} {
		fresh, _ := os.ReadFile(filepath.Join(folder, name))
		committed, err := os.ReadFile(filepath.Join("..", "..", "..", "spirv", name))
		if err != nil || !bytes.Equal(fresh, bytes.ReplaceAll(committed, []byte("\r\n"), []byte("\n"))) {
			t.Errorf("spirv/%s is out of date; run go generate ./spirv (%v)", name, err)
		}
	}
}
