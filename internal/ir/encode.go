package ir

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/goshade/goshade/internal/arena"
	"github.com/goshade/goshade/internal/grammar"
)

// The fixed part of a binary.
const (
	Magic       = 0x07230203
	HeaderWords = 5
)

// Numbering gives each instruction the id that it has in the binary.
type Numbering struct {
	Numbers []uint32 // by ID; zero for an instruction with no result
	Bound   uint32
	words   int // in the whole binary
}

// Build numbers the module, reusing n's memory. Decoded instructions keep their ids,
// and the others count upwards in module order.
func (n *Numbering) Build(m *Module) {
	numbers := Zeroed(n.Numbers, m.Len())
	copy(numbers, m.numbers)
	bound, words := m.bound, HeaderWords
	if m.numbers == nil {
		bound = 1
	}
	for run := range m.Runs() {
		for _, id := range run {
			in := &m.insts[id]
			words += 1 + int(in.count)
			if in.typ != 0 {
				words++
			}
			if !in.hasResult() {
				numbers[id] = 0
				continue
			}
			words++
			if numbers[id] == 0 {
				numbers[id] = bound
				bound++
			}
		}
	}
	*n = Numbering{numbers, bound, words}
}

// hasResult goes by the type too, for opcodes that the grammar lacks.
func (in *instruction) hasResult() bool { return in.typ != 0 || in.op.Info().HasResult }

// Decoded returns the id that the instruction had in the decoded binary, or zero.
func (m *Module) Decoded(id ID) uint32 {
	if int(id) >= len(m.numbers) {
		return 0
	}
	return m.numbers[id]
}

// DecodedBound returns the bound in the decoded header; ok is false for a built module.
func (m *Module) DecodedBound() (bound uint32, ok bool) { return m.bound, m.numbers != nil }

// Renumber forgets the decoded ids, so that the binary gets dense ones.
func (m *Module) Renumber() { m.numbers, m.bound = nil, 0 }

// Encoder writes modules, and keeps its memory from one to the next.
type Encoder struct{ numbering Numbering }

// Encode returns the module's binary form.
func (m *Module) Encode() ([]byte, error) { return new(Encoder).Append(nil, m) }

// Append appends the module's binary form to out.
func (e *Encoder) Append(out []byte, m *Module) ([]byte, error) {
	if m.oversized != 0 {
		return nil, fmt.Errorf("%v has more than the %d operand words that SPIR-V can hold", m.Op(m.oversized), MaxOperands)
	}
	e.numbering.Build(m)
	numbers, start := e.numbering.Numbers, len(out)
	out = arena.Reserve(out, 4*e.numbering.words)
	for _, word := range [HeaderWords]uint32{Magic, uint32(m.Version), m.Generator, e.numbering.Bound, m.Schema} {
		out = binary.LittleEndian.AppendUint32(out, word)
	}
	for run := range m.Runs() {
		for _, id := range run {
			out = m.appendInstruction(out, id, numbers)
		}
	}
	if m.BigEndian {
		for rest := out[start:]; len(rest) > 0; rest = rest[4:] {
			binary.LittleEndian.PutUint32(rest, bits.ReverseBytes32(binary.LittleEndian.Uint32(rest)))
		}
	}
	return out, nil
}

func (m *Module) appendInstruction(out []byte, id ID, numbers []uint32) []byte {
	in, start := &m.insts[id], len(out)
	out = append(out, 0, 0, 0, 0)
	if in.typ != 0 {
		out = binary.LittleEndian.AppendUint32(out, numbers[in.typ])
	}
	if numbers[id] != 0 {
		out = binary.LittleEndian.AppendUint32(out, numbers[id])
	}
	kinds := m.Kinds(id)
	for i, word := range m.Args(id) {
		if kinds[i].IsID() {
			word = Word(numbers[word])
		}
		out = binary.LittleEndian.AppendUint32(out, uint32(word))
	}
	binary.LittleEndian.PutUint32(out[start:], uint32(len(out)-start)/4<<16|uint32(in.op))
	return out
}

// IsLine reports whether the opcode only marks a source line.
func IsLine(op grammar.Op) bool { return op == grammar.OpLine || op == grammar.OpNoLine }
