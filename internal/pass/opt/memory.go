package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// space is a kind of memory. Pointers into different tracked spaces never alias.
type space uint8

const (
	untracked space = iota // every access happens as written, and may touch anything
	readOnly
	functionSpace
	privateSpace
	outputSpace
	workgroupSpace
	bufferSpace // any two buffers may be bound to the same memory
)

// fact says that memory holds a value. Facts last while control runs straight on, and
// any barrier, atomic, call or unknown instruction ends them all.
type fact struct {
	pointer, value ir.ID
	store          ir.ID // in this block, that put the value there and that nothing can have read
	space          space
}

// maxFacts keeps the cost of each access constant.
const maxFacts = 24

// rootOf returns the pointer that a series of access chains starts from.
func (o *Optimizer) rootOf(pointer ir.ID) ir.ID {
	const limit = 256 // the deepest nesting of types; only chains with no index go further
	for i := 0; i < limit && isChain(o.m.Op(pointer)); i++ {
		pointer = o.m.Arg(pointer, 0)
	}
	return pointer
}

// memoryMarks returns the marks of what a pointer points into.
func (o *Optimizer) memoryMarks(pointer ir.ID) marks {
	if o.traits.used&inherited == 0 {
		return 0
	}
	root := o.rootOf(pointer)
	found := o.marks.Get(root) | o.marks.Get(o.m.Type(root))
	if o.m.Op(root) != grammar.OpVariable && o.m.StorageClass(o.m.Type(root)) != grammar.StorageClassFunction {
		found |= o.traits.used // it could be any variable
	}
	return found & inherited
}

func (o *Optimizer) spaceOf(pointer ir.ID) space {
	typ, found := o.m.Type(pointer), o.memoryMarks(pointer)
	if o.m.Op(typ) != grammar.OpTypePointer {
		return untracked
	}
	class := o.m.StorageClass(typ)
	if class == grammar.StorageClassUniformConstant {
		return readOnly // what is said of an image is said of its texels, not of its handle
	}
	if found&(volatile|unstable) != 0 {
		return untracked
	}
	switch class {
	case grammar.StorageClassInput, grammar.StorageClassPushConstant:
		return readOnly
	case grammar.StorageClassUniform:
		if found&writable == 0 {
			return readOnly
		}
		return bufferSpace
	case grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer:
		return bufferSpace
	case grammar.StorageClassFunction:
		return functionSpace
	case grammar.StorageClassPrivate:
		return privateSpace
	case grammar.StorageClassOutput:
		return outputSpace
	case grammar.StorageClassWorkgroup:
		return workgroupSpace
	}
	return untracked
}

func (o *Optimizer) accessMask(id ir.ID) grammar.MemoryAccess {
	if o.m.Op(id) == grammar.OpLoad {
		return grammar.MemoryAccess(o.m.Arg(id, 1))
	}
	return grammar.MemoryAccess(o.m.Arg(id, 2))
}

// isPlainAccess reports whether a load or store asks for nothing but its value.
func (o *Optimizer) isPlainAccess(id ir.ID) bool {
	return o.accessMask(id)&^(grammar.MemoryAccessAligned|grammar.MemoryAccessNontemporal) == 0 && !o.has(id, pinned)
}

func (o *Optimizer) isVolatileAccess(id ir.ID) bool {
	pointer := o.m.Arg(id, 0)
	return o.accessMask(id)&grammar.MemoryAccessVolatile != 0 ||
		o.memoryMarks(pointer)&volatile != 0 && o.spaceOf(pointer) != readOnly
}

// mayAlias reports whether a pointer into the given space may overlap the fact's.
func (o *Optimizer) mayAlias(f *fact, pointer ir.ID, in space) bool {
	if f.space != in {
		return false
	}
	m := o.m
	a, indexesA := o.splitPointer(f.pointer)
	b, indexesB := o.splitPointer(pointer)
	if a != b {
		shared := in == bufferSpace || in == workgroupSpace && o.traits.workgroupAliases
		return shared || m.Op(a) != grammar.OpVariable || m.Op(b) != grammar.OpVariable
	}
	if o.isDescriptorArray(a) && len(indexesA) > 0 && len(indexesB) > 0 &&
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

func (o *Optimizer) isDescriptorArray(pointer ir.ID) bool {
	m, typ := o.m, o.m.Type(pointer)
	switch m.StorageClass(typ) {
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer:
		return m.Op(pointer) == grammar.OpVariable && m.Op(m.Pointee(typ)) != grammar.OpTypeStruct
	}
	return false
}

func (o *Optimizer) splitPointer(pointer ir.ID) (base ir.ID, indexes []ir.ID) {
	if isChain(o.m.Op(pointer)) {
		args := o.m.Args(pointer)
		return args[0], args[1:]
	}
	return pointer, nil
}

func (o *Optimizer) trackedSpace(access ir.ID) space {
	in := untracked
	if o.isPlainAccess(access) {
		in = o.spaceOf(o.m.Arg(access, 0))
	}
	if in == untracked {
		o.walk.facts = o.walk.facts[:0]
	}
	return in
}

func (o *Optimizer) visitLoad(load ir.ID) ir.ID {
	w, pointer := &o.walk, o.m.Arg(load, 0)
	in := o.trackedSpace(load)
	switch in {
	case untracked:
		return load
	case readOnly:
		return o.number(load, false)
	}
	for i := range w.facts {
		if w.facts[i].pointer == pointer {
			return w.facts[i].value
		}
	}
	for i := range w.facts {
		if f := &w.facts[i]; f.store != 0 && o.mayAlias(f, pointer, in) {
			f.store = 0
		}
	}
	w.learn(fact{pointer, load, 0, in})
	return load
}

func (o *Optimizer) visitStore(store ir.ID) ir.ID {
	w, pointer, value := &o.walk, o.m.Arg(store, 0), o.m.Arg(store, 1)
	in := o.trackedSpace(store)
	if in == untracked {
		return store
	}
	if o.isUndef(value) && in != outputSpace || slices.ContainsFunc(w.facts, func(f fact) bool { return f.pointer == pointer && f.value == value }) {
		return 0
	}
	kept := w.facts[:0]
	for _, f := range w.facts {
		if f.pointer == pointer && f.store != 0 {
			o.m.Define(f.store, grammar.OpNop, 0)
			w.changed = true
		} else if !o.mayAlias(&f, pointer, in) {
			kept = append(kept, f)
		}
	}
	w.facts = kept
	if !o.has(value, pinned) { // a conversion with a rounding mode may only be stored
		w.learn(fact{pointer, value, store, in})
	}
	return store
}

// forgetShared keeps only the facts about the invocation's own variables.
func (w *walk) forgetShared() {
	w.facts = slices.DeleteFunc(w.facts, func(f fact) bool { return f.space != functionSpace && f.space != privateSpace })
}

func (w *walk) learn(f fact) {
	if len(w.facts) == maxFacts {
		w.facts = slices.Delete(w.facts, 0, maxFacts/3)
	}
	w.facts = append(w.facts, f)
}

func (o *Optimizer) saveFacts(b int32) {
	w := &o.walk
	w.blocks[b].start = int32(len(w.saved))
	if slices.ContainsFunc(o.flow.Succs(b), func(succ int32) bool { return len(o.flow.Preds(succ)) == 1 }) {
		w.saved = append(w.saved, w.facts...)
	}
	w.blocks[b].end = int32(len(w.saved))
}

func (o *Optimizer) recallFacts(b int32) {
	w := &o.walk
	w.facts = w.facts[:0]
	if preds := o.flow.Preds(b); len(preds) == 1 {
		for _, f := range w.saved[w.blocks[preds[0]].start:w.blocks[preds[0]].end] {
			f.store = 0
			w.facts = append(w.facts, f)
		}
	}
}

// rewriteChain joins a chain to the one that it continues.
func (o *Optimizer) rewriteChain(chain ir.ID) ir.ID {
	m, args := o.m, o.m.Args(chain)
	switch base := args[0]; {
	case len(args) == 1:
		return o.ofType(m.Type(chain), base)
	case isChain(m.Op(base)) && !o.has(base, pinned):
		op := m.Op(chain)
		if m.Op(base) != op {
			op = grammar.OpAccessChain
		}
		o.words = append(append(o.words[:0], m.Args(base)...), args[1:]...)
		return o.redefine(chain, op, o.words...)
	}
	return 0
}
