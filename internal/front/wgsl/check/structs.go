package check

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// memberKey names a member by its struct's declaration.
type memberKey struct {
	structure syntax.ID
	name      syntax.Name
}

func (c *Checker) structure(id syntax.ID) {
	c.attributes(id, nowhere)
	count := c.Count(c.Node(id).A)
	if count == 0 || count > maxMembers {
		c.errorf(id, "a struct must have from 1 to %d members", maxMembers)
		return
	}
	if count > mostSearched && c.members == nil {
		c.members = map[memberKey]uint32{}
	}
	fields, valid := c.fields[:0], true
	var locations slotIndex
	for member := range c.List(c.Node(id).A) {
		name := c.Node(member).Name
		if first := c.lastNamed(id, count, fields, name); first >= 0 {
			c.errorf(member, "'%s' already has a member '%s'", id, member)
			c.notef(syntax.ID(fields[first].Declaration), "the first one is here")
		}
		if count > mostSearched {
			c.members[memberKey{id, name}] = uint32(len(fields))
		}
		field := c.member(member)
		c.addLocation(&locations, member)
		fields, valid = append(fields, field), valid && field.Type != types.Invalid
	}
	if c.fields = fields; valid {
		c.checkBlendSources(id)
		c.setType(id, c.withinLimits(id, c.Types.Struct(c.NameOf(id), uint32(id), fields)))
	}
}

func (c *Checker) member(id syntax.ID) types.Member {
	n := c.Node(id)
	typ := c.typeOf(n.A)
	banned := unsized | types.NotPlain
	if n.Next == 0 && typ.Kind() == types.Array {
		banned &^= types.HasRuntimeArray
	}
	if typ != types.Invalid && !c.checkContents(n.A, typ, banned, "this member") {
		typ = types.Invalid
	}
	a := c.typed(id, typ, onMember)
	m := types.Member{Name: c.NameOf(id), Type: typ, Declaration: uint32(id)}
	if typ == types.Invalid || a.Broken {
		return m
	}
	natural, align, size := c.Types.Extent(typ), uint64(a.Numbers[program.Align]), uint64(a.Numbers[program.Size])
	switch at := a.Nodes[program.Align]; {
	case at == 0:
	case align&(align-1) != 0:
		c.errorf(at, "an alignment must be a power of two, and %d is not", align)
	case align < natural.Align:
		c.errorf(at, "'%s' must be aligned to at least %d bytes", typ, natural.Align)
	default:
		m.Align = align
	}
	switch at := a.Nodes[program.Size]; {
	case at == 0:
	case c.Types.Contents(typ)&unsized != 0:
		c.errorf(at, "an array with no length cannot have @size")
	case size < natural.Size:
		c.errorf(at, "@size must be at least the %d bytes that '%s' takes", natural.Size, typ)
	default:
		m.Size = size
	}
	return m
}

// typed records the type and the attributes of a member, a parameter or a result.
func (c *Checker) typed(id syntax.ID, typ types.Type, at places) *program.Attributes {
	index := c.attributes(id, at)
	info := c.Info(id)
	if info.Index = index; typ != types.Invalid {
		c.setValue(id, typ, program.Runtime)
		c.checkStageVariable(id)
	}
	return &c.Attributes[index]
}

// findMember returns the place of the member that a selection names, or -1.
func (c *Checker) findMember(structure types.Type, selection syntax.ID) int {
	if decl := syntax.ID(c.Types.Declaration(structure)); decl != 0 {
		members := c.Types.Members(structure)
		return c.lastNamed(decl, len(members), members, c.Node(selection).Name)
	}
	for i, m := range c.Types.Members(structure) {
		if m.Name == c.NameOf(selection) {
			return i
		}
	}
	return -1
}

// mostSearched is the most members that a struct can have and not be in Checker.members.
const mostSearched = 16

// lastNamed returns the index of the last member so far that has a name, or -1. The struct has count in all.
func (c *Checker) lastNamed(structure syntax.ID, count int, members []types.Member, name syntax.Name) int {
	if count > mostSearched {
		if i, found := c.members[memberKey{structure, name}]; found {
			return int(i)
		}
		return -1
	}
	i := len(members) - 1
	for i >= 0 && c.Node(syntax.ID(members[i].Declaration)).Name != name {
		i--
	}
	return i
}
