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

func (s *session) channelsOf(v *job.Variable) (channels []channel) {
	location, _ := s.Index.Value(v.ID, grammar.DecorationLocation)
	component, _ := s.Index.Value(v.ID, grammar.DecorationComponent)
	element := v.Type
	for element.Kind == analysis.Array {
		element = element.Elem
	}
	if index, _ := s.Index.Value(v.ID, grammar.DecorationIndex); index != 0 || element.Kind > analysis.Vector || element.Component().Bits() > 32 {
		s.refuse("a shader with an output like " + v.Name)
	}
	for offset, scalar := range v.Type.Leaves() {
		i := len(channels)
		channels = append(channels, channel{int(location) + i/element.Slots, int(component) + i%element.Slots, offset, scalar})
	}
	return channels
}

// planTargets gives each location an image with four channels of 32 bits.
func (s *session) planTargets() (targets []*job.Image) {
	for i, v := range s.Variables {
		if v.Class != grammar.StorageClassOutput || s.Data[i] == nil || v.IsBuiltIn() {
			continue
		}
		for _, c := range s.channelsOf(v) {
			s.limit("maxFragmentOutputAttachments", s.owner.limits.MaxFragmentOutputAttachments, c.location+1)
			targets = append(targets, make([]*job.Image, max(c.location+1-len(targets), 0))...)
			if targets[c.location] == nil {
				m := &job.Image{Name: v.Name, Format: job.WidestFormat(c.scalar), Size: [3]int{s.Width, s.Height, 1}, Layers: 1, Levels: 1, Samples: 1}
				m.Data, targets[c.location] = make([]byte, m.Texels(1)*m.Format.Bytes()), m
			}
		}
	}
	return targets
}

func (s *session) collectOutputs(targets []*job.Image) {
	for i, v := range s.Variables {
		if v.Class != grammar.StorageClassOutput || s.Data[i] == nil {
			continue
		}
		if v.IsBuiltIn() { // there is no attachment to read it from
			s.Data[i] = nil
			continue
		}
		const channelBytes, texelBytes = 4, 16
		for _, c := range s.channelsOf(v) {
			from, to, stride, size := targets[c.location].Data[c.component*channelBytes:], s.Data[i][c.offset:], v.Type.Step(), analysis.Bytes(c.scalar)
			for pixel := range s.Width * s.Height {
				bits := job.Get(from[pixel*texelBytes:], channelBytes)
				if c.scalar == eval.Float16 {
					bits = c.scalar.FromFloat(eval.Float32.ToFloat(bits))
				}
				job.Put(to[pixel*stride:], size, bits)
			}
		}
	}
}
