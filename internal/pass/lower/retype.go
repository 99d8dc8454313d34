package lower

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// retyper gives every integer of some widths another type, and then mends the instructions that compute with them.
type retyper struct {
	*expander
	widths widths
	before []ir.ID // by ID: the type that it had
}

// typeBefore returns the type that a value had in the original module.
func (r *retyper) typeBefore(id ir.ID) ir.ID {
	if int(id) < len(r.before) {
		return r.before[id]
	}
	return r.Type(id)
}

// changed reports whether the value's type was replaced.
func (r *retyper) changed(id ir.ID) bool { return r.widths.has(r.Module, r.typeBefore(id)) }

func (r *retyper) refuse(id ir.ID) error {
	what := r.Op(id).String()
	if r.Op(id) == ext {
		what = "an instruction of " + r.Text(r.Arg(id, 0), 0)
	}
	return unsupported(r.Module, id, what+" on integers of other than 32 bits")
}

// replaceTypes puts what replacement returns in the place of each scalar and vector type of the widths.
func (r *retyper) replaceTypes(replacement func(typ ir.ID) ir.ID) error {
	m := r.Module
	r.before = make([]ir.ID, m.Len())
	for id := range r.before {
		r.before[id] = m.Type(ir.ID(id))
	}
	for _, id := range m.Sections[ir.Globals] {
		switch op := m.Op(id); {
		case op == grammar.OpTypeInt || op == grammar.OpTypeVector:
			if r.widths.has(m, id) {
				m.Replace(id, replacement(id))
			}
		case op == grammar.OpConstantDataKHR || op == grammar.OpSpecConstantDataKHR: // whose elements are packed
			if r.widths.has(m, m.Element(m.Type(id), 0)) {
				return r.refuse(id)
			}
		case ir.IsType(op) && !slices.Contains(containers[:], op):
			for _, part := range m.Refs(id) {
				if r.widths.has(m, part) {
					return r.refuse(id)
				}
			}
		}
	}
	mergeFunctionTypes(m)
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool { return m.Resolve(m.Target(id)) != m.Target(id) })
	}
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Resolve(id) != id })
	m.ApplyReplacements()
	m.Reintern()
	return nil
}

// containers are the types that mean the same whatever they hold.
var containers = [...]grammar.Op{
	grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypeStruct, grammar.OpTypePointer, grammar.OpTypeFunction,
}

// mergeFunctionTypes replaces those that have become equal, which SPIR-V forbids, by the first.
func mergeFunctionTypes(m *ir.Module) {
	first := map[string]ir.ID{}
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpTypeFunction {
			continue
		}
		m.ResolveOperands(id)
		if key := fmt.Sprint(m.Args(id)); first[key] == 0 {
			first[key] = id
		} else {
			m.Replace(id, first[key])
		}
	}
}

// mendFunctions calls mend on each instruction that makes or takes a changed value. It emits what must
// come before the instruction, changes that in place, and reports whether it could.
func (r *retyper) mendFunctions(mend func(id ir.ID) bool) error {
	for _, f := range r.Functions {
		for b := range f.Blocks {
			block := &f.Blocks[b]
			merge := r.Merge(block)
			for _, id := range block.Insts {
				if id == merge {
					continue
				}
				if r.At, r.result = r.Pos(id), r.Type(id); r.needsMending(id) && !mend(id) {
					return r.refuse(id)
				}
				if merge != 0 && ir.IsTerminator(r.Op(id)) {
					r.Place(merge)
				}
				r.Place(id)
			}
			block.Insts = r.Take()
		}
	}
	r.dropWrapPromises()
	sortGlobals(r.Module)
	return nil
}

// moves are the instructions that pass a value on without looking into it.
var moves = [...]grammar.Op{
	grammar.OpLoad, grammar.OpStore, grammar.OpPhi, grammar.OpCopyObject, grammar.OpUndef, grammar.OpVariable,
	grammar.OpFunctionCall, grammar.OpReturnValue, grammar.OpCompositeExtract, grammar.OpCompositeInsert,
}

func (r *retyper) needsMending(id ir.ID) bool {
	if slices.Contains(moves[:], r.Op(id)) || r.Op(id) == ext && opt.IsDebugSet(r.Text(r.Arg(id, 0), 0)) {
		return false
	}
	for _, operand := range r.Refs(id) {
		if r.changed(operand) {
			return true
		}
	}
	return r.changed(id)
}

// become makes the instruction a copy of a value, so that its uses, name and decorations need no change.
func (r *retyper) become(id ir.ID, v value) {
	r.Define(id, grammar.OpCopyObject, r.Type(id), v.as(r.Type(id)).id)
}

// dropWrapPromises removes the decorations that a copy cannot have.
func (r *retyper) dropWrapPromises() {
	r.Sections[ir.Annotations] = slices.DeleteFunc(r.Sections[ir.Annotations], func(id ir.ID) bool {
		kind := grammar.Decoration(r.Arg(id, 1))
		return r.Op(id) == grammar.OpDecorate && r.Op(r.Target(id)) == grammar.OpCopyObject &&
			(kind == grammar.DecorationNoSignedWrap || kind == grammar.DecorationNoUnsignedWrap || kind == grammar.DecorationFPRoundingMode)
	})
}

// sortGlobals moves each type and constant ahead of its first use. Pointers that may be declared forward stay.
func sortGlobals(m *ir.Module) {
	placed := make([]bool, m.Len())
	sorted := make([]ir.ID, 0, len(m.Sections[ir.Globals]))
	var place, hoist func(id ir.ID)
	hoist = func(id ir.ID) {
		if op := m.Op(id); ir.IsConstant(op) || ir.IsType(op) && (op != grammar.OpTypePointer || m.StorageClass(id) != grammar.StorageClassPhysicalStorageBuffer) {
			place(id)
		}
	}
	place = func(id ir.ID) {
		if placed[id] {
			return
		}
		placed[id] = true
		hoist(m.Type(id))
		for _, operand := range m.Refs(id) {
			hoist(operand)
		}
		sorted = append(sorted, id)
	}
	for _, id := range m.Sections[ir.Globals] {
		place(id)
	}
	m.Sections[ir.Globals] = sorted
}
