package main

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"testing"

	"github.com/goshade/goshade/examples/web/ripples"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
)

func TestBothAPIsDrawWhatTheInterpreterDoes(t *testing.T) {
	const seconds, size = 1.5, 64
	shaders, err := translateAll(t.Context(), "ripples")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler(shaders))
	defer server.Close()
	var pictures map[string][]int
	if err := json.Unmarshal(testenv.Browser(t, "testdata/draw.js", server.URL, fmt.Sprint(seconds), fmt.Sprint(size)), &pictures); err != nil {
		t.Fatal(err)
	}

	compiled, err := gosource.CompilePackage(t.Context(), "ripples", &gosource.Options{Entry: "Water"})
	if err != nil {
		t.Fatal(err)
	}
	result, err := run.CPU().Run(t.Context(), run.Job{
		Module: compiled.Module, Width: size, Height: size, Bind: map[string]any{"Frame": ripples.Frame{Seconds: seconds}},
	})
	if err != nil {
		t.Fatal(err)
	}
	want, err := result.Picture("")
	if err != nil {
		t.Fatal(err)
	}
	for _, api := range []string{"webgl", "webgpu"} {
		for i, channel := range want.Pix {
			if off := pictures[api][i] - int(channel); off < -2 || off > 2 {
				t.Errorf("%s: pixel (%d, %d) has %d in channel %d, want %d", api, i/4%size, i/4/size, pictures[api][i], i%4, channel)
				break
			}
		}
	}
}
