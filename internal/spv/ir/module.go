// Package ir holds a SPIR-V module in flat storage. It is the one intermediate
// representation: front ends build it, and every other tool reads or rewrites it.
//
// Every instruction, with or without a result, has an ID: its index in the module, which
// never changes. Operands name other instructions by that index; the numbers that a binary
// uses for ids exist only in Decode and Encode. Sections and blocks are slices of IDs, so
// an instruction that is in none of them is simply not part of the output.
package ir

import (
	"iter"
	"math"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// ID names an instruction, and so its result. Zero is none.
type ID uint32

// Word is an operand word: an ID or a literal, as Module.Kinds tells.
type Word = ID

// MaxOperands is the most operand words that any instruction can encode.
const MaxOperands = math.MaxUint16 - 3

// OpPending is the opcode of an ID that has been reserved or referred to, but not defined.
const OpPending grammar.Op = math.MaxUint16

// instruction has four fields, so that Go can make one in registers.
type instruction struct {
	head
	typ   ID
	first uint32 // index of its operands in Module.words
	pos   diag.Pos
}

type head struct {
	op    grammar.Op
	count uint16 // of operand words
}

// blank returns an instruction that has only an opcode.
func blank(op grammar.Op) instruction { return instruction{head: head{op: op}} }

// Section is one of the parts of a module that come before its functions.
type Section uint8

// The sections, in the order of the binary.
const (
	Capabilities Section = iota
	Extensions
	Imports
	MemoryModel
	EntryPoints
	ExecutionModes
	Sources // OpString, OpSource and their kin
	Names
	Processes
	Annotations
	Globals // types, constants and variables
	NumSections
)

// Function is a function definition or, with no blocks, a declaration.
type Function struct {
	ID     ID // the OpFunction
	Params []ID
	Blocks []Block
	End    ID // the OpFunctionEnd; zero only in a damaged module
}

// Block is a label and its instructions, of which the last is the terminator.
type Block struct {
	Label ID
	Insts []ID
}

// Module is a SPIR-V module. Make one with New or Decode.
type Module struct {
	Version           grammar.Version
	Generator, Schema uint32
	BigEndian         bool

	Sections  [NumSections][]ID
	Functions []*Function
	// Strays are decoded instructions that stand after the globals but in no block, as
	// OpLine may. The key is the function, parameter, label or function end that they
	// precede, or zero for the end of the module.
	Strays map[ID][]ID

	// Locator resolves the positions that a front end gave. When it is nil, a position
	// is the ID of the OpLine that governs the instruction.
	Locator Locator

	insts []instruction
	words []Word
	kinds []grammar.Kind // of each word, and then the room for more

	numbers   []uint32   // for decoded instructions, the id in the binary
	bound     uint32     // the decoded header's
	oversized grammar.Op // of an instruction with more than MaxOperands, or OpNop
	unchecked bool       // an instruction may not fit the grammar
	forward   []ID
	interned  internTable
	imports   []importedSet
}

// Generator is what goshade writes in the header: zero, for a tool that has no registered number.
const Generator = 0

// New returns an empty module.
func New(version grammar.Version) *Module {
	m := &Module{}
	m.Reset(version)
	return m
}

// Reset empties the module and keeps its memory.
func (m *Module) Reset(version grammar.Version) {
	m.Version, m.Generator, m.Schema, m.BigEndian = version, Generator, 0, false
	for s := range m.Sections {
		m.Sections[s] = m.Sections[s][:0]
	}
	m.Functions, m.Strays, m.Locator = m.Functions[:0], nil, nil
	m.insts, m.words = append(m.insts[:0], blank(OpPending)), m.words[:0]
	m.numbers, m.bound, m.oversized, m.unchecked = nil, 0, grammar.OpNop, false
	m.forward, m.interned, m.imports = m.forward[:0], m.interned.emptied(), m.imports[:0]
}

// Grow makes room for that many more instructions and operand words.
func (m *Module) Grow(instructions, words int) {
	m.insts = arena.Reserve(m.insts, instructions)
	m.growWords(words)
}

func (m *Module) growWords(n int) {
	if used := len(m.words); used+n > min(cap(m.words), len(m.kinds)) {
		m.words, m.kinds = arena.Reserve(m.words, n), arena.Reserve(m.kinds[:used], n)
		m.kinds = m.kinds[:cap(m.kinds)]
	}
}

// Len is one more than the highest ID: the length of a side table.
func (m *Module) Len() int { return len(m.insts) }

// Op returns the instruction's opcode.
func (m *Module) Op(id ID) grammar.Op { return m.insts[id].op }

// Type returns the instruction's result type, or zero.
func (m *Module) Type(id ID) ID { return m.insts[id].typ }

// Pos returns where the instruction came from, or zero.
func (m *Module) Pos(id ID) diag.Pos { return m.insts[id].pos }

// Args returns the operand words after the result type and the result. Writing through the
// slice changes the instruction, but only until the next one is added: the storage may move.
func (m *Module) Args(id ID) []Word {
	in := &m.insts[id]
	first, end := int(in.first), int(in.first)+int(in.count)
	return m.words[first:end:end]
}

// Kinds returns the kind of each word of Args.
func (m *Module) Kinds(id ID) []grammar.Kind {
	in := &m.insts[id]
	return m.kinds[int(in.first) : int(in.first)+int(in.count)]
}

// Operands returns Args and Kinds together.
func (m *Module) Operands(id ID) ([]Word, []grammar.Kind) {
	in := &m.insts[id]
	first, end := int(in.first), int(in.first)+int(in.count)
	return m.words[first:end:end], m.kinds[first:end:end]
}

// Arg returns one operand word, or zero if the instruction has too few.
func (m *Module) Arg(id ID, n int) Word {
	in := &m.insts[id]
	if uint(n) >= uint(in.count) {
		return 0
	}
	return m.words[int(in.first)+n]
}

// Refs yields the index and value of each operand that is an ID. The result type is not one.
func (m *Module) Refs(id ID) iter.Seq2[int, ID] {
	return func(yield func(int, ID) bool) {
		in := m.insts[id]
		for i := range int(in.count) {
			if at := int(in.first) + i; m.kinds[at].IsID() && !yield(i, m.words[at]) {
				return
			}
		}
	}
}

// All yields every instruction, in the order of the binary.
func (m *Module) All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for run := range m.Runs() {
			for _, id := range run {
				if !yield(id) {
					return
				}
			}
		}
	}
}

// Runs yields the same instructions as All, a slice at a time, which is quicker.
func (m *Module) Runs() iter.Seq[[]ID] {
	return func(yield func([]ID) bool) {
		for _, section := range &m.Sections {
			if len(section) > 0 && !yield(section) {
				return
			}
		}
		var one [1]ID
		alone := func(id ID) bool {
			one[0] = id
			return id == 0 || (m.Strays == nil || yield(m.Strays[id])) && yield(one[:])
		}
		for _, f := range m.Functions {
			more := alone(f.ID)
			for _, param := range f.Params {
				more = more && alone(param)
			}
			for _, block := range f.Blocks {
				more = more && alone(block.Label) && yield(block.Insts)
			}
			if !more || !alone(f.End) {
				return
			}
		}
		yield(m.Strays[0])
	}
}

// Locator turns a position into a place in source text.
type Locator interface {
	Locate(diag.Pos) diag.Location
}

// Location returns the instruction's place in its source. Line is zero if that is unknown.
func (m *Module) Location(id ID) diag.Location {
	pos := m.Pos(id)
	if pos != 0 && m.Locator != nil {
		return m.Locator.Locate(pos)
	}
	line := ID(pos)
	if int(line) >= m.Len() || m.Op(line) != grammar.OpLine {
		return diag.Location{}
	}
	return diag.Location{File: m.Text(m.Arg(line, 0), 0), Line: int(m.Arg(line, 1)), Column: int(m.Arg(line, 2))}
}
