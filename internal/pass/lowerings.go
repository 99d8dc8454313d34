package pass

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Lowerings is what --lower chooses: arithmetic to expand, and resources to declare in another way.
type Lowerings struct {
	arithmetic lower.Set
	resources  uint8 // a bit for each row of resourcePasses
}

var resourcePasses = [...]struct {
	name string
	run  func(*ir.Module) error
}{
	{"combineSamplers", combineSamplers},
	{"splitSamplers", splitSamplers},
	{"pushConstantsToBuffer", pushConstantsToBuffer},
}

// Empty reports whether nothing is chosen.
func (l *Lowerings) Empty() bool { return l.arithmetic.Empty() && l.resources == 0 }

// Add adds the names in a list that commas separate. Case does not matter.
func (l *Lowerings) Add(list string) error {
	var names []string
	for _, row := range &resourcePasses {
		names = append(names, row.name)
	}
	for name := range strings.SplitSeq(list, ",") {
		if at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) }); at >= 0 {
			l.resources |= 1 << at
		} else if err := l.arithmetic.Add(name, names...); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lowerings) run(m *ir.Module) error {
	if err := lower.Run(m, l.arithmetic); err != nil || l.resources == 0 {
		return err
	}
	if len(m.Sections[ir.EntryPoints]) != 1 {
		return errors.New("samplers and push constants can be lowered only in a module that has one entry point")
	}
	hadLines := m.TakeLines()
	if err := legalize.PickEntry(m, ""); err != nil {
		return err
	}
	legalize.Prune(m, false)
	for i, row := range &resourcePasses {
		if l.resources>>i&1 != 0 {
			if err := row.run(m); err != nil {
				return err
			}
		}
	}
	features.Declare(m)
	if hadLines {
		m.PutLines()
	}
	return nil
}

const (
	samplerShift        = 100
	pushConstantBinding = 200
)

func splitSamplers(m *ir.Module) error {
	split, err := legalize.SplitSamplers(m)
	var samplers []ir.ID
	for _, pair := range split {
		samplers = append(samplers, pair.Sampler)
	}
	legalize.Prune(m, false)
	rebind(m, samplers, samplerShift)
	return err
}

func combineSamplers(m *ir.Module) error {
	err := legalize.SpecializeCalls(m, func(typ ir.ID) bool { return legalize.IsSeparateHandle(m, typ) })
	if err != nil {
		return err
	}
	made, err := legalize.CombineSamplers(m)
	rebind(m, slices.DeleteFunc(slices.Sorted(maps.Keys(made)), func(id ir.ID) bool { return !made[id].Extra }), samplerShift)
	return err
}

func pushConstantsToBuffer(m *ir.Module) error {
	buffer := legalize.PushConstantsToBuffer(m, 0, 0)
	if buffer == 0 {
		return nil
	}
	if rebind(m, []ir.ID{buffer}, pushConstantBinding); legalize.FitsUniformBuffer(analysis.New(m).Variable(buffer).Type) {
		return nil
	}
	return legalize.BuffersToWords(m, []ir.ID{buffer})
}

// rebind adds to the bindings of some variables, and then as much more as it takes to find each a free one.
func rebind(m *ir.Module, variables []ir.ID, shift uint32) {
	index, moves := ir.NewIndex(m), map[ir.ID]bool{}
	for _, id := range variables {
		moves[id] = true
	}
	type slot struct{ set, binding uint32 }
	taken := map[slot]bool{}
	for _, isMoving := range [...]bool{false, true} {
		for _, id := range m.Sections[ir.Annotations] {
			variable := m.Target(id)
			if m.Op(id) != grammar.OpDecorate || grammar.Decoration(m.Arg(id, 1)) != grammar.DecorationBinding || moves[variable] != isMoving {
				continue
			}
			at := slot{binding: uint32(m.Arg(id, 2))}
			if at.set, _ = index.Value(variable, grammar.DecorationDescriptorSet); isMoving {
				for at.binding += shift; taken[at]; {
					at.binding++
				}
			}
			taken[at], m.Args(id)[2] = true, ir.Word(at.binding)
		}
	}
}
