package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxUnrolledNumbers is the most numbers in an array that is copied without a loop.
const maxUnrolledNumbers = 32

// IsBufferClass reports whether memory of a storage class has a layout that the host sees.
func IsBufferClass(class grammar.StorageClass) bool {
	return class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer ||
		class == grammar.StorageClassPushConstant || class == grammar.StorageClassPhysicalStorageBuffer
}

// SplitBufferAccess breaks up the loads and stores of a buffer's structs, arrays, matrices and vectors, until
// each is of a number or of a type that whole accepts. A language can then reach any layout, by byte offsets
// or through declarations that differ from the value's type. whole is told the pointer's path.
func SplitBufferAccess(m *ir.Module, info *analysis.Info, whole func(root ir.ID, indexes []ir.ID, t *analysis.Type) bool) error {
	s := bufferSplitter{info: info, whole: whole}
	needsWork := func(id ir.ID) bool {
		if !accessesBuffer(m, id) {
			return false
		}
		_, splits := s.accessOf(id)
		return splits
	}
	if !anyInst(m, needsWork) {
		return nil
	}
	e := edit(m)
	e.rewrite(func(id ir.ID) bool {
		a, splits := s.accessOf(id)
		switch {
		case !splits:
			return true
		case m.Op(id) == grammar.OpLoad:
			m.Replace(id, s.load(e, a))
		default:
			s.store(e, a, m.Arg(id, 1))
		}
		return false
	})
	if s.err == nil {
		e.finish()
	}
	return s.err
}

type bufferSplitter struct {
	info  *analysis.Info
	whole func(root ir.ID, indexes []ir.ID, t *analysis.Type) bool
	err   error
}

// access is a load or store of a part of a buffer.
type access struct {
	inst, root ir.ID
	indexes    []ir.ID
	typ        *analysis.Type
}

func accessesBuffer(m *ir.Module, id ir.ID) bool {
	return (m.Op(id) == grammar.OpLoad || m.Op(id) == grammar.OpStore) && IsBufferClass(m.StorageClass(m.Type(m.Arg(id, 0))))
}

// accessOf describes an instruction, if it is one to split.
func (s *bufferSplitter) accessOf(id ir.ID) (a access, splits bool) {
	m := s.info.Module
	if !accessesBuffer(m, id) {
		return a, false
	}
	if typ := m.Pointee(m.Type(m.Arg(id, 0))); m.Element(typ, 0) == 0 && m.Op(typ) != grammar.OpTypeStruct {
		return a, false
	}
	a.inst = id
	a.root, a.indexes = offsets.Path(m, m.Arg(id, 0))
	a.typ = offsets.Follow(m, s.info.TypeOf(a.root).Elem, a.indexes).Type
	return a, !s.isWhole(a)
}

func (s *bufferSplitter) isWhole(a access) bool {
	return !a.typ.IsList() && a.typ.Kind != analysis.Struct || s.whole(a.root, a.indexes, a.typ)
}

func (a access) at(index ir.ID, typ *analysis.Type) access {
	return access{a.inst, a.root, append(slices.Clip(a.indexes), index), typ}
}

func (a access) part(e *editor, i int) access { return a.at(e.ConstInt(int32(i)), a.typ.Part(i).Type) }

// operands returns a pointer to the part, and then the value and memory operands that its load or store takes.
func (a access) operands(e *editor, value ...ir.ID) []ir.Word {
	words := slices.Concat([]ir.Word{e.chain(a.root, a.indexes...)}, value, e.Args(a.inst)[1+len(value):])
	if mask := 1 + len(value); mask < len(words) && grammar.MemoryAccess(words[mask])&grammar.MemoryAccessAligned != 0 {
		words[mask+1] = min(words[mask+1], ir.Word(max(e.Width(a.typ.ID)/8, 1)))
	}
	return words
}

func (s *bufferSplitter) needsLoop(e *editor, a access) bool {
	if a.typ.IsRuntimeArray() {
		s.err = Refuse(e.Module, a.inst, "a copy of a runtime array", "")
	}
	return a.typ.Kind == analysis.Array && a.typ.Slots > maxUnrolledNumbers && a.typ.Len > 1
}

func (s *bufferSplitter) load(e *editor, a access) ir.ID {
	switch {
	case s.isWhole(a):
		return e.Emit(grammar.OpLoad, a.typ.ID, a.operands(e)...)
	case s.needsLoop(e, a):
		return a.inFunction(e, "load_array", a.typ.ID, 0, func(h *editor, a access, _ ir.ID) ir.ID {
			return h.buildArray(a.typ.ID, func(i ir.ID) ir.ID { return s.load(h, a.at(i, a.typ.Elem)) })
		})
	}
	return e.Emit(grammar.OpCompositeConstruct, a.typ.ID, collect(a.typ.Parts(), func(i int) ir.ID { return s.load(e, a.part(e, i)) })...)
}

func (s *bufferSplitter) store(e *editor, a access, value ir.ID) {
	switch {
	case s.isWhole(a):
		e.Emit(grammar.OpStore, 0, a.operands(e, value)...)
	case s.needsLoop(e, a):
		a.inFunction(e, "store_array", e.Void(), value, func(h *editor, a access, value ir.ID) ir.ID {
			copied := h.spill(value)
			h.countTo(a.typ.Len, func(i ir.ID) { s.store(h, a.at(i, a.typ.Elem), h.Load(h.chain(copied, i))) })
			return 0
		})
	default:
		for i := range a.typ.Parts() {
			s.store(e, a.part(e, i), e.part(value, i))
		}
	}
}

// inFunction calls a new function that is passed a value, if there is one, and what in the access is not global.
func (a access) inFunction(e *editor, name string, result, value ir.ID, body func(h *editor, a access, value ir.ID) ir.ID) ir.ID {
	all := slices.Concat([]ir.ID{value, a.root}, a.indexes)
	isGlobal := func(id ir.ID) bool { return id == 0 || ir.IsConstant(e.Op(id)) || e.Op(id) == grammar.OpVariable }
	args := slices.DeleteFunc(slices.Clone(all), isGlobal)
	return e.call(e.helper(name, 0, result, e.typesOf(args), func(h *editor, params []ir.ID) ir.ID {
		for i, id := range all {
			if !isGlobal(id) {
				all[i], params = params[0], params[1:]
			}
		}
		return body(h, access{a.inst, all[1], all[2:], a.typ}, all[0])
	}), args...)
}
