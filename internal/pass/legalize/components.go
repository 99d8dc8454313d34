package legalize

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// packedVariables returns the stage variables that start after a location's first component, or have a member that does.
func packedVariables(m *ir.Module) map[ir.ID]bool {
	targets := map[ir.ID]bool{}
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationComponent && m.Arg(id, 2) != 0 ||
			m.Op(id) == grammar.OpMemberDecorate && grammar.Decoration(m.Arg(id, 2)) == grammar.DecorationComponent && m.Arg(id, 3) != 0 {
			targets[m.Target(id)] = true
		}
	}
	if len(targets) == 0 {
		return nil
	}
	packed := map[ir.ID]bool{}
	for _, id := range m.Sections[ir.Globals] {
		if isStageVariable(m, id) && (targets[id] || targets[m.WithoutArrays(m.Pointee(m.Type(id)))]) {
			packed[id] = true
		}
	}
	return packed
}

// sharingWith returns the stage variables of some classes that have a location in common with a packed one.
func sharingWith(m *ir.Module, packed map[ir.ID]bool, classes map[grammar.StorageClass]bool) map[ir.ID]bool {
	if len(packed) == 0 {
		return nil
	}
	type slot struct {
		class    grammar.StorageClass
		location uint32
	}
	index, taken, sharing := ir.NewIndex(m), map[slot]bool{}, map[ir.ID]bool{}
	for id := range packed {
		for _, location := range locationsOf(m, index, id) {
			taken[slot{m.StorageClass(m.Type(id)), location}] = true
		}
	}
	for _, id := range m.Sections[ir.Globals] {
		if class := m.StorageClass(m.Type(id)); isStageVariable(m, id) && classes[class] {
			sharing[id] = slices.ContainsFunc(locationsOf(m, index, id), func(location uint32) bool { return taken[slot{class, location}] })
		}
	}
	return sharing
}

// locationsOf lists the locations of a stage variable, as far as one could be flattened. A built-in has none.
func locationsOf(m *ir.Module, index *ir.Index, variable ir.ID) (list []uint32) {
	next, located := index.Value(variable, grammar.DecorationLocation)
	parts := 0
	var walk func(typ ir.ID)
	walk = func(typ ir.ID) {
		if !isAggregate(m, typ) {
			for i := 0; located && i < locationCount(m, typ); i++ {
				list, next = append(list, next), next+1
			}
			return
		}
		for i := 0; i < m.PartCount(typ) && parts < 2*maxStageVariables; i++ {
			if own, found := index.MemberValue(typ, i, grammar.DecorationLocation); found {
				next, located = own, true
			}
			parts++
			walk(m.Element(typ, i))
		}
	}
	walk(m.Pointee(m.Type(variable)))
	return list
}

// locationCount returns how many locations a scalar or a vector takes.
func locationCount(m *ir.Module, typ ir.ID) int { return (m.Components(typ)*m.Width(typ) + 127) / 128 }

// mergeComponents replaces the scalars and vectors of some classes that have a part of a location by one vector of four.
func mergeComponents(m *ir.Module, classes map[grammar.StorageClass]bool) error {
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
		return !isStageVariable(m, id) || !classes[m.StorageClass(m.Type(id))] || !e.index.Has(id, grammar.DecorationLocation)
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
		kind := grammar.Decoration(m.Arg(id, 1))
		return isMerged[m.Target(id)] && (kind == grammar.DecorationComponent || kind == grammar.DecorationRelaxedPrecision)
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
