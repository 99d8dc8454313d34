// Package reflection describes what a module asks of its host: entry points, inputs and
// outputs, descriptors, and push and specialization constants, with the layout of each.
//
// Sizes that depend on specialization constants are given for their default values.
package reflection

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/descriptor"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Module is the description of a module.
type Module struct {
	EntryPoints   []EntryPoint
	Descriptors   []Variable // by set and binding
	PushConstants []Variable
	ShaderRecords []Variable     // the shader record buffers of ray tracing
	Uniforms      []Variable     // OpenGL's, outside blocks; atomic counters too
	SpecConstants []SpecConstant // by SpecID
	// Pointees lists the types behind physical pointers. Only through them can a type hold itself.
	Pointees []*Type
}

// EntryPoint describes an entry point.
type EntryPoint struct {
	Function        ir.ID
	Name            string
	Model           grammar.ExecutionModel
	WorkgroupSize   []Extent // three, or none
	Inputs, Outputs []Variable
}

// Extent is a number that specialization may change.
type Extent struct {
	Value       uint64
	Specialized bool     // it depends on specialization constants
	SpecID      Optional // it is this one
}

// Optional is the parameter of a decoration that may be absent.
type Optional struct {
	Value uint32
	Set   bool
}

// Variable describes a variable outside functions.
type Variable struct {
	ID   ir.ID
	Name string // its own debug name, or else its block's
	// Type is that of one descriptor if the variable is an array of them.
	Type *Type
	Used bool // a function that an entry point can call names it
	Decorations

	Descriptor descriptor.Kind
	Count      Extent // of descriptors; zero for a runtime array
}

// Decorations holds those of a variable or a member that concern the host.
type Decorations struct {
	Set, Binding, InputAttachment Optional
	Location, Component, Index    Optional
	Offset                        Optional
	BuiltIn                       Optional
	ReadOnly, WriteOnly           bool // for a block, of all its members
}

// SpecConstant describes a constant that the host may set.
type SpecConstant struct {
	ID      ir.ID
	Name    string
	SpecID  uint32
	Type    *Type
	Default uint64 // its bits
}

type reflector struct {
	Module
	m            *ir.Module
	index        *ir.Index
	defaults     [][]uint64 // by ID: the components of a scalar or vector constant
	sizeConstant ir.ID      // the one that is the WorkgroupSize built-in
	types        map[typeKey]*Type
	pointers     []*Type   // whose pointees are still to describe
	uses         [][]ir.ID // by function: the functions and global variables that it names
	reached      []int     // by ID: the last entry point, from one, that uses it
	err          error
}

// Of describes a module. If entry is not empty, only entry points of that name count.
func Of(m *ir.Module, entry string) (*Module, error) {
	r := &reflector{m: m, index: ir.NewIndex(m), types: map[typeKey]*Type{}, reached: make([]int, m.Len())}
	r.evaluateDefaults()
	r.findUses()
	for _, id := range m.Sections[ir.EntryPoints] {
		if m.Op(id) == grammar.OpEntryPoint && (entry == "" || m.Text(id, 2) == entry) {
			r.entryPoint(id)
		}
	}
	if entry != "" && len(r.EntryPoints) == 0 {
		return nil, fmt.Errorf("the module has no entry point named %q", entry)
	}
	for _, id := range m.Sections[ir.Globals] {
		if specID, ok := r.index.Value(id, grammar.DecorationSpecId); ok && len(r.defaults[id]) == 1 {
			r.SpecConstants = append(r.SpecConstants, SpecConstant{id, r.index.Name(id), specID, r.typeOf(m.Type(id)), r.defaults[id][0]})
		} else if isVariable(m.Op(id)) {
			r.resource(id)
		}
	}
	slices.SortStableFunc(r.Descriptors, func(a, b Variable) int {
		return cmp.Or(cmp.Compare(a.Set.Value, b.Set.Value), cmp.Compare(a.Binding.Value, b.Binding.Value))
	})
	slices.SortStableFunc(r.SpecConstants, func(a, b SpecConstant) int { return cmp.Compare(a.SpecID, b.SpecID) })
	r.describePointees()
	if r.err != nil {
		return nil, r.err
	}
	return &r.Module, nil
}

func (r *reflector) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func isVariable(op grammar.Op) bool {
	return op == grammar.OpVariable || op == grammar.OpUntypedVariableKHR
}

func (r *reflector) variable(id ir.ID) Variable {
	m := r.m
	typ := m.Pointee(m.Type(id))
	if m.Op(id) == grammar.OpUntypedVariableKHR {
		typ = m.Arg(id, 1)
	}
	v := Variable{ID: id, Name: r.index.Name(id), Type: r.typeOf(typ), Used: r.reached[id] != 0}
	for d := range r.index.Decorations(id) {
		v.apply(d)
	}
	if block := v.Type.innermost(); block.Kind == Struct && len(block.Members) > 0 {
		v.Name = cmp.Or(v.Name, block.Name)
		v.ReadOnly = v.ReadOnly || !slices.ContainsFunc(block.Members, func(m Member) bool { return !m.ReadOnly })
		v.WriteOnly = v.WriteOnly || !slices.ContainsFunc(block.Members, func(m Member) bool { return !m.WriteOnly })
	}
	return v
}

func (to *Decorations) apply(d ir.Decoration) {
	value := Optional{Set: true}
	if len(d.Params) > 0 {
		value.Value = uint32(d.Params[0])
	}
	switch d.Kind {
	case grammar.DecorationDescriptorSet:
		to.Set = value
	case grammar.DecorationBinding:
		to.Binding = value
	case grammar.DecorationInputAttachmentIndex:
		to.InputAttachment = value
	case grammar.DecorationLocation:
		to.Location = value
	case grammar.DecorationComponent:
		to.Component = value
	case grammar.DecorationIndex:
		to.Index = value
	case grammar.DecorationOffset:
		to.Offset = value
	case grammar.DecorationBuiltIn:
		to.BuiltIn = value
	case grammar.DecorationNonWritable:
		to.ReadOnly = true
	case grammar.DecorationNonReadable:
		to.WriteOnly = true
	}
}
