// Package shadertoy gives a run the inputs that Shadertoy would. The GLSL front end declares them.
package shadertoy

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
)

const channelPrefix = "iChannel"

// IsFlatChannel reports whether a Shadertoy counts a texture's rows from the bottom. It does so for all but cubes.
func IsFlatChannel(t job.Target) bool {
	return t.Type.IsOpaque() && strings.HasPrefix(t.Variable.Name, channelPrefix) && t.Type.Image.Dim != grammar.DimCube
}

// AddInputs gives the inputs that a job does not bind the values of a first frame. Bound lists those that it does.
func AddInputs(j *run.Job, shader *job.Shader, bound []job.Target) {
	in := inputs{j, shader, bound}
	var sizes [4][3]int
	for i := range sizes {
		sizes[i] = in.offerChannel(channelPrefix + strconv.Itoa(i))
	}
	in.offer("iChannelResolution", sizes)
	in.offer("iResolution", []int{max(j.Width, 1), max(j.Height, 1), 1})
	in.offer("iTimeDelta", 1.0/60)
	in.offer("iFrameRate", 60)
	in.offer("iSampleRate", 44100)
}

type inputs struct {
	job    *run.Job
	shader *job.Shader
	bound  []job.Target
}

// offer binds a value unless the job has one, and returns the one that counts.
func (in inputs) offer(name string, value any) any {
	found := in.shader.Find(name)
	if len(found) != 1 {
		return value
	}
	for _, t := range in.bound {
		if t.Variable == found[0].Variable && (t.Member == found[0].Member || t.Member == ir.NoMember) {
			return in.job.Bind[t.Name]
		}
	}
	in.job.Bind[name] = value
	return value
}

// offerChannel offers a black texture, and returns the size of the one that counts.
func (in inputs) offerChannel(name string) [3]int {
	dim, faces := grammar.Dim2D, 1
	if found := in.shader.Find(name); len(found) == 1 {
		dim = found[0].Type.Image.Dim
	}
	if dim == grammar.DimCube {
		faces = 6
	}
	m, _ := in.offer(name, run.Image{Texels: slices.Repeat([]int{0, 0, 0, 1}, faces)}).(run.Image)
	if pictures, ok := m.Texels.([]image.Image); ok {
		m.Width, m.Height, m.Layers = pictures[0].Bounds().Dx(), pictures[0].Bounds().Dy(), len(pictures)
	}
	if dim != grammar.Dim3D {
		m.Layers = 1
	}
	return [3]int{max(m.Width, 1), max(m.Height, 1), max(m.Layers, 1)}
}
