package job

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Variable is a variable at module scope.
type Variable struct {
	analysis.Variable // its Name is Number if it has no other

	Index    int      // in Shader.Variables
	Number   string   // "SET.BINDING", "push", "in.LOCATION" or "out.LOCATION"; empty if it has none
	Used     bool     // by the entry point
	Compared bool     // an image or sampler that takes part in a depth comparison
	Binding  *Binding // nil unless it is a resource
}

// Len returns the number of resources in the variable, which is zero for a runtime array.
func (v *Variable) Len() int { return int(min(v.Count.Value, MaxBytes)) }

// Binding is a place for resources, and the variables that view them.
type Binding struct {
	Index       int // in Shader.Bindings
	Set, Number uint32
	Kind        analysis.Descriptor
	Used        bool
	Views       []*Variable // the used ones first
}

func (s *Shader) findVariables() error {
	m := s.Module
	s.Calls.Build(m)
	s.Reached = s.Calls.CalleesFirst(s.Entry.Function)
	compared := analysis.DepthCompared(m, s.Reached)
	var resources []*Variable
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpVariable {
			continue
		}
		v := &Variable{Variable: s.Variable(id), Index: len(s.Variables), Used: s.Calls.Reached(id), Compared: compared[id]}
		v.number()
		v.Name = cmp.Or(v.Name, s.Source.Name(id), v.Number, "%"+strconv.Itoa(int(cmp.Or(m.Decoded(id), uint32(id)))))
		if v.Binding != nil {
			resources = append(resources, v)
		} else if v.Used && v.Class == grammar.StorageClassUniformConstant {
			return Unsupportedf("the uniform %s cannot be bound: it is not a block, an image or a sampler", v.Name)
		}
		s.Variables = append(s.Variables, v)
	}
	return s.shareBindings(resources)
}

// number sets Number, and gives a resource a Binding of its own.
func (v *Variable) number() {
	switch set, binding := v.Set.Value, v.Decorations.Binding.Value; {
	case v.Class == grammar.StorageClassInput && v.Location.Set:
		v.Number = "in." + strconv.Itoa(int(v.Location.Value))
	case v.Class == grammar.StorageClassOutput && v.Location.Set:
		v.Number = "out." + strconv.Itoa(int(v.Location.Value))
	case !v.IsResource || !v.Descriptor.IsBuffer() && !v.Type.IsOpaque(): // a run has no acceleration structures or tensors
	case v.Descriptor == analysis.DescriptorPushConstants:
		v.Binding, v.Number = &Binding{Set: math.MaxUint32, Kind: v.Descriptor, Used: v.Used}, "push"
	default:
		v.Binding, v.Number = &Binding{Set: set, Number: binding, Kind: v.Descriptor, Used: v.Used}, fmt.Sprintf("%d.%d", set, binding)
	}
}

// shareBindings gives variables of the same set, number and kind one Binding.
func (s *Shader) shareBindings(resources []*Variable) error {
	slices.SortStableFunc(resources, func(a, b *Variable) int {
		order := cmp.Or(cmp.Compare(a.Binding.Set, b.Binding.Set), cmp.Compare(a.Binding.Number, b.Binding.Number))
		switch {
		case order != 0 || a.Used == b.Used:
			return order
		case a.Used:
			return -1
		}
		return 1
	})
	var first *Variable // of those with the current number
	for _, v := range resources {
		if first == nil || first.Number != v.Number {
			first = v
		}
		switch shared := first.Binding; {
		case v == first:
		case shared.Kind == v.Binding.Kind && (v.Used || shared.Kind.IsBuffer() && shared.Kind != analysis.DescriptorPushConstants),
			v.Used && shared.Kind <= analysis.DescriptorSampledImage && v.Binding.Kind <= analysis.DescriptorSampledImage:
			if shared.Kind != v.Binding.Kind { // one descriptor serves as an image and as its sampler
				shared.Kind = analysis.DescriptorCombinedImage
			}
			v.Binding, shared.Views = shared, append(shared.Views, v)
			continue
		case v.Used:
			return fmt.Errorf("%s and %s are different kinds of resource, but both have binding %s", first.Name, v.Name, v.Number)
		}
		v.Binding.Index, v.Binding.Views = len(s.Bindings), []*Variable{v}
		s.Bindings = append(s.Bindings, v.Binding)
	}
	return nil
}

// Interpolated reports whether a fragment shader's input can take the default of the pixel's place.
func (s *Shader) Interpolated(v *Variable) bool {
	return v.Type.Kind != analysis.Matrix && v.Type.Component().IsFloat() && v.Type.Component().Bits() <= 32 && !s.Index.Has(v.ID, grammar.DecorationFlat)
}

// Written reports whether the entry point may write to the binding, through any view.
func (b *Binding) Written() bool {
	return slices.ContainsFunc(b.Views, func(v *Variable) bool { return v.Used && v.Writable() })
}
