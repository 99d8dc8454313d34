package printer

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// state says how an instruction appears in the text.
type state uint8

const (
	global    state = iota // a type, a constant, a function or a global variable
	dead                   // not at all
	inline                 // written in place at each use
	held                   // written in place in a store to the variable link, which later uses read
	named                  // assigned to a variable of its own
	statement              // run for its effect alone
	variable               // a local variable, a parameter or a phi
)

type flags uint16

const (
	hasName    flags = 1 << iota // the module has a debug name for it
	precise                      // NoContraction
	relaxed                      // RelaxedPrecision
	nonUniform                   // NonUniform, or leads to what is
	bound                        // a global whose text the language has chosen
	anonymous                    // a block whose members stand alone
	written                      // a pointer parameter that its function writes through
	effect                       // it does more than give a value
	pinned                       // no variable can hold it, so it is always written in place
	cheap                        // it only names a place, so writing it twice costs nothing
	shared                       // it lives in the variable of link, whose own value is no longer needed
)

// value is what the printer knows of an ID.
type value struct {
	reads memory // what an inline value's text reads, or what a function does
	time  int32  // when it is computed, in the order of the text
	text  int32  // one more than its index in namer.texts if it is global, and else in scopes.locals
	link  ir.ID  // of a pointer: its root. See also held and shared
	row   int32  // its index in Printer.rows, once the language has been asked
	flags flags
	state state
	uses  uint8 // up to manyUses
	size  uint8 // the instructions that its text holds; of a literal, its precedence
}

const manyUses = 4

// room is for the types and constants that a language adds while a function is planned.
const room = 256

// valueTable has a value for each ID, and grows with the module.
type valueTable []value

func (t *valueTable) init(m *ir.Module) {
	*t = ir.Zeroed[value](nil, m.Len()+4*room)
	for _, id := range m.Sections[ir.Names] {
		if m.Op(id) == grammar.OpName && m.Arg(id, 1) != 0 {
			(*t)[m.Arg(id, 0)].flags |= hasName
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) != grammar.OpDecorate {
			continue
		}
		switch v := &(*t)[m.Arg(id, 0)]; grammar.Decoration(m.Arg(id, 1)) {
		case grammar.DecorationNoContraction:
			v.flags |= precise
		case grammar.DecorationRelaxedPrecision:
			v.flags |= relaxed
		case grammar.DecorationNonUniform:
			v.flags |= nonUniform
		}
	}
}

// at returns an ID's value. The pointer is good until the table is asked about a new ID.
func (t *valueTable) at(id ir.ID) *value {
	if int(id) >= len(*t) {
		t.grow(id)
	}
	return &(*t)[id]
}

func (t *valueTable) grow(id ir.ID) { *t = append(*t, make([]value, int(id)+64-len(*t))...) }

// IsInline reports whether a value of the current function is written in place. Only then may a
// Custom row look through it, and write its operands.
func (p *Printer) IsInline(id ir.ID) bool { return p.values.at(id).state == inline }

// IsRelaxed reports whether the ID has RelaxedPrecision.
func (p *Printer) IsRelaxed(id ir.ID) bool { return p.values.at(id).flags&relaxed != 0 }

// IsNonUniform reports whether the ID has NonUniform, or is a pointer or an image that leads to one that has.
func (p *Printer) IsNonUniform(id ir.ID) bool { return p.values.at(id).flags&nonUniform != 0 }

// IsSignCast reports whether an OpBitcast changes only signedness, or nothing.
func IsSignCast(m *ir.Module, id ir.ID) bool {
	to, from := m.Type(id), m.Type(m.Arg(id, 0))
	return to == from || m.IsInt(to) && m.IsInt(from) && m.Width(to) == m.Width(from)
}

// Operands returns an instruction's operands, without the set and number of an extended one.
func Operands(m *ir.Module, id ir.ID) []ir.Word {
	if m.Op(id) == grammar.OpExtInst {
		return m.Args(id)[2:]
	}
	return m.Args(id)
}

func isAggregate(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypeArray || m.Op(typ) == grammar.OpTypeStruct
}

// isPinned reports whether no variable can hold a value of the type.
func isPinned(m *ir.Module, typ ir.ID) bool {
	switch typ = m.WithoutArrays(typ); m.Op(typ) {
	case grammar.OpTypePointer:
		return m.StorageClass(typ) != grammar.StorageClassPhysicalStorageBuffer
	case grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeSampledImage, grammar.OpTypeAccelerationStructureKHR:
		return true
	}
	return false
}
