// Package link joins modules into one.
//
// It copies every instruction of every input, replaces each duplicate and each import by its
// original, and then keeps only what can be reached.
package link

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/pass/marks"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Unit is a module and its name in messages. Linking only reads it.
type Unit struct {
	name   string
	module *ir.Module
}

// NewUnit names a module, which should be valid.
func NewUnit(name string, module *ir.Module) *Unit { return &Unit{name, module} }

// ErrNotReady is the error for a unit that is not Ready.
var ErrNotReady = errors.New("a library must come from NewLibrary")

// Ready reports whether the unit was made by NewUnit.
func (u *Unit) Ready() bool { return u != nil && u.module != nil }

// IsLibrary reports whether the unit has no entry point.
func (u *Unit) IsLibrary() bool { return len(u.module.Sections[ir.EntryPoints]) == 0 }

// EnvFor returns the environment to validate a module in. No client takes one that has yet to be linked.
func EnvFor(m *ir.Module, client target.Env) target.Env {
	if client.API != target.OpenCL && slices.ContainsFunc(m.Sections[ir.Capabilities], func(id ir.ID) bool { return isLinkage(m, id) }) {
		return target.Env{SPIRV: client.SPIRV}
	}
	return client
}

func isLinkage(m *ir.Module, capability ir.ID) bool {
	return grammar.Capability(m.Arg(capability, 0)) == grammar.CapabilityLinkage
}

// Failure is one reason why modules cannot be joined.
type Failure struct {
	Unit  *Unit
	Pos   diag.Pos      // in that unit
	Where diag.Location // the same if it is known, and otherwise just the unit's name
	Text  string
}

// Options says what to make.
type Options struct {
	// Library keeps the exports, and lets imports stay unresolved. It is implied when there is no entry point.
	Library bool
	// Partial lets imports stay unresolved, and keeps no exports.
	Partial bool
	// Dependencies says that the units after the first only supply what it imports. The result
	// has its entry points, its exports and its version.
	Dependencies bool
	// Slots numbers the bindings and locations that libraries leave open. It may be nil.
	Slots *Slots
}

type linker struct {
	Options
	m        *ir.Module
	inputs   inputs
	index    *ir.Index
	failures []Failure
}

// input is a unit whose instructions have been copied, each to its own ID plus base.
type input struct {
	*Unit
	base ir.ID
}

type inputs []input

func (list inputs) of(id ir.ID) input {
	return list[sort.Search(len(list), func(i int) bool { return list[i].base >= id })-1]
}

// Join links the units, or returns nil and why it cannot. The result keeps the source positions of the first.
func Join(units []*Unit, options Options) (*ir.Module, []Failure) {
	l := &linker{Options: options, m: ir.New(grammar.V1_0)}
	l.m.Locator = units[0].module.Locator
	for _, unit := range units {
		l.copy(unit)
	}
	l.Library = l.Library || len(l.m.Sections[ir.EntryPoints]) == 0
	l.m.Ungroup()
	l.index = ir.NewIndex(l.m)
	l.checkVersions()
	l.mergeMemoryModels()
	l.checkEntryPoints()
	l.checkAssumedWorkgroupSizes()
	l.separateWorkgroupSizes()
	if !l.Library {
		cmp.Or(l.Slots, new(Slots)).number(l.m, func(v *slot) bool { return v.kind == bindings || l.isLibrary(v.ID) })
	}
	l.index.Build(l.m)
	symbols := symbolsOf(l.m, l.index)
	l.mergeDuplicates()
	l.resolve(symbols)
	l.m.ApplyReplacements()
	l.simplifyCopies()
	live := l.sweep(symbols)
	l.finishLinkage(symbols, live)
	l.checkClashes()
	if len(l.failures) > 0 {
		return nil, l.failures
	}
	l.m.Reintern()
	marks.Spread(l.m)
	features.Prune(l.m)
	l.addImpliedModes()
	return l.m, nil
}

// errorf blames the unit that an instruction came from.
func (l *linker) errorf(id ir.ID, format string, args ...any) {
	in := l.inputs.of(id)
	where := in.module.Location(id - in.base)
	if where.Line == 0 {
		where = diag.Location{File: in.name}
	}
	l.failures = append(l.failures, Failure{in.Unit, in.module.Pos(id - in.base), where, fmt.Sprintf(format, args...)})
}

// isDependency reports whether an instruction comes from a unit that only supplies imports.
func (l *linker) isDependency(id ir.ID) bool { return l.Dependencies && l.inputs.of(id).base != 0 }

// isLibrary reports whether an instruction comes from a unit that gives the result no entry point.
func (l *linker) isLibrary(id ir.ID) bool {
	return l.isDependency(id) || l.inputs.of(id).IsLibrary()
}

func (l *linker) nameOfUnit(id ir.ID) string { return l.inputs.of(id).name }

func (l *linker) copy(unit *Unit) {
	m, from, base := l.m, unit.module, ir.ID(l.m.Len()-1)
	l.inputs, m.Version = append(l.inputs, input{unit, base}), max(m.Version, from.Version)
	move := func(id ir.ID) ir.ID {
		if id == 0 {
			return 0
		}
		return id + base
	}
	moveAll := func(to, ids []ir.ID) []ir.ID {
		for _, id := range ids {
			to = append(to, move(id))
		}
		return to
	}
	for id := ir.ID(1); int(id) < from.Len(); id++ {
		twin := m.Copy(from, id)
		m.SetType(twin, move(from.Type(id)))
		for i, operand := range from.Refs(id) {
			m.Args(twin)[i] = move(operand)
		}
		if base != 0 && (m.Locator != nil || from.Locator != nil) {
			m.SetPos(twin, 0)
		} else {
			m.SetPos(twin, diag.Pos(move(ir.ID(from.Pos(id))))) // an OpLine
		}
	}
	for section, ids := range &from.Sections {
		if isEntry := section == int(ir.EntryPoints) || section == int(ir.ExecutionModes); !isEntry || !l.isDependency(base+1) {
			m.Sections[section] = moveAll(m.Sections[section], ids)
		}
	}
	for _, f := range from.Functions {
		twin := &ir.Function{ID: move(f.ID), Params: moveAll(nil, f.Params), End: move(f.End)}
		for _, block := range f.Blocks {
			twin.Blocks = append(twin.Blocks, ir.Block{Label: move(block.Label), Insts: moveAll(nil, block.Insts)})
		}
		m.Functions = append(m.Functions, twin)
	}
	for before, strays := range from.Strays {
		if m.Strays == nil {
			m.Strays = map[ir.ID][]ir.ID{}
		}
		m.Strays[move(before)] = moveAll(m.Strays[move(before)], strays)
	}
}
