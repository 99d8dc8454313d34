package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// rewrite emits the word accesses for an instruction, and reports whether the instruction itself stays.
func (r *wordRewriter) rewrite(id ir.ID) bool {
	if _, isPointer := r.places[id]; isPointer {
		return false
	}
	if r.IsDebugInfo(id) {
		return !slices.ContainsFunc(r.Args(id)[2:], func(operand ir.ID) bool { return r.places[operand].buffer != nil })
	}
	p, found := r.places[r.Arg(id, 0)]
	if !found || !r.Kinds(id)[0].IsID() {
		return true
	}
	a, args := r.access(p), slices.Clone(r.Args(id))
	switch r.Op(id) {
	case grammar.OpLoad:
		a.memory, a.loaded = withoutAlignment(args[1:]), map[int]value{}
		r.Define(id, grammar.OpCopyObject, r.Type(id), a.load(p.Type, int(p.Constant)).id)
	case grammar.OpStore:
		a.memory = withoutAlignment(args[2:])
		a.store(r.value(args[1]), p.Type, int(p.Constant))
		a.flush()
		return false
	case grammar.OpArrayLength:
		array := p.Type.Part(int(args[1]))
		size := r.value(r.Emit(grammar.OpArrayLength, r.uint(), a.pointer(r.blockOf(p.buffer)), 0)).shl(2)
		r.Define(id, grammar.OpUDiv, r.uint(), size.sub(bits(uint64(array.Offset))).id, r.ConstUint(uint32(array.Stride)))
	default:
		a.atomic(id, args)
	}
	return true
}

func (r *wordRewriter) blockOf(buffer *wordBuffer) ir.ID {
	typ := r.Pointee(r.Type(buffer.variable))
	for range buffer.dims {
		typ = r.Arg(typ, 0)
	}
	return typ
}

func withoutAlignment(memory []ir.Word) []ir.Word {
	const aligned = ir.Word(grammar.MemoryAccessAligned)
	if len(memory) == 0 || memory[0]&aligned == 0 {
		return memory
	}
	return append([]ir.Word{memory[0] &^ aligned}, memory[2:]...)
}

// wordAccess is one load, store or atomic operation.
type wordAccess struct {
	*expander
	place
	computed  value // what the indexes add, in words, or in bytes if unaligned; none if they are all constant
	unaligned bool
	memory    []ir.Word // the memory operands

	loaded  map[int]value // by offset
	pending partialWord
}

// partialWord gathers the narrow numbers that a store puts in one word.
type partialWord struct {
	offset     int
	mask       uint64
	bits, move value // move is how far the bits are still to be shifted, if unaligned
}

func (r *wordRewriter) access(p place) *wordAccess {
	a := &wordAccess{expander: r.expander, place: p}
	a.unaligned = slices.ContainsFunc(p.Terms, func(t offsets.Term) bool { return t.Stride%4 != 0 })
	for _, t := range p.Terms {
		part := r.value(t.Index).resize(grammar.OpUConvert, 32).as(r.uint())
		if !a.unaligned {
			t.Stride /= 4
		}
		if t.Stride != 1 {
			part = part.mul(bits(uint64(t.Stride)))
		}
		if a.computed.id != 0 {
			part = a.computed.add(part)
		}
		a.computed = part
	}
	return a
}

// sum adds what the indexes give to a constant.
func (a *wordAccess) sum(constant int) value {
	switch {
	case a.computed.id == 0:
		return a.value(a.ConstUint(uint32(constant)))
	case constant == 0:
		return a.computed
	}
	return a.computed.add(bits(uint64(constant)))
}

func (a *wordAccess) pointer(typ ir.ID, indexes ...ir.ID) ir.ID {
	if len(a.element)+len(indexes) == 0 {
		return a.buffer.variable
	}
	chain := a.Emit(grammar.OpAccessChain, a.Pointer(a.buffer.class, typ), slices.Concat([]ir.ID{a.buffer.variable}, a.element, indexes)...)
	if a.nonUniform {
		a.Decorate(chain, grammar.DecorationNonUniform)
	}
	return chain
}

// word returns the pointer to the word that holds a byte.
func (a *wordAccess) word(offset int) ir.ID {
	var index value
	if offset -= a.buffer.start; a.unaligned {
		index = a.sum(offset).shr(2)
	} else {
		index = a.sum(offset / 4)
	}
	switch member := a.ConstUint(0); {
	case !a.buffer.quads:
		return a.pointer(a.uint(), member, index.id)
	case a.computed.id == 0:
		return a.pointer(a.uint(), member, a.ConstUint(uint32(offset/16)), a.ConstUint(uint32(offset/4%4)))
	default:
		return a.pointer(a.uint(), member, index.shr(2).id, index.and(bits(3)).id)
	}
}

// bitInWord is for an unaligned access.
func (a *wordAccess) bitInWord(offset int) value { return a.sum(offset).and(bits(3)).shl(3) }

// relaxed emits an atomic operation that orders nothing else.
func (a *wordAccess) relaxed(op grammar.Op, pointer ir.ID, operands ...ir.ID) value {
	scope := grammar.ScopeDevice
	if grammar.MemoryModel(a.Arg(a.Sections[ir.MemoryModel][0], 1)) == grammar.MemoryModelVulkan {
		scope = grammar.ScopeQueueFamily
	}
	args := append([]ir.ID{pointer, a.ConstUint(uint32(scope)), a.ConstUint(0)}, operands...)
	return a.value(a.Emit(op, a.uint(), args...))
}

func (a *wordAccess) loadWord(offset int, partial bool) value {
	if !a.unaligned {
		offset &^= 3
	}
	word, known := a.loaded[offset]
	switch {
	case known:
	case partial && a.buffer.shared:
		word = a.relaxed(grammar.OpAtomicLoad, a.word(offset))
	default:
		word = a.value(a.Emit(grammar.OpLoad, a.uint(), append([]ir.Word{a.word(offset)}, a.memory...)...))
	}
	a.loaded[offset] = word
	return word
}

func (a *wordAccess) load(t *analysis.Type, offset int) value {
	switch {
	case t.Kind != analysis.Number:
		parts := make([]value, t.Parts())
		for i := range parts {
			parts[i] = a.load(t.Part(i).Type, offset+t.Part(i).Offset)
		}
		return a.emit(grammar.OpCompositeConstruct, t.ID, parts...)
	case t.Size == 8:
		return a.fromFields(t.ID, a.loadWord(offset, false), a.loadWord(offset+4, false))
	case t.Size < 4 && a.unaligned:
		return a.fromFields(t.ID, a.loadWord(offset, true).binary(grammar.OpShiftRightLogical, a.bitInWord(offset)))
	}
	return a.fromFields(t.ID, a.loadWord(offset, t.Size < 4).shr(offset%4*8))
}

func (a *wordAccess) storeWord(offset int, word value) {
	a.Emit(grammar.OpStore, 0, append([]ir.Word{a.word(offset), word.id}, a.memory...)...)
}

func (a *wordAccess) store(v value, t *analysis.Type, offset int) {
	switch {
	case t.Kind != analysis.Number:
		for i := range t.Parts() {
			a.store(a.value(a.Extract(v.id, i)), t.Part(i).Type, offset+t.Part(i).Offset)
		}
	case t.Size >= 4:
		for i, word := range v.fields() {
			a.storeWord(offset+4*i, word)
		}
	case a.unaligned:
		a.pending = partialWord{offset, 1<<(8*t.Size) - 1, v.fields()[0], a.bitInWord(offset)}
		a.flush()
	default:
		shift := offset % 4 * 8
		next := partialWord{offset: offset &^ 3, mask: (1<<(8*t.Size) - 1) << shift, bits: v.fields()[0].shl(shift)}
		if a.pending.mask != 0 && a.pending.offset == next.offset {
			next.mask, next.bits = next.mask|a.pending.mask, a.pending.bits.or(next.bits)
		} else {
			a.flush()
		}
		a.pending = next
	}
}

// flush stores the pending bits. Atomics keep the rest of the word, which another invocation may be writing.
func (a *wordAccess) flush() {
	w := a.pending
	if a.pending = (partialWord{}); w.mask == 0 {
		return
	}
	if w.mask == 1<<32-1 {
		a.storeWord(w.offset, w.bits)
		return
	}
	keep := w.bits.like(bits(^w.mask))
	if w.move.id != 0 {
		keep = w.bits.like(bits(w.mask)).binary(grammar.OpShiftLeftLogical, w.move).not()
		w.bits = w.bits.binary(grammar.OpShiftLeftLogical, w.move)
	}
	pointer := a.word(w.offset)
	a.relaxed(grammar.OpAtomicAnd, pointer, keep.id)
	a.relaxed(grammar.OpAtomicOr, pointer, w.bits.id)
}

// atomic makes the operation work on the word, which is unsigned.
func (a *wordAccess) atomic(id ir.ID, args []ir.Word) {
	op, first := a.Op(id), 3 // after the pointer, the scope and the semantics
	if op == grammar.OpAtomicCompareExchange {
		first++
	}
	args[0] = a.word(int(a.Constant))
	for i := first; i < len(args); i++ {
		args[i] = a.value(args[i]).as(a.uint()).id
	}
	if typ := a.Module.Type(id); typ == 0 || typ == a.uint() {
		a.Define(id, op, typ, args...)
	} else {
		a.Define(id, grammar.OpBitcast, typ, a.Emit(op, a.uint(), args...))
	}
}
