package analysis

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Variable describes a variable at module scope.
type Variable struct {
	ID    ir.ID
	Class grammar.StorageClass
	Name  string // its own debug name, or else its block's
	Type  *Type  // what it holds; for an array of resources, what each of them holds
	Decorations

	// IsResource says that the host binds it, or pushes it. OpenGL's uniforms outside blocks are no resources.
	IsResource bool
	Descriptor Descriptor
	Arrayed    bool   // it is an array of resources
	Count      Extent // of resources, over all dimensions; zero for a runtime array
}

// Decorations holds those of a variable or a member that concern the host.
type Decorations struct {
	Set, Binding, InputAttachment Optional
	Location, Component, Index    Optional
	DeclaredOffset                Optional
	BuiltIn                       Optional
	ReadOnly, WriteOnly           bool // for a block, of all its members
}

// Optional is the parameter of a decoration that may be absent.
type Optional struct {
	Value uint32
	Set   bool
}

// IsGlobalVariable reports whether id is a variable, typed or not, at module scope.
func IsGlobalVariable(m *ir.Module, id ir.ID) bool {
	op := m.Op(id)
	return (op == grammar.OpVariable || op == grammar.OpUntypedVariableKHR) && grammar.StorageClass(m.Arg(id, 0)) != grammar.StorageClassFunction
}

// Variable describes a variable for which IsGlobalVariable holds.
func (a *Info) Variable(id ir.ID) Variable {
	m := a.Module
	typ := m.Pointee(m.Type(id))
	if m.Op(id) == grammar.OpUntypedVariableKHR {
		typ = m.Arg(id, 1)
	}
	v := Variable{ID: id, Class: grammar.StorageClass(m.Arg(id, 0)), Name: a.Index.Name(id), Type: a.Type(typ)}
	if v.Type == nil {
		v.Type = &Type{}
	}
	for d := range a.Index.Decorations(id) {
		v.apply(d)
	}
	inner := v.Type.Innermost()
	if len(inner.Members) > 0 {
		v.Name = cmp.Or(v.Name, inner.StructName)
		v.ReadOnly = v.ReadOnly || !slices.ContainsFunc(inner.Members, func(m Member) bool { return !m.ReadOnly })
		v.WriteOnly = v.WriteOnly || !slices.ContainsFunc(inner.Members, func(m Member) bool { return !m.WriteOnly })
	}
	if v.Descriptor, v.IsResource = a.descriptorOf(v.Class, inner); v.IsResource {
		v.Arrayed, v.Count, v.Type = v.Type.Kind == Array, count(v.Type), inner
	}
	return v
}

// IsBuiltIn reports whether the variable is a built-in, or a block of them.
func (v *Variable) IsBuiltIn() bool {
	members := v.Type.Innermost().Members
	return v.BuiltIn.Set || len(members) > 0 && members[0].BuiltIn.Set
}

// Writable reports whether the variable is a resource that a shader may write to.
func (v *Variable) Writable() bool { return v.IsResource && v.Descriptor.IsStorage() && !v.ReadOnly }

func count(t *Type) Extent {
	switch {
	case t.Kind != Array:
		return Extent{Value: 1}
	case t.Elem.Kind != Array:
		return t.Declared.Length
	}
	outer, inner := t.Declared.Length, count(t.Elem)
	return Extent{Value: uint64(t.Len) * min(inner.Value, MaxBytes), Specialized: outer.Specialized || inner.Specialized}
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
		to.DeclaredOffset = value
	case grammar.DecorationBuiltIn:
		to.BuiltIn = value
	case grammar.DecorationNonWritable:
		to.ReadOnly = true
	case grammar.DecorationNonReadable:
		to.WriteOnly = true
	}
}
