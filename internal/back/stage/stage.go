package stage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// Stage describes a legalized module.
type Stage struct {
	Module *ir.Module
	Info   *Memory
	Entry  analysis.EntryPoint
	Size   []uint32 // of a workgroup, by default

	// Slots has a binding for each resource. Its Views are the variables that the code uses, which may be none.
	Slots *slots.Table
	// Inputs and Outputs are the scalars and vectors that have locations, in order. An input may be unused.
	Inputs, Outputs []analysis.Variable
	// BuiltIns are the built-in variables that the code uses or initializes.
	BuiltIns []analysis.Variable

	used, compared []bool
	spins          map[ir.ID]bool // by function, if the shader discards: see maySpin
	counters       counters
	constants      []analysis.SpecConstant // as they were before any was frozen
}

// Describe is the last pass. It prunes the module, and fills in the rest of s.
func (s *Stage) Describe(m *ir.Module) error {
	s.used = legalize.Prune(m, false)
	s.refresh()
	if slices.ContainsFunc(m.Functions, func(f *ir.Function) bool { return legalize.HasDiscard(m, f) }) {
		s.spins, s.counters.bounds = map[ir.ID]bool{}, map[ir.ID]ir.ID{}
	}
	s.compared = analysis.DepthCompared(m, m.Functions)
	for _, b := range s.Slots.Bindings {
		b.Views = slices.DeleteFunc(b.Views, func(id ir.ID) bool { return id == 0 || !s.Uses(id) })
	}
	for _, id := range s.Variables(grammar.StorageClassInput, grammar.StorageClassOutput) {
		switch v := s.Info.Variable(id); {
		case v.BuiltIn.Set && (s.Uses(id) || m.Arg(id, 1) != 0):
			s.BuiltIns = append(s.BuiltIns, v)
		case v.BuiltIn.Set:
		case v.Class == grammar.StorageClassInput:
			s.Inputs = append(s.Inputs, v)
		default:
			s.Outputs = append(s.Outputs, v)
		}
	}
	for _, list := range [...][]analysis.Variable{s.Inputs, s.Outputs} {
		slices.SortFunc(list, func(a, b analysis.Variable) int {
			return cmp.Or(cmp.Compare(a.Location.Value, b.Location.Value), cmp.Compare(a.Index.Value, b.Index.Value),
				cmp.Compare(a.Component.Value, b.Component.Value))
		})
	}
	return nil
}

// Uses reports whether the code names a global variable.
func (s *Stage) Uses(variable ir.ID) bool { return s.used[variable] }

// Variables lists the global variables of some storage classes.
func (s *Stage) Variables(classes ...grammar.StorageClass) (list []ir.ID) {
	for _, id := range s.Module.Sections[ir.Globals] {
		if s.Module.Op(id) == grammar.OpVariable && slices.Contains(classes, grammar.StorageClass(s.Module.Arg(id, 0))) {
			list = append(list, id)
		}
	}
	return list
}

// BuiltIn returns the first variable in BuiltIns that is one of those, or zero.
func (s *Stage) BuiltIn(kinds ...grammar.BuiltIn) ir.ID {
	for _, v := range s.BuiltIns {
		if slices.Contains(kinds, grammar.BuiltIn(v.BuiltIn.Value)) {
			return v.ID
		}
	}
	return 0
}

// Is reports whether the shader is of that stage.
func (s *Stage) Is(model grammar.ExecutionModel) bool { return s.Entry.Model == model }

// HasMode reports whether the entry point has one of the execution modes.
func (s *Stage) HasMode(modes ...grammar.ExecutionMode) bool {
	return slices.ContainsFunc(s.Module.Sections[ir.ExecutionModes], func(id ir.ID) bool {
		return slices.Contains(modes, grammar.ExecutionMode(s.Module.Arg(id, 1)))
	})
}

// RunsPerSample reports whether a fragment shader asks to run once for each sample.
func (s *Stage) RunsPerSample() bool {
	return s.BuiltIn(grammar.BuiltInSampleId, grammar.BuiltInSamplePosition) != 0 ||
		slices.ContainsFunc(s.Inputs, func(v analysis.Variable) bool {
			return s.Uses(v.ID) && s.Info.Index.Has(v.ID, grammar.DecorationSample)
		})
}

// HasInterlock reports whether fragments at one place must take turns at their writable resources.
func (s *Stage) HasInterlock() bool {
	return s.HasMode(grammar.ExecutionModePixelInterlockOrderedEXT, grammar.ExecutionModePixelInterlockUnorderedEXT,
		grammar.ExecutionModeSampleInterlockOrderedEXT, grammar.ExecutionModeSampleInterlockUnorderedEXT)
}

// IsCompared reports whether the variable or parameter behind an image or a sampler takes part in a depth comparison.
func (s *Stage) IsCompared(handle ir.ID) bool {
	return s.compared[legalize.HandleRoot(s.Module, handle)]
}

// IsZero reports whether a value is a constant whose numbers are all zero.
func (s *Stage) IsZero(id ir.ID) bool {
	return ir.IsConstant(s.Module.Op(id)) && !slices.ContainsFunc(s.Info.Value(id), func(bits uint64) bool { return bits != 0 })
}

// NewMap starts the map, and claims the names that others must avoid: the entry point's, and see claimMembers.
func (s *Stage) NewMap(p *printer.Printer, options *translation.Options, usualName string) (host.Map, error) {
	name := cmp.Or(options.RenameEntry, usualName)
	if !p.IsIdentifier(name) || !p.Claim(name) {
		return host.Map{}, fmt.Errorf("%q cannot be the name of an entry point in %s", name, options.Target.Name)
	}
	s.claimMembers(p)
	return host.Map{Entry: host.Entry{Name: name, WorkgroupSize: s.Size}}, nil
}

// claimMembers keeps structs from having the name of a member, which in C++ would hide the type from the members after it.
func (s *Stage) claimMembers(p *printer.Printer) {
	var structs []ir.ID
	stems := map[string]bool{}
	stem := func(name string) string { return strings.TrimRight(name, "_0123456789") }
	for _, id := range s.Module.Sections[ir.Globals] {
		if s.Module.Op(id) == grammar.OpTypeStruct {
			structs, stems[stem(cmp.Or(s.Info.Index.Name(id), "Struct"))] = append(structs, id), true
		}
	}
	for _, id := range structs {
		for i := range s.Module.Args(id) {
			if name := p.Member(id, i); stems[stem(name)] {
				p.Claim(name)
			}
		}
	}
}

// Constants describes the specialization constants for the map. It has declare write each that is still open.
func (s *Stage) Constants(p *printer.Printer, declare func(id ir.ID, c *host.Constant)) (list []host.Constant) {
	for _, c := range s.constants {
		listed := translation.Constant(s.Module, c)
		if !listed.Frozen && s.Info.Index.Has(c.ID, grammar.DecorationSpecId) { // unless it was pruned
			listed.Name = p.Name(c.ID)
			declare(c.ID, &listed)
		}
		list = append(list, listed)
	}
	return list
}
