package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade"
)

const (
	batchSize    = 1000
	typicalLines = 170
)

// workload names the files that have been put in the race's folder.
type workload struct {
	texts   []shader // that every compiler takes
	typical string
	batch   []string
}

type shader struct {
	name string
	text []byte
}

func (s shader) lines() int { return bytes.Count(s.text, []byte("\n")) }

func (r *race) prepare(folder string) (*workload, error) {
	w := new(workload)
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		suffix := filepath.Ext(path)
		if err != nil || !slices.Contains([]string{".vert", ".frag", ".comp"}, suffix) {
			return err
		}
		if s, ok := r.standalone(path, fmt.Sprint("s", len(w.texts), suffix)); ok {
			w.texts = append(w.texts, s)
		}
		return nil
	})
	if w.texts = r.takenByPeers(w.texts); err != nil || len(w.texts) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s has no shader that compiles", folder))
	}
	distance := func(s shader) int { return max(s.lines()-typicalLines, typicalLines-s.lines()) }
	w.typical = slices.MinFunc(w.texts, func(a, b shader) int { return distance(a) - distance(b) }).name
	for i := range batchSize {
		s := w.texts[i%len(w.texts)]
		w.batch = append(w.batch, fmt.Sprint("b", i, filepath.Ext(s.name)))
		r.write(w.batch[i], fmt.Appendf(slices.Clip(s.text), "\nconst int unlikeTheOthers = %d;\n", i))
	}
	r.write("large.comp", generate(2000))
	r.write("medium.comp", generate(200))
	return w, r.err
}

// standalone returns a shader that goshade compiles, with its includes, if it has any, written into it.
func (r *race) standalone(path, name string) (shader, bool) {
	text, err := os.ReadFile(path)
	if bytes.Contains(text, []byte("#include")) {
		text, err = exec.Command(r.goshade, "compile", "-E", path).Output()
	}
	if err == nil {
		_, err = goshade.Compile(context.Background(), name, text, nil)
	}
	return shader{name, text}, err == nil
}

func (r *race) takenByPeers(shaders []shader) []shader {
	for _, s := range shaders {
		r.write(s.name, s.text)
	}
	for _, glslc := range copies("glslc") {
		command := exec.Command(glslc, "-c")
		for _, s := range shaders {
			command.Args = append(command.Args, s.name)
		}
		command.Dir = r.folder
		command.Run() //nolint:errcheck // the outputs tell which it took
		shaders = slices.DeleteFunc(shaders, func(s shader) bool { return os.Remove(filepath.Join(r.folder, s.name+".spv")) != nil })
	}
	return shaders
}

func (r *race) write(name string, text []byte) {
	r.err = cmp.Or(r.err, os.WriteFile(filepath.Join(r.folder, name), text, 0o666))
}

// generate returns a kernel with ten lines for each of its functions, all of which bear on its result.
func generate(functions int) []byte {
	var text, calls strings.Builder
	text.WriteString(`#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Bodies { vec4 bodies[]; };
layout(binding = 1) uniform Field { mat3 turn; vec4 wells[8]; int steps; } field;
`)
	for i := range functions {
		fmt.Fprintf(&text, `vec4 advance%d(vec4 body) {
    vec3 pull = field.wells[%d].xyz - field.turn * body.xyz;
    float strength = inversesqrt(dot(pull, pull) + %[1]d.5);
    for (int i = 0; i < field.steps; ++i) {
        if (strength < body.w) body.xyz += cross(pull, bodies[i].zxy) * strength;
        else strength = min(strength * 1.%[1]d, abs(pull.y));
    }
    return vec4(smoothstep(-pull, pull, body.xyz), fract(strength + body.w));
}
`, i, i%8)
		fmt.Fprintf(&calls, "    body = advance%d(body);\n", i)
	}
	fmt.Fprintf(&text, "void main() {\n    vec4 body = bodies[gl_GlobalInvocationID.x];\n%s    bodies[gl_GlobalInvocationID.x] = body;\n}\n", &calls)
	return []byte(text.String())
}
