package printer

import (
	"github.com/goshade/goshade/internal/base/arena"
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

// The first four come from the module.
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

// valueTable finds the values of IDs. Those of a function's instructions are in memory that the next function
// takes over, which stays in the cache; a value for every ID at once would be most of the printer's memory.
type valueTable struct {
	// byID has the globals, the parameters, the current function and what at has been asked about.
	byID    []*value
	marks   []uint8 // by ID: the flags that its name and decorations give it
	lasting arena.Arena[value]
	current []value
}

func (t *valueTable) init(m *ir.Module) {
	t.byID, t.marks = ir.Zeroed[*value](nil, m.Len()), ir.Zeroed[uint8](nil, m.Len())
	for _, id := range m.Sections[ir.Names] {
		if m.Op(id) == grammar.OpName && m.Arg(id, 1) != 0 {
			t.marks[m.Arg(id, 0)] |= uint8(hasName)
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) != grammar.OpDecorate {
			continue
		}
		switch mark := &t.marks[m.Arg(id, 0)]; grammar.Decoration(m.Arg(id, 1)) {
		case grammar.DecorationNoContraction:
			*mark |= uint8(precise)
		case grammar.DecorationRelaxedPrecision:
			*mark |= uint8(relaxed)
		case grammar.DecorationNonUniform:
			*mark |= uint8(nonUniform)
		}
	}
	t.at(0)
	for _, section := range [...]ir.Section{ir.Imports, ir.Sources, ir.Globals} {
		for _, id := range m.Sections[section] {
			t.at(id)
		}
	}
	for _, f := range m.Functions {
		t.at(f.ID)
		for _, param := range f.Params {
			t.at(param)
		}
	}
}

// begin gives values to a function's labels and instructions, and ends the life of the last function's.
func (t *valueTable) begin(f *ir.Function) {
	count := len(f.Blocks)
	for b := range f.Blocks {
		count += len(f.Blocks[b].Insts)
	}
	t.current = ir.Zeroed(t.current, count)
	free := t.current
	for b := range f.Blocks {
		t.byID[f.Blocks[b].Label], free = &free[0], free[1:]
		for i, id := range f.Blocks[b].Insts {
			t.byID[id], free[i].flags = &free[i], flags(t.marks[id])
		}
		free = free[len(f.Blocks[b].Insts):]
	}
}

// at returns the value of any ID, even one that the module has just gained.
func (t *valueTable) at(id ir.ID) *value {
	if int(id) < len(t.byID) && t.byID[id] != nil {
		return t.byID[id]
	}
	return t.add(id)
}

func (t *valueTable) add(id ir.ID) *value {
	v := t.lasting.New()
	if int(id) < len(t.marks) {
		v.flags = flags(t.marks[id])
	} else if int(id) >= len(t.byID) {
		t.byID = append(t.byID, make([]*value, int(id)+1-len(t.byID))...)
	}
	t.byID[id] = v
	return v
}

// of is at for the instructions of the current function and their operands, which are known to have values.
func (t *valueTable) of(id ir.ID) *value { return t.byID[id] }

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
