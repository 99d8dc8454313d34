package job

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/descriptor"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Variable is a variable at module scope.
type Variable struct {
	ID       ir.ID
	Class    grammar.StorageClass
	Type     *Type  // what it holds; for an array of resources, what each of them holds
	Name     string // its own, else its block's, else Number
	Number   string // "SET.BINDING", "push", "in.LOCATION" or "out.LOCATION"; empty if it has none
	Used     bool   // by the entry point
	BuiltIn  bool   // it is, or its members are
	Compared bool   // an image or sampler that takes part in a depth comparison

	Binding *Binding // nil unless it is a resource
	Arrayed bool     // it is an array of resources
	Count   int      // of resources; zero for a runtime array
}

// Binding is a place for resources, and the variables that view them.
type Binding struct {
	Index       int // in Shader.Bindings
	Set, Number uint32
	Kind        descriptor.Kind
	Used        bool
	Views       []*Variable // the used ones first
}

func (s *Shader) findVariables() error {
	m, used, compared := s.Module, make([]bool, s.Module.Len()), make([]bool, s.Module.Len())
	s.findComparisons(s.reach(used), compared)
	var resources []*Variable
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpVariable {
			continue
		}
		v := &Variable{ID: id, Class: m.StorageClass(m.Type(id)), Type: s.TypeOf(id).Elem, Used: used[id], Compared: compared[id]}
		s.describe(v)
		if v.Binding != nil {
			resources = append(resources, v)
		} else if v.Used && v.Class == grammar.StorageClassUniformConstant {
			return Unsupportedf("the uniform %s cannot be bound: it is not a block, an image or a sampler", v.Name)
		}
		s.Variables = append(s.Variables, v)
	}
	return s.shareBindings(resources)
}

// reach marks what the entry point's functions refer to, and returns their instructions.
func (s *Shader) reach(used []bool) (insts []ir.ID) {
	m, all := s.Module, make([]*ir.Function, s.Module.Len())
	for _, f := range m.Functions {
		all[f.ID] = f
	}
	s.Functions = make([]*ir.Function, m.Len())
	var visit func(id ir.ID)
	visit = func(id ir.ID) {
		if used[id] {
			return
		}
		if used[id] = true; all[id] == nil {
			return
		}
		s.Functions[id] = all[id]
		for _, block := range all[id].Blocks {
			for _, inst := range block.Insts {
				insts = append(insts, inst)
				for _, operand := range m.Refs(inst) {
					visit(operand)
				}
			}
		}
	}
	visit(s.Main)
	return insts
}

// findComparisons follows the sampled image of each depth comparison back to its variables.
func (s *Shader) findComparisons(insts []ir.ID, compared []bool) {
	m := s.Module
	var pending []ir.ID
	arguments := map[ir.ID][]ir.ID{} // by parameter
	for _, id := range insts {
		if op := m.Op(id); Compares(op) {
			pending = append(pending, m.Arg(id, 0))
		} else if op == grammar.OpFunctionCall {
			for i, param := range s.Functions[m.Arg(id, 0)].Params {
				arguments[param] = append(arguments[param], m.Arg(id, i+1))
			}
		}
	}
	for i := 0; i < len(pending); i++ {
		id := pending[i]
		if compared[id] {
			continue
		}
		compared[id] = true
		switch m.Op(id) {
		case grammar.OpSampledImage:
			pending = append(pending, m.Args(id)...)
		case grammar.OpLoad, grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpCopyObject, grammar.OpImage:
			pending = append(pending, m.Arg(id, 0))
		case grammar.OpFunctionParameter:
			pending = append(pending, arguments[id]...)
		}
	}
}

// Compares reports whether an image instruction takes a depth to compare with.
func Compares(op grammar.Op) bool {
	operands := op.Info().Operands
	return op.Info().Class == grammar.ClassImage && len(operands) > 2 && operands[2].Name == "D~ref~"
}

func (s *Shader) describe(v *Variable) {
	switch v.Class {
	case grammar.StorageClassInput, grammar.StorageClassOutput:
		_, inBlock := s.Index.MemberValue(v.Type.ID, 0, grammar.DecorationBuiltIn)
		v.BuiltIn = inBlock || s.Index.Has(v.ID, grammar.DecorationBuiltIn)
		if location, ok := s.Index.Value(v.ID, grammar.DecorationLocation); ok {
			v.Number = "out." + strconv.Itoa(int(location))
			if v.Class == grammar.StorageClassInput {
				v.Number = "in." + strconv.Itoa(int(location))
			}
		}
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassUniformConstant, grammar.StorageClassPushConstant:
		s.describeResource(v)
	}
	v.Name = cmp.Or(s.Index.Name(v.ID), s.Index.Name(v.Type.ID), v.Number, "%"+strconv.Itoa(int(cmp.Or(s.Module.Decoded(v.ID), uint32(v.ID)))))
}

func (s *Shader) describeResource(v *Variable) {
	for v.Count = 1; v.Type.Kind == Array; v.Type = v.Type.Elem {
		v.Count, v.Arrayed = capped(int64(v.Count)*int64(v.Type.Len)), true
	}
	kind, ok := descriptor.Of(s.Module, s.Index, v.Class, v.Type.ID)
	if !ok || !kind.IsBuffer() && v.Type.Kind != Opaque { // a run has no acceleration structures or tensors
		return
	}
	set, _ := s.Index.Value(v.ID, grammar.DecorationDescriptorSet)
	number, _ := s.Index.Value(v.ID, grammar.DecorationBinding)
	v.Binding, v.Number = &Binding{Set: set, Number: number, Kind: kind, Used: v.Used}, fmt.Sprintf("%d.%d", set, number)
	if kind == descriptor.PushConstants {
		v.Binding.Set, v.Number = ^uint32(0), "push"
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
		case shared.Kind == v.Binding.Kind && (v.Used || shared.Kind.IsBuffer() && shared.Kind != descriptor.PushConstants),
			v.Used && shared.Kind <= descriptor.SampledImage && v.Binding.Kind <= descriptor.SampledImage:
			if shared.Kind != v.Binding.Kind { // one descriptor serves as an image and as its sampler
				shared.Kind = descriptor.CombinedImage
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
	return v.Type.Kind != Matrix && v.Type.Component().IsFloat() && v.Type.Component().Bits() <= 32 && !s.Index.Has(v.ID, grammar.DecorationFlat)
}

// Writes reports whether a resource is one that the shader may write to.
func (s *Shader) Writes(v *Variable) bool {
	if kind := v.Binding.Kind; kind != descriptor.StorageBuffer && kind != descriptor.StorageImage && kind != descriptor.StorageTexels || s.Index.Has(v.ID, grammar.DecorationNonWritable) {
		return false
	}
	for i := range v.Type.Members {
		if _, readOnly := s.Index.MemberValue(v.Type.ID, i, grammar.DecorationNonWritable); !readOnly {
			return true
		}
	}
	return len(v.Type.Members) == 0
}
