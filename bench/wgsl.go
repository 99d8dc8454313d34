package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/goshade/goshade"
)

// repeats is how many times a run compiles each WGSL shader, since one takes only microseconds.
// It is enough for Node to have compiled its own side of the call.
const repeats = 50

// reportWGSL times a whole compile to validated SPIR-V beside Tint's createShaderModule, which
// only parses and checks. Both go through the same shaders in the same order, again and again in a
// warm process, and each shader's best time counts. They take turns, so that a busy moment favours neither.
func (r *race) reportWGSL(out io.Writer, folder string) {
	options := &goshade.Options{TargetEnv: "vulkan1.3"}
	shaders := r.wgslShaders(folder, options)
	var best, theirs []time.Duration
	for range r.runs {
		theirs = least(theirs, r.tint(shaders))
		for range repeats {
			best = least(best, r.timeEach(shaders, options))
		}
	}
	var ours, peer, count time.Duration
	for i := range shaders {
		if theirs == nil {
			ours, count = ours+best[i], count+1
		} else if theirs[i] != 0 {
			ours, peer, count = ours+best[i], peer+theirs[i], count+1
		}
	}
	if count == 0 {
		r.err = cmp.Or(r.err, fmt.Errorf("%s has no WGSL shader that compiles", folder))
		return
	}
	fmt.Fprintln(out, "\n\tgoshade\tTint\tratio")
	fmt.Fprintf(out, "WGSL, each of %d shaders\t%s\t%s\t%s\n", count, milliseconds(ours/count), milliseconds(peer/count), ratio(float64(peer), float64(ours)))
}

func (r *race) timeEach(shaders []shader, options *goshade.Options) []time.Duration {
	times := make([]time.Duration, len(shaders))
	for i, s := range shaders {
		start := time.Now()
		r.compile(s, options)
		times[i] = time.Since(start)
	}
	return times
}

// least lowers each of the times to the best so far, if there is one.
func least(best, times []time.Duration) []time.Duration {
	for i := range min(len(best), len(times)) {
		times[i] = min(times[i], best[i])
	}
	return times
}

// wgslShaders returns those under a folder that compile. Some files are only parts of shaders.
func (r *race) wgslShaders(folder string, options *goshade.Options) (shaders []shader) {
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".wgsl" {
			return err
		}
		text, err := os.ReadFile(path)
		if _, refusal := goshade.Compile(context.Background(), path, text, options); refusal == nil {
			shaders = append(shaders, shader{filepath.Base(path), text})
		}
		return err
	})
	r.err = cmp.Or(r.err, err)
	return shaders
}

// tint returns Tint's time for each shader, or zero if it refuses that. It needs Node, and Dawn's
// package for it in $PEERS/oracles; without them it returns nil.
func (r *race) tint(shaders []shader) (times []time.Duration) {
	library := filepath.Join(os.Getenv("PEERS"), "oracles", "node_modules", "webgpu", "index.js")
	if _, err := os.Stat(library); err != nil || len(copies("node")) == 0 {
		return nil
	}
	sources := []string{}
	for _, s := range shaders {
		sources = append(sources, string(s.text))
	}
	input, _ := json.Marshal(sources)
	node := exec.Command(copies("node")[0], filepath.Join("bench", "tint.mjs"), library, strconv.Itoa(repeats))
	node.Stdin = bytes.NewReader(input)
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output[bytes.LastIndexByte(output, '\n')+1:], &times) // Dawn prints its warnings first
	}
	if err != nil {
		r.err = cmp.Or(r.err, fmt.Errorf("timing Tint: %w", err))
	}
	return times
}
