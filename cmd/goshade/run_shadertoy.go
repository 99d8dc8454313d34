package main

import (
	"image"
	"slices"
	"strconv"
	"strings"

	jobs "github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

const channelPrefix = "iChannel"

// isFlatChannel reports whether a Shadertoy counts a texture's rows from the bottom. It does so for all but cubes.
func isFlatChannel(t jobs.Target) bool {
	return t.Type.IsOpaque() && strings.HasPrefix(t.Variable.Name, channelPrefix) && t.Type.Image.Dim != grammar.DimCube
}

// addShadertoyInputs gives the inputs that are not bound the values of a first frame.
func addShadertoyInputs(j *run.Job, shader *jobs.Shader, bindings []*flagBinding) {
	bound := map[place]any{}
	for _, b := range bindings {
		bound[place{b.Variable, b.Member}] = j.Bind[b.Name]
	}
	// offer binds a value unless the flags have, and returns the one that counts.
	offer := func(name string, value any) any {
		found := shader.Find(name)
		if len(found) != 1 {
			return value
		}
		for _, member := range [...]int{found[0].Member, ir.NoMember} {
			if given, ok := bound[place{found[0].Variable, member}]; ok {
				return given
			}
		}
		j.Bind[name] = value
		return value
	}
	var sizes [4][3]int
	for i := range sizes {
		name, black := channelPrefix+strconv.Itoa(i), run.Image{Texels: []int{0, 0, 0, 1}}
		if found := shader.Find(name); len(found) == 1 && found[0].Type.Image.Dim == grammar.DimCube {
			black.Texels = slices.Repeat([]int{0, 0, 0, 1}, 6)
		}
		m, _ := offer(name, black).(run.Image)
		if pictures, ok := m.Texels.([]image.Image); ok {
			m.Width, m.Height, m.Layers = pictures[0].Bounds().Dx(), pictures[0].Bounds().Dy(), len(pictures)
		}
		sizes[i] = [3]int{max(m.Width, 1), max(m.Height, 1), 1}
		if found := shader.Find(name); len(found) == 1 && found[0].Type.Image.Dim == grammar.Dim3D {
			sizes[i][2] = max(m.Layers, 1)
		}
	}
	offer("iChannelResolution", sizes)
	offer("iResolution", []int{max(j.Width, 1), max(j.Height, 1), 1})
	offer("iTimeDelta", 1.0/60)
	offer("iFrameRate", 60)
	offer("iSampleRate", 44100)
}
