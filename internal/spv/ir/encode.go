package ir

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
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
type Encoder struct {
	m         *Module
	numbering Numbering
	piece     []byte
}

// Encode returns the module's binary form.
func (m *Module) Encode() ([]byte, error) { return new(Encoder).Append(nil, m) }

// Append appends the module's binary form to out.
func (e *Encoder) Append(out []byte, m *Module) ([]byte, error) {
	if err := e.Begin(m); err != nil {
		return nil, err
	}
	start, size := len(out), 4*e.numbering.words
	out = arena.Grow(out, size+spareBytes)
	e.encode(out[start:start+size+spareBytes], size, func([]byte) bool { return true })
	return out[:start+size], nil
}

// Begin readies a module for Pieces, or says why it has no binary form.
func (e *Encoder) Begin(m *Module) error {
	if m.oversized != grammar.OpNop {
		return fmt.Errorf("%v has more than the %d operand words that SPIR-V can hold", m.oversized, MaxOperands)
	}
	e.m = m
	e.numbering.Build(m)
	return nil
}

const (
	pieceBytes       = 64 << 10 // a piece ends with the instruction that passes this
	instructionBytes = 4 * math.MaxUint16
	spareBytes       = 8 // that encodeRun may write beyond an instruction
)

// Pieces follows Begin, and yields the binary form a part at a time, all in the same memory.
func (e *Encoder) Pieces(yield func([]byte) bool) {
	if size := min(4*e.numbering.words, pieceBytes+instructionBytes) + spareBytes; len(e.piece) < size {
		e.piece = Sparse(e.piece, size)
	}
	e.encode(e.piece, pieceBytes, yield)
}

// encode fills buffer up to the limit and yields it, again and again.
func (e *Encoder) encode(buffer []byte, limit int, yield func([]byte) bool) {
	m := e.m
	for i, word := range [HeaderWords]uint32{Magic, uint32(m.Version), m.Generator, e.numbering.Bound, m.Schema} {
		binary.LittleEndian.PutUint32(buffer[4*i:], word)
	}
	at := 4 * HeaderWords
	for run := range m.Runs() {
		for at, run = m.encodeRun(buffer, at, limit, run, e.numbering.Numbers); len(run) > 0; {
			if !yield(m.inByteOrder(buffer[:at])) {
				return
			}
			at, run = m.encodeRun(buffer, 0, limit, run, e.numbering.Numbers)
		}
	}
	yield(m.inByteOrder(buffer[:at]))
}

func (m *Module) inByteOrder(words []byte) []byte {
	for rest := words; m.BigEndian && len(rest) > 0; rest = rest[4:] {
		binary.BigEndian.PutUint32(rest, binary.LittleEndian.Uint32(rest))
	}
	return words
}

// encodeRun writes instructions into out from an offset on, until it reaches the limit. It returns
// the offset after them, and those that are left.
func (m *Module) encodeRun(out []byte, at, limit int, run []ID, numbers []uint32) (int, []ID) {
	for n, id := range run {
		if at >= limit {
			return at, run[n:]
		}
		at += m.encodeOne(out[at:], id, numbers)
	}
	return at, nil
}

// encodeOne returns how many bytes it has written. It stands apart so that its loop has registers enough.
func (m *Module) encodeOne(out []byte, id ID, numbers []uint32) int {
	in, start, at := &m.insts[id], (*[12]byte)(out), 4
	if number := numbers[id]; in.typ != 0 {
		binary.LittleEndian.PutUint32(start[4:], numbers[in.typ])
		binary.LittleEndian.PutUint32(start[8:], number)
		at = 12
	} else if number != 0 {
		binary.LittleEndian.PutUint32(start[4:], number)
		at = 8
	}
	binary.LittleEndian.PutUint32(start[:], (uint32(at)/4+uint32(in.count))<<16|uint32(in.op))
	args, kinds := m.Operands(id)
	for i, arg := range args {
		word := uint32(arg)
		if kinds[i].IsID() {
			word = numbers[word]
		}
		binary.LittleEndian.PutUint32(out[at:at+4:at+4], word)
		at += 4
	}
	return at
}

// IsLine reports whether the opcode only marks a source line.
func IsLine(op grammar.Op) bool { return op == grammar.OpLine || op == grammar.OpNoLine }

// SetNumbers gives the results the ids that they will have in the binary. The numbers are by ID, and must differ.
func (m *Module) SetNumbers(numbers []uint32) { m.numbers, m.bound = numbers, slices.Max(numbers)+1 }
