package main

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"runtime/pprof"
	"time"

	"github.com/goshade/goshade"
)

const profileTime = 20 * time.Second

// writeProfile compiles the shaders over and over, one time in three with optimization.
func (r *race) writeProfile(path string, w *workload) error {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	for start := time.Now(); time.Since(start) < profileTime && r.err == nil; {
		for _, options := range []*goshade.Options{nil, nil, {Optimize: goshade.ForSpeed}} {
			for _, s := range w.texts {
				r.compile(s, options)
			}
		}
	}
	pprof.StopCPUProfile()
	if r.err != nil {
		return r.err
	}
	return os.WriteFile(path, profile.Bytes(), 0o666)
}

// compile goes from source to binary through the Go API.
func (r *race) compile(s shader, options *goshade.Options) {
	result, err := goshade.Compile(context.Background(), s.name, s.text, options)
	if err == nil {
		_, err = result.Module.Encode()
	}
	r.err = cmp.Or(r.err, err)
}
