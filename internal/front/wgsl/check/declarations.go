package check

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// initialized checks a declaration's type and initializer, and returns the type that it has.
// If the initializer is in error and the type is not, the name can still be used.
func (c *Checker) initialized(id syntax.ID, latest program.Phase, subject string) (typ types.Type, ok bool) {
	n := c.Node(id)
	if n.A != 0 {
		typ = c.typeOf(n.A)
	}
	switch {
	case n.B == 0 && n.A == 0:
		c.errorf(id, "'%s' needs a type or an initializer", id)
		return types.Invalid, false
	case n.B == 0:
		return typ, typ != types.Invalid
	}
	found := c.value(n.B)
	if found == types.Invalid || !c.checkPhase(n.B, latest, subject) {
		return typ, false
	}
	if n.A == 0 {
		if typ = found; n.Kind != syntax.Const {
			typ = c.Types.Concrete(found)
		}
	}
	return typ, typ != types.Invalid && c.assignable(n.B, typ, "'%[1]s' cannot initialize '%[3]s', whose type is '%[2]s'", id)
}

func (c *Checker) constDeclaration(id syntax.ID) {
	if typ, ok := c.initialized(id, program.Const, "the value of a 'const'"); ok {
		c.setValue(id, typ, program.Const).Value = c.Info(c.Node(id).B).Value
	}
}

func (c *Checker) let(id syntax.ID) {
	typ, ok := c.initialized(id, program.Runtime, "")
	if typ == types.Invalid || typ.Kind() == types.Pointer && !ok {
		return
	}
	info, source := c.setValue(id, typ, program.Runtime), c.Info(c.Node(id).B)
	if typ.Kind() == types.Pointer || typ.IsHandle() {
		info.Root, info.Flags = source.Root, source.Flags&program.Partial
	}
}

func (c *Checker) variable(id syntax.ID) {
	n := c.Node(id)
	global, latest := n.Flags&syntax.Global != 0, program.Runtime
	if global {
		latest = program.Override
	}
	typ, _ := c.initialized(id, latest, "the initializer of a module-scope variable")
	space, access, ok := c.placement(id, typ)
	if !ok || typ == types.Invalid || space != types.Handle && !c.checkStored(max(n.A, id), typ, space, access) {
		return
	}
	if n.B != 0 && space != types.Function && space != types.Private {
		c.errorf(id, "a %s variable cannot have an initializer", space)
	}
	*c.Info(id) = program.Info{Class: program.Reference, Type: typ, Phase: program.Runtime, Root: id, Space: space, Access: access}
	if space != types.Uniform && space != types.Storage && space != types.Handle {
		c.attributes(id, nowhere)
		return
	}
	c.Info(id).Index = c.attributes(id, onResource)
	if a := c.AttributesOf(id); !a.Broken && (!a.Has(program.Group) || !a.Has(program.Binding)) {
		c.errorf(id, "the resource '%s' needs both @group and @binding", id)
	}
}

// placement returns where a variable is.
func (c *Checker) placement(id syntax.ID, typ types.Type) (space types.Space, access types.Access, ok bool) {
	qualifiers, global := c.Node(id).C, c.Node(id).Flags&syntax.Global != 0
	switch {
	case qualifiers == 0 && !global:
		return types.Function, types.ReadWrite, true
	case qualifiers == 0 && (typ.IsHandle() || typ == types.Invalid):
		return types.Handle, types.Read, true
	case qualifiers == 0:
		c.errorf(id, "a module-scope variable needs an address space, as in var<private>")
		return 0, 0, false
	case c.Count(qualifiers) > 2:
		c.errorf(id, "'var' takes at most an address space and an access mode")
		return 0, 0, false
	}
	switch space, access, ok = c.memory(qualifiers, c.Node(qualifiers).Next); {
	case !ok:
	case global && typ.IsHandle():
		c.errorf(qualifiers, "a texture or a sampler is declared with plain 'var', and no address space")
	case global && space == types.Function:
		c.errorf(qualifiers, "the function address space is for local variables; use var<private>")
	case !global && space != types.Function:
		c.errorf(qualifiers, "a %s variable must be declared at module scope", space)
	default:
		return space, access, true
	}
	return 0, 0, false
}

// overrideIDs holds the overrides by their numbers.
type overrideIDs map[uint32]syntax.ID

func (c *Checker) override(id syntax.ID) {
	index := c.attributes(id, onOverride)
	typ, _ := c.initialized(id, program.Override, "the default of an override")
	if typ == types.Invalid {
		return
	}
	if !typ.IsScalar() {
		c.errorf(id, "an override must be a scalar, and '%s' is a '%s'", id, typ)
		return
	}
	if index == 0 { // it will be given a number
		index, c.Attributes = uint32(len(c.Attributes)), append(c.Attributes, program.Attributes{})
	}
	c.setValue(id, typ, program.Override).Index = index
	if a := &c.Attributes[index]; a.Has(program.ID) && !a.Broken {
		number := a.Numbers[program.ID]
		if other := c.overrides[number]; other != 0 {
			c.errorf(a.Nodes[program.ID], "two overrides have @id(%d)", number)
			c.notef(other, "'%s' is the other", other)
		}
		if c.overrides == nil {
			c.overrides = overrideIDs{}
		}
		c.overrides[number] = id
	}
}

// numberOverrides gives the lowest free numbers to the overrides with no @id, in the order of the source.
func (c *Checker) numberOverrides() {
	next := uint32(0)
	for _, id := range c.Decls {
		if c.Kind(id) != syntax.Override || c.Info(id).Class == program.Invalid || c.AttributesOf(id).Has(program.ID) {
			continue
		}
		for c.overrides[next] != 0 {
			next++
		}
		c.AttributesOf(id).Numbers[program.ID] = next
		next++
	}
}

func (c *Checker) assertion(id syntax.ID) {
	condition := c.Node(id).A
	if !c.condition(condition, "const_assert") || !c.checkPhase(condition, program.Const, "the condition of const_assert") {
		return
	}
	if c.intOf(condition) != 0 {
		return
	}
	c.messages.ErrorAt(c.Range(condition), "const_assert failed")
	if n := c.Node(c.Unparen(condition)); n.Kind == syntax.Binary && n.Op.Compares() {
		left, right := c.Constants.Format(c.Info(n.A).Operand()), c.Constants.Format(c.Info(n.B).Operand())
		c.notef(c.Unparen(condition), "it is not true that %s %s %s", left, n.Op, right)
	}
}
