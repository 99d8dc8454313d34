package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// forwarder replaces a load by the value that memory is known to hold, and drops stores that
// change nothing or are overwritten unread. It is a part of the simplifier's walk.
//
// What it knows lasts while control runs straight on. A barrier, an atomic, a call or an
// unknown instruction ends it all.
type forwarder struct {
	*editor
	known []knownValue // at this point
	saved []knownValue // at the ends of earlier blocks
	spans [][2]int32   // by block: its part of saved
}

// knownValue says that memory holds a value.
type knownValue struct {
	pointer, value ir.ID
	store          ir.ID // in this block, that put the value there and that nothing can have read
	space          space
}

// maxKnownValues keeps the cost of each access constant.
const maxKnownValues = 24

func (fw *forwarder) begin(e *editor) {
	fw.editor, fw.saved, fw.spans = e, fw.saved[:0], ir.Zeroed(fw.spans, len(e.f.Blocks))
}

func (fw *forwarder) enterBlock(b int32) {
	fw.forgetAll()
	if preds := fw.flow.Preds(b); len(preds) == 1 {
		span := fw.spans[preds[0]]
		for _, k := range fw.saved[span[0]:span[1]] {
			k.store = 0
			fw.known = append(fw.known, k)
		}
	}
}

func (fw *forwarder) leaveBlock(b int32) {
	start := len(fw.saved)
	if slices.ContainsFunc(fw.flow.Succs(b), func(succ int32) bool { return len(fw.flow.Preds(succ)) == 1 }) {
		fw.saved = append(fw.saved, fw.known...)
	}
	fw.spans[b] = [2]int32{int32(start), int32(len(fw.saved))}
}

func (fw *forwarder) forgetAll() { fw.known = fw.known[:0] }

// forgetShared keeps only what is known of the invocation's own variables.
func (fw *forwarder) forgetShared() {
	fw.known = slices.DeleteFunc(fw.known, func(k knownValue) bool { return k.space != functionSpace && k.space != privateSpace })
}

func (fw *forwarder) learn(k knownValue) {
	if len(fw.known) == maxKnownValues {
		fw.known = slices.Delete(fw.known, 0, maxKnownValues/3)
	}
	fw.known = append(fw.known, k)
}

// access returns the space of a load or store, after forgetting everything if that is untracked.
func (fw *forwarder) access(id ir.ID) space {
	in := untracked
	if fw.isPlainAccess(id) {
		in = fw.spaceOf(fw.m.Arg(id, 0))
	}
	if in == untracked {
		fw.forgetAll()
	}
	return in
}

// load returns the value that a load from a tracked space gives, which may be the load itself.
func (fw *forwarder) load(load ir.ID, in space) ir.ID {
	pointer := fw.m.Arg(load, 0)
	for i := range fw.known {
		if fw.known[i].pointer == pointer {
			return fw.known[i].value
		}
	}
	for i := range fw.known {
		if k := &fw.known[i]; k.store != 0 && fw.mayAlias(k, pointer, in) {
			k.store = 0
		}
	}
	fw.learn(knownValue{pointer, load, 0, in})
	return load
}

// store reports whether a store is needed, and whether it has turned an earlier one into OpNop.
func (fw *forwarder) store(store ir.ID) (needed, overwrote bool) {
	pointer, value, in := fw.m.Arg(store, 0), fw.m.Arg(store, 1), fw.access(store)
	if in == untracked {
		return true, false
	}
	if fw.isUndef(value) && in != outputSpace || slices.ContainsFunc(fw.known, func(k knownValue) bool { return k.pointer == pointer && k.value == value }) {
		return false, false
	}
	kept := fw.known[:0]
	for _, k := range fw.known {
		if k.pointer == pointer && k.store != 0 {
			fw.m.Define(k.store, grammar.OpNop, 0)
			overwrote = true
		} else if !fw.mayAlias(&k, pointer, in) {
			kept = append(kept, k)
		}
	}
	fw.known = kept
	if !fw.has(value, pinned) { // a conversion with a rounding mode may only be stored
		fw.learn(knownValue{pointer, value, store, in})
	}
	return true, overwrote
}

// mayAlias reports whether a pointer into the given space may overlap the known value's.
func (fw *forwarder) mayAlias(k *knownValue, pointer ir.ID, in space) bool {
	if k.space != in {
		return false
	}
	m := fw.m
	a, indexesA := splitPointer(m, k.pointer)
	b, indexesB := splitPointer(m, pointer)
	if a != b {
		shared := in == bufferSpace || in == workgroupSpace && fw.traits.workgroupAliases
		return shared || m.Op(a) != grammar.OpVariable || m.Op(b) != grammar.OpVariable
	}
	if fw.isDescriptorArray(a) && len(indexesA) > 0 && len(indexesB) > 0 &&
		(indexesA[0] != indexesB[0] || m.Op(m.Element(m.Pointee(m.Type(a)), 0)) != grammar.OpTypeStruct) {
		return true // they may be in two buffers, at any offset from one another
	}
	for i := range min(len(indexesA), len(indexesB)) {
		if indexesA[i] != indexesB[i] {
			x, constantX := m.ConstBits(indexesA[i])
			y, constantY := m.ConstBits(indexesB[i])
			if constantX && constantY && x != y {
				return false
			}
		}
	}
	return true
}

func splitPointer(m *ir.Module, pointer ir.ID) (base ir.ID, indexes []ir.ID) {
	if ir.IsChain(m.Op(pointer)) {
		args := m.Args(pointer)
		return args[0], args[1:]
	}
	return pointer, nil
}
