package main

import (
	"testing"
	"testing/fstest"
	"time"
)

func TestAChangedIncludeIsReloaded(t *testing.T) {
	header := &fstest.MapFile{}
	files := fstest.MapFS{"a.vert": {Data: []byte("#version 450\n#include \"a.h\"\nvoid main() {}")}, "a.h": header}
	shader := &liveShader{files: files, name: "a.vert"}
	for i, step := range []struct {
		edit          string
		code, refused bool
	}{{code: true}, {}, {edit: "oops", refused: true}, {}, {edit: "int mended;", code: true}} {
		if step.edit != "" {
			header.Data, header.ModTime = []byte(step.edit), header.ModTime.Add(time.Second)
		}
		if code, err := shader.poll(t.Context()); (code != nil) != step.code || (err != nil) != step.refused {
			t.Errorf("step %d gave %d bytes and %v", i, len(code), err)
		}
	}
}
