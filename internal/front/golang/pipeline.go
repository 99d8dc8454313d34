package golang

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// stageInterface is what an entry point must agree on with the other stage of its pipeline.
type stageInterface struct {
	name           string
	model          grammar.ExecutionModel
	passed         map[uint32]*root // the outputs of a vertex shader, or the inputs of a fragment shader, by location
	resourcesBound []binding
}

// binding is a resource that has a descriptor.
type binding struct {
	set, number uint32
	variable    *root
}

// mismatch is something that two stages disagree on.
type mismatch struct {
	at    *root
	text  string
	other note
}

// matchStages checks that each fragment shader fits one of the package's vertex shaders, if it has any.
// Where only one entry point is compiled it may be meant for a stage from elsewhere, so that is only a warning.
func (c *compiler) matchStages(compiled []stageInterface, all []*types.Func) {
	stages, report := compiled, c.ErrorAt
	if len(compiled) < len(all) {
		stages, report = append(c.otherStages(compiled[0], all), compiled[0]), c.WarnAt
	}
	for _, fragment := range stages {
		var fewest []mismatch
		for _, vertex := range stages {
			if vertex.model != grammar.ExecutionModelVertex || fragment.model != grammar.ExecutionModelFragment {
				continue
			}
			found := c.mismatches(vertex, fragment)
			if fewest == nil || len(found) < len(fewest) {
				fewest = found
			}
		}
		for _, m := range fewest {
			report(m.at.pos, "%s", m.text)
			c.NoteAt(m.other.pos, "%s", m.other.text)
		}
	}
}

// otherStages compiles, apart and in silence, the entry points that one may share a pipeline with.
func (c *compiler) otherStages(one stageInterface, all []*types.Func) (others []stageInterface) {
	all = slices.DeleteFunc(slices.Clone(all), func(fn *types.Func) bool { return c.stageOf(fn).stage == front.Compute })
	if len(all) != 2 || one.model == grammar.ExecutionModelGLCompute {
		return nil // which of several belong together is anyone's guess
	}
	for _, fn := range all {
		if c.stageOf(fn).model != one.model {
			scratch := c.scratch(&front.Options{Target: c.Target, Imports: true})
			attempt(func() { others = append(others, scratch.compileEntryPoint(fn, fn.Name())) })
		}
	}
	return others
}

// mismatches never returns nil.
func (c *compiler) mismatches(vertex, fragment stageInterface) []mismatch {
	found := []mismatch{}
	for _, location := range slices.Sorted(maps.Keys(fragment.passed)) {
		in, out := fragment.passed[location], vertex.passed[location]
		switch {
		case out == nil:
			found = append(found, mismatch{in, fmt.Sprintf("%s reads %s from location %d, where %s has no output", fragment.name, in.name, location, vertex.name),
				note{spanOf(c.root.Scope().Lookup(vertex.name)), vertex.name + " is declared here"}})
		case !sameForm(in.t, out.t):
			found = append(found, mismatch{in, fmt.Sprintf("%s reads %s from location %d as %s, but %s writes %s there",
				fragment.name, in.name, location, c.spell(in.t.source), vertex.name, c.spell(out.t.source)), note{out.pos, out.name + " is declared here"}})
		}
	}
	earlier := map[[2]uint32]*root{}
	for _, b := range vertex.resourcesBound {
		earlier[[2]uint32{b.set, b.number}] = b.variable
	}
	for _, b := range fragment.resourcesBound {
		if other := earlier[[2]uint32{b.set, b.number}]; other != nil && c.descriptorOf(other) != c.descriptorOf(b.variable) {
			found = append(found, mismatch{b.variable, fmt.Sprintf("set %d, binding %d is %s in %s, but %s in %s", b.set, b.number,
				c.descriptorOf(b.variable), fragment.name, c.descriptorOf(other), vertex.name), note{other.pos, other.name + " is declared here"}})
		}
	}
	return found
}

// sameForm reports whether two types of inputs or outputs, which may be of different modules, hold the same numbers.
func sameForm(a, b *typ) bool {
	switch {
	case a.kind != b.kind || a.length != b.length || len(a.fields) != len(b.fields):
		return false
	case a.elem != nil:
		return sameForm(a.elem, b.elem)
	case a.fields != nil:
		return sameForm(a.fields[0].t, b.fields[0].t)
	}
	return deviceKind(a) == deviceKind(b)
}

func deviceKind(number *typ) types.BasicKind {
	switch kind := number.source.Underlying().(*types.Basic).Kind(); kind {
	case types.Int:
		return types.Int32
	case types.Uint, types.Uintptr:
		return types.Uint32
	default:
		return kind
	}
}

func (c *compiler) descriptorOf(r *root) string {
	switch {
	case r.isUniform:
		return "a uniform buffer"
	case !isHandle(r.t):
		return "a storage buffer"
	case r.t.kind == kindArray:
		return "an array of " + strconv.Itoa(r.t.length) + " " + c.special[r.t.elem.source.Underlying()]
	}
	return "a " + c.special[r.t.source.Underlying()]
}
