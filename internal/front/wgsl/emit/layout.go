package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

const vec4Bytes = 16

type verdict uint8

const (
	undecided verdict = iota
	fits
	fitsNot
)

// fitsStd140 reports whether Vulkan allows a type's offsets and strides in a uniform buffer, once
// its narrow matrices are split. That is so of all that WGSL allows without uniform_buffer_standard_layout.
func (e *Emitter) fitsStd140(t types.Type) bool {
	if !t.InTable() {
		return true
	}
	known := &e.types.fit[t.Index()]
	if *known == undecided {
		if *known = fitsNot; e.partsFitStd140(t) {
			*known = fits
		}
	}
	return *known == fits
}

func (e *Emitter) partsFitStd140(t types.Type) bool {
	if t.Kind() == types.Array {
		return e.Types.Stride(t)%vec4Bytes == 0 && e.fitsStd140(e.Types.Elem(t))
	}
	free := uint64(0)
	for _, m := range e.Types.Members(t) {
		if m.Offset < free || m.Type.InTable() && (m.Offset%vec4Bytes != 0 || !e.fitsStd140(m.Type)) {
			return false
		}
		if m.Type.InTable() {
			free = layout.RoundUp(m.Offset+e.Types.Extent(m.Type).Size, vec4Bytes)
		}
	}
	return true
}

// splitIndex returns where a member is once the narrow matrices before it are split.
func (e *Emitter) splitIndex(structure types.Type, member uint32) uint32 {
	index := member
	for _, m := range e.Types.Members(structure)[:member] {
		if e.isNarrow(m.Type) {
			index += uint32(m.Type.Cols() - 1)
		}
	}
	return index
}

// A uniform buffer that does not fit std140 is declared as an array of vec4<u32>, and read by offsets.

func (e *Emitter) rawBlock(r root) ir.ID {
	count := layout.RoundUp(e.Types.Extent(r.typ).Size, vec4Bytes) / vec4Bytes
	array := e.b.Add(grammar.OpTypeArray, 0, e.typeOf(types.Vector(types.U32, 4)), e.uint(uint32(count)))
	e.b.Decorate(array, grammar.DecorationArrayStride, vec4Bytes)
	block := e.b.Add(grammar.OpTypeStruct, 0, array)
	e.b.Name(block, e.NameOf(r.global)+"_block")
	e.b.MemberName(block, 0, "words")
	e.b.DecorateMember(block, 0, grammar.DecorationOffset, 0)
	return block
}

// rawPart moves a cursor to a part of what it is at. The step must be in range.
func (e *Emitter) rawPart(c cursor, s step) cursor {
	switch {
	case c.typ.Kind() == types.Struct:
		c.offset += uint32(e.Types.Members(c.typ)[s.number].Offset)
	case s.index == 0:
		c.offset += s.number * uint32(e.Types.Stride(c.typ))
	case c.computed == 0:
		c.computed = build.Binary(e.b, build.Multiply, s.index, e.uint(uint32(e.Types.Stride(c.typ))))
	default:
		c.computed = build.Binary(e.b, build.Add, c.computed, build.Binary(e.b, build.Multiply, s.index, e.uint(uint32(e.Types.Stride(c.typ)))))
	}
	c.typ = e.Types.Part(c.typ, int(s.number))
	return c
}

func (e *Emitter) rawScalar(c cursor) ir.ID {
	address := ir.ID(0)
	if c.computed != 0 {
		address = build.Binary(e.b, build.Add, c.computed, e.uint(c.offset))
	}
	field := func(shift, mask uint32) step {
		if address == 0 {
			return step{number: c.offset >> shift & mask}
		}
		return step{index: build.Binary(e.b, build.And, build.Binary(e.b, build.ShiftRight, address, e.uint(shift)), e.uint(mask))}
	}
	word := e.b.Load(e.chain(c.pointer, e.typeOf(types.U32), e.uint(0), e.indexOf(field(4, 1<<28-1)), e.indexOf(field(2, 3))))
	switch halves := types.Vector(types.F16, 2); c.typ {
	case types.U32:
		return word
	case types.F16:
		return e.extract(e.b.Emit(grammar.OpBitcast, e.typeOf(halves), word), halves, field(1, 1))
	default:
		return e.b.Emit(grammar.OpBitcast, e.typeOf(c.typ), word)
	}
}
