package legalize

import (
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ExpandLogicalCopies replaces each OpCopyLogical by a call to a function that copies part by part,
// one for each pair of types. Array lengths must have been frozen.
func ExpandLogicalCopies(m *ir.Module) error {
	isCopy := func(id ir.ID) bool { return m.Op(id) == grammar.OpCopyLogical }
	if !anyInst(m, isCopy) {
		return nil
	}
	c := logicalCopier{helpers: map[[2]ir.ID]ir.ID{}}
	e := edit(m)
	e.rewrite(func(id ir.ID) bool {
		if isCopy(id) {
			m.Define(id, grammar.OpFunctionCall, m.Type(id), c.helper(e, m.Type(id), m.Type(m.Arg(id, 0))), m.Arg(id, 0))
		}
		return true
	})
	e.finish()
	return c.err
}

type logicalCopier struct {
	helpers map[[2]ir.ID]ir.ID
	err     error
}

func (c *logicalCopier) helper(e *editor, to, from ir.ID) ir.ID {
	key, count := [...]ir.ID{to, from}, e.PartCount(to)
	if count > ir.MaxOperands {
		c.err, count = Refuse(e.Module, 0, "a copy of more than 65,532 elements between layouts", ""), 0
	}
	if c.helpers[key] == 0 {
		c.helpers[key] = e.helper("convert", grammar.FunctionControlConst, to, []ir.ID{from}, func(h *editor, args []ir.ID) ir.ID {
			h.Name(args[0], "x")
			return h.Emit(grammar.OpCompositeConstruct, to, collect(count, func(i int) ir.ID {
				part := h.Extract(args[0], i)
				if want := h.Element(to, i); want != h.Type(part) {
					return h.call(c.helper(h, want, h.Type(part)), part)
				}
				return part
			})...)
		})
	}
	return c.helpers[key]
}

// expandMemoryCopies turns each OpCopyMemory between typed pointers into a load and a store.
func expandMemoryCopies(m *ir.Module) {
	e := edit(m)
	e.rewrite(func(id ir.ID) bool {
		to, from := m.Arg(id, 0), m.Arg(id, 1)
		if m.Op(id) != grammar.OpCopyMemory || m.Pointee(m.Type(to)) != m.Pointee(m.Type(from)) {
			return true
		}
		writing, reading := memoryOperandsOf(m, id)
		value := e.Emit(grammar.OpLoad, m.Pointee(m.Type(from)), append([]ir.Word{from}, reading...)...)
		m.Define(id, grammar.OpStore, 0, append([]ir.Word{to, value}, writing...)...)
		return true
	})
}

// memoryOperandsOf returns those of a copy's target and of its source. If it has only one list, that is for both.
func memoryOperandsOf(m *ir.Module, id ir.ID) (writing, reading []ir.Word) {
	list := slices.Clone(m.Args(id)[2:])
	if len(list) == 0 {
		return nil, nil
	}
	if second := slices.Index(m.Kinds(id)[3:], grammar.KindMemoryAccess); second >= 0 {
		return list[:1+second], list[1+second:]
	}
	without := func(scoped grammar.MemoryAccess) []ir.Word {
		const haveOperands = grammar.MemoryAccessAligned | grammar.MemoryAccessMakePointerAvailable
		mask := grammar.MemoryAccess(list[0])
		if mask&scoped == 0 {
			return list
		}
		at := 1 + bits.OnesCount32(uint32(mask&haveOperands&(scoped-1)))
		return slices.Concat([]ir.Word{ir.Word(mask &^ scoped)}, list[1:at], list[at+1:])
	}
	return without(grammar.MemoryAccessMakePointerVisible), without(grammar.MemoryAccessMakePointerAvailable)
}

// shortenCopies has each copy of a pointer or a resource pass over the copies before it, unless that would lose a
// NonUniform. No variable can hold these, so every use follows them back, and a long chain would take quadratic time.
// To spare every module another walk, it also reports whether there is an OpCopyMemory.
func shortenCopies(m *ir.Module) (copiesMemory bool) {
	isCopy := func(id ir.ID) bool {
		return m.Op(id) == grammar.OpCopyObject || ir.IsChain(m.Op(id)) && len(m.Args(id)) == 1
	}
	var index *ir.Index
	for id := range m.Code() {
		copiesMemory = copiesMemory || m.Op(id) == grammar.OpCopyMemory
		if !isCopy(id) || !isCopy(m.Arg(id, 0)) || m.Op(m.Type(id)) != grammar.OpTypePointer && !isHandle(m, m.Type(id)) {
			continue
		}
		if index == nil {
			index = ir.NewIndex(m)
		}
		isMarked := index.Has(id, grammar.DecorationNonUniform)
		for from := m.Arg(id, 0); isCopy(from) && (isMarked || !index.Has(from, grammar.DecorationNonUniform)); from = m.Arg(id, 0) {
			m.Args(id)[0] = m.Arg(from, 0)
		}
	}
	return copiesMemory
}
