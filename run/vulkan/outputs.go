package vulkan

import (
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// channel is where one number of a fragment shader's output goes.
type channel struct {
	location, component int
	offset              int // in the variable
	scalar              eval.Scalar
}

func channelsOf(v *job.Variable) (channels []channel) {
	location, component, element := v.Location.Value, v.Component.Value, v.Type.Innermost()
	if v.Decorations.Index.Value != 0 || element.Kind > analysis.Vector || element.Component().Bits() > 32 {
		refuse("a shader with an output like " + v.Name)
	}
	for offset, scalar := range v.Type.Leaves() {
		i := len(channels)
		channels = append(channels, channel{int(location) + i/element.Slots, int(component) + i%element.Slots, offset, scalar})
	}
	return channels
}

// planTargets gives each location an image with four channels of 32 bits.
func (s *sequence) planTargets(j *job.Job) (targets []*job.Image) {
	for i, v := range j.Variables {
		if v.Class != grammar.StorageClassOutput || j.Data[i] == nil || v.IsBuiltIn() {
			continue
		}
		for _, c := range channelsOf(v) {
			s.limit("maxFragmentOutputAttachments", s.limits.MaxFragmentOutputAttachments, c.location+1)
			targets = append(targets, make([]*job.Image, max(c.location+1-len(targets), 0))...)
			if targets[c.location] == nil {
				m := &job.Image{Name: v.Name, Dim: grammar.Dim2D, Format: job.WidestFormat(c.scalar), Size: [3]int{j.Width, j.Height, 1}, Layers: 1, Levels: 1, Samples: 1}
				m.Data, targets[c.location] = make([]byte, m.Texels(1)*m.Format.Bytes()), m
			}
		}
	}
	return targets
}

func collectOutputs(j *job.Job, targets []*job.Image) {
	for i, v := range j.Variables {
		if v.Class != grammar.StorageClassOutput || j.Data[i] == nil {
			continue
		}
		if v.IsBuiltIn() { // there is no attachment to read it from
			j.Data[i] = nil
			continue
		}
		const channelBytes, texelBytes = 4, 16
		for _, c := range channelsOf(v) {
			from, to, stride, size := targets[c.location].Data[c.component*channelBytes:], j.Data[i][c.offset:], v.Type.Step(), analysis.Bytes(c.scalar)
			for pixel := range j.Width * j.Height {
				bits := job.Get(from[pixel*texelBytes:], channelBytes)
				if c.scalar == eval.Float16 {
					bits = c.scalar.FromFloat(eval.Float32.ToFloat(bits))
				}
				job.Put(to[pixel*stride:], size, bits)
			}
		}
	}
}
