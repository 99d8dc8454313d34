package flow

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SpillPhis turns the phis of the chosen blocks into loads of variables that each
// predecessor stores to. The tree must describe f, and still does afterwards.
func (r *Rewriter) SpillPhis(m *ir.Module, f *ir.Function, chosen func(b int32) bool) {
	r.m, r.f = m, f
	for b := range int32(len(f.Blocks)) {
		if m.Op(f.Blocks[b].Insts[0]) != grammar.OpPhi || !chosen(b) {
			continue
		}
		for _, phi := range Phis(m, &f.Blocks[b]) {
			variable := r.local(m.Type(phi))
			for args := m.Args(phi); len(args) > 0; args = args[2:] {
				r.atEnd(r.Index(args[1]), r.m.NewInstAt(phi, grammar.OpStore, 0, variable, args[0]))
			}
			m.Define(phi, grammar.OpLoad, m.Type(phi), variable)
		}
	}
	r.placeLocals()
}

// SpillUses passes a value through a variable wherever cut says that its block is cut off
// from the block of a use. What no variable can hold, such as a pointer or an image, is
// computed again at the use. The tree must describe f, and still does afterwards.
func (r *Rewriter) SpillUses(m *ir.Module, f *ir.Function, cut func(def, use int32) bool) {
	r.m, r.f = m, f
	for b := range f.Blocks {
		for _, id := range f.Blocks[b].Insts {
			r.home.Set(id, int32(b)+1)
		}
	}
	isCut := func(value ir.ID, use int32) bool {
		def := r.home.Get(value) - 1
		return def != None && def != use && cut(def, use)
	}
	r.SpillPhis(m, f, func(b int32) bool {
		for _, phi := range Phis(m, &f.Blocks[b]) {
			for args := m.Args(phi); len(args) > 0; args = args[2:] {
				if isCut(args[0], r.Index(args[1])) {
					return true
				}
			}
		}
		return false
	})
	for b := range int32(len(f.Blocks)) {
		r.reloadIn(b, isCut)
	}
	for b := range f.Blocks {
		r.storeIn(&f.Blocks[b])
	}
	r.placeLocals()
}

func (r *Rewriter) reloadIn(b int32, isCut func(ir.ID, int32) bool) {
	block, phis := &r.f.Blocks[b], Phis(r.m, &r.f.Blocks[b])
	var reloads []ir.ID
	for _, id := range block.Insts[len(phis):] {
		reloads = r.reloadOperands(reloads, id, b, isCut)
	}
	// A value that is cut off comes from another block, so the top of this one will do.
	block.Insts = slices.Insert(block.Insts, len(phis), reloads...)
}

func (r *Rewriter) reloadOperands(reloads []ir.ID, user ir.ID, b int32, isCut func(ir.ID, int32) bool) []ir.ID {
	m := r.m
	for i, value := range m.Refs(user) {
		if !isCut(value, b) {
			continue
		}
		if m.IsDebugInfo(user) { // which must not change the code
			undef := m.Undef(m.Type(value))
			m.Args(user)[i] = undef
			continue
		}
		var again ir.ID
		if isDerivedHandle(m, value) {
			again = m.Copy(m, value)
			reloads = r.reloadOperands(reloads, again, b, isCut)
			if r.Copied != nil {
				r.Copied(value, again)
			}
		} else {
			if r.spilled.Get(value) == 0 {
				r.spilled.Set(value, r.local(m.Type(value)))
			}
			again = m.NewInstAt(user, grammar.OpLoad, m.Type(value), r.spilled.Get(value))
		}
		m.Args(user)[i] = again
		reloads = append(reloads, again)
	}
	return reloads
}

// isDerivedHandle reports whether the value is a pointer or an opaque object that follows
// from its operands alone.
func isDerivedHandle(m *ir.Module, value ir.ID) bool {
	switch m.Op(value) {
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpImageTexelPointer,
		grammar.OpUntypedAccessChainKHR, grammar.OpUntypedInBoundsAccessChainKHR, grammar.OpSampledImage, grammar.OpImage,
		grammar.OpConvertUToAccelerationStructureKHR:
		return true
	case grammar.OpLoad:
		return m.StorageClass(m.Type(m.Arg(value, 0))) == grammar.StorageClassUniformConstant
	case grammar.OpCopyObject:
		return m.Op(m.Type(value)) == grammar.OpTypePointer || isDerivedHandle(m, m.Arg(value, 0))
	}
	return false
}

// storeIn stores the block's spilled values, and clears their entries in the tables.
func (r *Rewriter) storeIn(block *ir.Block) {
	var stores []ir.ID
	for _, id := range block.Insts {
		r.home.Set(id, 0)
		if variable := r.spilled.Get(id); variable != 0 {
			stores = append(stores, r.m.NewInstAt(id, grammar.OpStore, 0, variable, id))
			r.spilled.Set(id, 0)
		}
	}
	block.Insts = slices.Insert(block.Insts, BodyEnd(r.m, block), stores...)
}

func (r *Rewriter) local(typ ir.ID) ir.ID {
	const class = grammar.StorageClassFunction
	id := r.m.NewInst(grammar.OpVariable, r.m.Pointer(class, typ), ir.Word(class))
	if r.m.Op(typ) == grammar.OpTypePointer && r.m.StorageClass(typ) == grammar.StorageClassPhysicalStorageBuffer {
		r.m.Decorate(id, grammar.DecorationAliasedPointer)
	}
	r.locals = append(r.locals, id)
	return id
}

func (r *Rewriter) placeLocals() {
	entry := &r.f.Blocks[0]
	entry.Insts, r.locals = slices.Insert(entry.Insts, 0, r.locals...), r.locals[:0]
}
