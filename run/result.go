package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Result holds a job's buffers, images and outputs after it has run.
//
// One of an array of resources has a name such as "buffers[2]". An image is a list of texels.
// An output is a list with a value for each vertex, instance by instance, or for each pixel,
// row by row from the top. Discarded pixels, and what the shader did not write, are zero.
type Result struct{ job *job.Job }

// Names lists what the shader can have written: its storage buffers and images, the blocks
// that hold buffer references, and its outputs.
func (r *Result) Names() (names []string) {
	if r.job == nil {
		return nil
	}
	for _, binding := range r.job.Bindings {
		bound := r.job.Bound[binding.Index]
		for i := range bound.Count {
			for _, v := range binding.Views {
				if v.Used && r.job.ResidentAt(binding, i) == nil && (v.Writable() || binding.Kind.IsBuffer() && r.job.Buffers[bound.First+i].Links != nil) {
					names = append(names, r.uniqueName(v)+strings.TrimPrefix(elementName(v, i), v.Name))
				}
			}
		}
	}
	for i, v := range r.job.Variables {
		if v.Class == grammar.StorageClassOutput && r.job.Data[i] != nil {
			names = append(names, r.uniqueName(v))
		}
	}
	return slices.Compact(names)
}

// uniqueName prefers a variable's name to its number.
func (r *Result) uniqueName(v *job.Variable) string {
	if len(r.job.Find(v.Name)) == 1 {
		return v.Name
	}
	return v.Number
}

// place is what a name stands for in a result.
type place struct {
	marshal.Value
	image *job.Image // if it is one, and then Value holds its channels
	pixel bool       // it is an output of a fragment shader
	// wrapped says that the variable, its block and the block's only member have one name.
	// The block is then only what SPIR-V needs around a Go shader's slice or pointer.
	wrapped bool
}

// forJSON returns the value without a block that the source does not have.
func (p place) forJSON() marshal.Value {
	if p.wrapped {
		return p.Part(0)
	}
	return p.Value
}

func (r *Result) find(name string) (p place, err error) {
	if r.job == nil {
		return p, errors.New("the result is empty")
	}
	base, subscript, indexed := strings.Cut(name, "[")
	t, err := marshal.Find(r.job.Shader, base)
	if err != nil {
		return p, err
	}
	if t.Binding == nil {
		return r.output(t, name, indexed)
	}
	bound := r.job.Bound[t.Binding.Index]
	element, err := strconv.Atoi(strings.TrimSuffix(subscript, "]"))
	switch {
	case bound.Count == 0 || t.Binding.Kind == analysis.DescriptorSampler:
		return p, fmt.Errorf("%s has no contents: it is a sampler, or was not bound", name)
	case indexed != t.Arrayed || indexed && (err != nil || element < 0 || element >= bound.Count):
		return p, fmt.Errorf("%s names no resource; the last of them is %s", name, elementName(t.Variable, bound.Count-1))
	case r.job.ResidentAt(t.Binding, element) != nil:
		return p, fmt.Errorf("%s stays on the device; read its Buffer or Texture", name)
	case !t.Binding.Kind.IsBuffer():
		return imagePlace(r.job.Images[bound.First+element]), nil
	}
	p.Value = marshal.Value{Type: t.Type, Data: r.job.Buffers[bound.First+element].Data, Buffers: r.job.Buffers}
	if t.Member != ir.NoMember {
		p.Value = p.Part(t.Member)
	} else if members := t.Type.Members; len(members) == 1 {
		p.wrapped = members[0].Name == t.Variable.Name && t.Type.StructName == t.Variable.Name && r.job.Index.Name(t.ID) != ""
	}
	return p, nil
}

func (r *Result) output(t job.Target, name string, indexed bool) (p place, err error) {
	data := r.job.Data[t.Index]
	if t.Class != grammar.StorageClassOutput || data == nil || indexed {
		return p, fmt.Errorf("%s is not an output that this run wrote", name)
	}
	part, count := t.Part(), int(outputCount(r.job))
	p.Type, p.pixel = part.ArrayOf(count), r.job.Stage == grammar.ExecutionModelFragment
	if p.Data = data; t.Member != ir.NoMember { // gather the member from each element
		p.Data = make([]byte, count*part.Step())
		for i := range count {
			copy(p.Data[i*part.Step():], data[i*t.Type.Step()+part.Offset:][:part.Size])
		}
	}
	return p, nil
}

func imagePlace(m *job.Image) place {
	count, channels, size := m.Texels(1), m.Format.Channels(), analysis.Bytes(m.Format.Component())
	p := place{Value: marshal.Value{Type: texelType(m.Format).ArrayOf(count), Data: make([]byte, count*channels*size)}, image: m}
	for i := range count {
		texel := m.Get(i)
		for c, bits := range texel[:channels] {
			job.Put(p.Data[(i*channels+c)*size:], size, bits)
		}
	}
	return p
}

// Read stores a buffer, a member of one, an image or an output in the variable that into
// points to. It takes the forms that [Job.Bind] does, and a slice is made as long as it must be.
// In an interface a number is a float64, unless it is an integer that only an int64 or a uint64 holds exactly.
func (r *Result) Read(name string, into any) error {
	p, err := r.find(name)
	if err != nil {
		return err
	}
	if raw, ok := into.(*[]byte); ok && raw != nil && p.image != nil {
		*raw = slices.Clone(p.image.Data)
		return nil
	}
	if _, ok := into.(*json.RawMessage); ok {
		p.Value = p.forJSON()
	}
	return marshal.Within(name, p.Decode(into))
}

// MarshalJSON returns an object that holds everything in Names, one to a line. Numbers that
// are not finite are the strings "NaN", "Infinity" and "-Infinity".
func (r *Result) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, name := range r.Names() {
		p, err := r.find(name)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = p.forJSON().AppendJSON(marshal.AppendKey(append(text, "\n  "...), name))
	}
	if len(text) > 1 {
		text = append(text, '\n')
	}
	return append(text, '}'), nil
}
