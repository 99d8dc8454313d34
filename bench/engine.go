package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
)

// reportEngine times the shaders in a folder, which share their headers: all in one process, and each in its own.
func (r *race) reportEngine(out io.Writer, folder string, flags []string) {
	folder, r.err = filepath.Abs(folder)
	r.write("empty.comp", []byte("#version 450\nvoid main() {}\n"))
	var shaders []string
	for _, suffix := range [...]string{"vert", "frag", "comp", "rgen"} {
		found, err := filepath.Glob(filepath.Join(folder, "*."+suffix))
		shaders, r.err = append(shaders, found...), cmp.Or(r.err, err)
	}
	slices.Sort(shaders)
	if len(shaders) == 0 {
		r.err = cmp.Or(r.err, fmt.Errorf("%s has no shaders", folder))
		return
	}
	compile := func(inputs []string) []cost {
		return r.against("compile", "glslc", slices.Concat(flags, []string{"-c"}, inputs)...)
	}
	fmt.Fprintf(out, "%d shaders\tgoshade\tglslc\tratio\tfloor\n", len(shaders))
	raceRow(out, "the middle one, whole process", compile(shaders[len(shaders)/2:][:1]), 0)
	r.cores = 1
	raceRow(out, "each further one, one core", further(compile, append([]string{"empty.comp"}, shaders...)), 0)
}
