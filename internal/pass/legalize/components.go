package legalize

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// mergeComponents replaces the scalars and vectors that have a part of a location by one vector of four.
func mergeComponents(m *ir.Module) error {
	isComponent := func(id ir.ID) bool {
		return m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationComponent
	}
	if !slices.ContainsFunc(m.Sections[ir.Annotations], isComponent) {
		return nil
	}
	e := edit(m)
	type slot struct {
		class           grammar.StorageClass
		location, index uint32
	}
	slotOf := func(id ir.ID) slot {
		location, _ := e.index.Value(id, grammar.DecorationLocation)
		index, _ := e.index.Value(id, grammar.DecorationIndex)
		return slot{m.StorageClass(m.Type(id)), location, index}
	}
	variables := slices.DeleteFunc(slices.Clone(m.Sections[ir.Globals]), func(id ir.ID) bool {
		return !isStageVariable(m, id) || !e.index.Has(id, grammar.DecorationLocation)
	})
	merged, isMerged := map[slot]ir.ID{}, map[ir.ID]bool{}
	for _, id := range variables {
		at := slotOf(id)
		if first, _ := e.index.Value(id, grammar.DecorationComponent); first != 0 && merged[at] == 0 {
			merged[at] = e.global(at.class, m.Vector(m.Scalar(m.Pointee(m.Type(id))), 4), "location"+strconv.Itoa(int(at.location)))
			e.copyDecorations(id, merged[at])
			isMerged[merged[at]] = true
		}
	}
	var shadows []shadow
	for _, id := range variables {
		if whole := merged[slotOf(id)]; whole != 0 {
			if m.Width(m.Pointee(m.Type(id))) != m.Width(m.Pointee(m.Type(whole))) || m.Width(m.Pointee(m.Type(id))) > 32 {
				return Refuse(m, id, "a location that is shared by numbers of 64 bits or of different widths", "")
			}
			shadows = append(shadows, e.componentsOf(whole, id))
		}
	}
	e.remove(ir.Annotations, func(id ir.ID) bool { // the other parts may need full precision
		return isComponent(id) || isMerged[m.Target(id)] && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationRelaxedPrecision
	})
	err := e.shadow(shadows)
	e.finish()
	return err
}

// componentsOf returns the shadow of a variable that lies in some components of another.
func (e *editor) componentsOf(whole, variable ir.ID) shadow {
	typ := e.Pointee(e.Type(variable))
	first, _ := e.index.Value(variable, grammar.DecorationComponent)
	component := func(i int) ir.ID { return e.chain(whole, e.ConstUint(first+uint32(i))) }
	load := func() ir.ID {
		parts := make([]ir.Word, e.Components(typ))
		for i := range parts {
			parts[i] = e.Bitcast(e.Scalar(typ), e.Load(component(i)))
		}
		return e.Join(parts...)
	}
	store := func(value ir.ID) {
		for i := range e.Components(typ) {
			e.Store(component(i), e.Bitcast(e.Scalar(e.Pointee(e.Type(whole))), e.component(value, i)))
		}
	}
	return shadow{variable, load, store}
}
