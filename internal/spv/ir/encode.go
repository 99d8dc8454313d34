package ir

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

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
	n.Numbers, n.Bound, n.words = Zeroed(n.Numbers, m.Len()), m.bound, HeaderWords
	if copy(n.Numbers, m.numbers); m.numbers == nil {
		n.Bound = 1
	}
	for run := range m.Runs() {
		n.add(m.insts, run)
	}
}

func (n *Numbering) add(insts []instruction, run []ID) {
	numbers, bound, words := n.Numbers[:len(insts)], n.Bound, n.words
	for _, id := range run {
		switch in := &insts[id]; {
		case in.typ != 0: // which tells even for an opcode that the grammar lacks
			words += 3 + int(in.count)
		case in.op.Info().HasResult:
			words += 2 + int(in.count)
		default:
			words, numbers[id] = words+1+int(in.count), 0
			continue
		}
		if numbers[id] == 0 {
			numbers[id] = bound
			bound++
		}
	}
	n.Bound, n.words = bound, words
}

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
func (m *Module) Encode() ([]byte, error) {
	var e Encoder
	e.numbering.Numbers = make([]uint32, 0, m.Len()) // and no more, since they serve once
	if err := e.Begin(m); err != nil {
		return nil, err
	}
	return e.AppendTo(make([]byte, 0, e.size()+spareBytes)), nil
}

func (e *Encoder) size() int { return 4 * e.numbering.words }

// AppendTo follows Begin, and appends the binary form to out.
func (e *Encoder) AppendTo(out []byte) []byte {
	out = arena.Grow(out, e.size()+spareBytes)
	end := len(out) + e.size()
	e.encode(out[len(out):end+spareBytes], e.size(), func([]byte) bool { return true })
	return out[:end]
}

// Begin readies a module for Pieces or AppendTo, or says why it has no binary form.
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
	spareBytes       = 8 // that encodeRun looks at beyond a short instruction
)

// Pieces follows Begin, and yields the binary form a part at a time, all in the same memory.
func (e *Encoder) Pieces(yield func([]byte) bool) {
	if size := min(e.size(), pieceBytes+instructionBytes) + spareBytes; len(e.piece) < size {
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
	words, at := unsafe.Slice((*[4]byte)(buffer), len(buffer)/4), HeaderWords // so that a word costs one check of bounds
	for run := range m.Runs() {
		for at, run = m.encodeRun(words, at, limit/4, run, e.numbering.Numbers); len(run) > 0; {
			if !yield(m.inByteOrder(buffer[:4*at])) {
				return
			}
			at, run = m.encodeRun(words, 0, limit/4, run, e.numbering.Numbers)
		}
	}
	yield(m.inByteOrder(buffer[:4*at]))
}

func (m *Module) inByteOrder(words []byte) []byte {
	for rest := words; m.BigEndian && len(rest) > 0; rest = rest[4:] {
		binary.BigEndian.PutUint32(rest, binary.LittleEndian.Uint32(rest))
	}
	return words
}

// encodeRun writes instructions into out from a word on, until it reaches the limit. It returns
// the word after them, and those that are left.
func (m *Module) encodeRun(out [][4]byte, at, limit int, run []ID, numbers []uint32) (int, []ID) {
	words, kinds := m.words, m.kinds[:len(m.words)]
	for n, id := range run {
		if at >= limit {
			return at, run[n:]
		}
		in, start := &m.insts[id], (*[3][4]byte)(out[at:at+3])
		opcode := uint32(in.count)<<16 | uint32(in.op)
		if number := numbers[id]; in.typ != 0 {
			put(&start[0], opcode+3<<16)
			put(&start[1], numbers[in.typ])
			put(&start[2], number)
			at += 3
		} else if number != 0 {
			put(&start[0], opcode+2<<16)
			put(&start[1], number)
			at += 2
		} else {
			put(&start[0], opcode+1<<16)
			at++
		}
		for i, end := int(in.first), at+int(in.count); at < end; i, at = i+1, at+1 {
			word := uint32(words[i])
			if kinds[i].IsID() {
				word = numbers[word]
			}
			put(&out[at], word)
		}
	}
	return at, nil
}

func put(to *[4]byte, word uint32) { binary.LittleEndian.PutUint32(to[:], word) }

// IsLine reports whether the opcode only marks a source line.
func IsLine(op grammar.Op) bool { return op == grammar.OpLine || op == grammar.OpNoLine }

// SetNumbers gives the results the ids that they will have in the binary. The numbers are by ID, and must differ.
func (m *Module) SetNumbers(numbers []uint32) { m.numbers, m.bound = numbers, slices.Max(numbers)+1 }
