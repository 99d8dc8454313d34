package link

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// symbol is a function or a variable that is exported or imported.
type symbol struct {
	id, decoration ir.ID
	name           string // without the parameters that tell overloads apart
	linkage        grammar.LinkageType
	superseded     bool // by an equal LinkOnceODR definition
}

func (s symbol) defines() bool { return s.linkage != grammar.LinkageTypeImport }

func symbolsOf(m *ir.Module) (symbols []symbol) {
	for _, id := range m.Sections[ir.Annotations] {
		if decorates(m, id, grammar.DecorationLinkageAttributes) {
			name, _, _ := strings.Cut(m.Text(id, 2), "(")
			symbols = append(symbols, symbol{id: m.Arg(id, 0), decoration: id, name: name, linkage: grammar.LinkageType(m.Arg(id, len(m.Args(id))-1))})
		}
	}
	return symbols
}

// typeOf returns a function's type or a variable's.
func (s symbol) typeOf(m *ir.Module) ir.ID {
	if m.Op(s.id) == grammar.OpFunction {
		return m.Resolve(m.Arg(s.id, 1))
	}
	return m.Resolve(m.Type(s.id))
}

// overloads reports whether two symbols of one name are functions with different parameters.
func overloads(m *ir.Module, a, b symbol) bool {
	x, y := a.typeOf(m), b.typeOf(m)
	return m.Op(x) == grammar.OpTypeFunction && m.Op(y) == grammar.OpTypeFunction && !slices.Equal(m.Args(x)[1:], m.Args(y)[1:])
}

// resolve replaces each import by the export with its name and type or, failing that, by an equal import.
func (l *linker) resolve() []symbol {
	m, symbols := l.m, symbolsOf(l.m)
	known := map[string][]symbol{}
	for i, s := range symbols {
		if !s.defines() {
			continue
		}
		at := slices.IndexFunc(known[s.name], func(other symbol) bool { return !overloads(m, s, other) })
		if at < 0 {
			known[s.name] = append(known[s.name], s)
		} else if other := known[s.name][at]; s.linkage == grammar.LinkageTypeLinkOnceODR && s.typeOf(m) == other.typeOf(m) {
			symbols[i].superseded = true
			m.Replace(s.id, other.id)
		} else {
			l.errorf(s.id, "%s is defined twice: in %s and in %s", s.spell(m), l.nameOfUnit(other.id), l.nameOfUnit(s.id))
		}
	}
	for _, s := range symbols {
		if s.defines() {
			continue
		}
		candidates := known[s.name]
		if at := slices.IndexFunc(candidates, func(other symbol) bool { return s.typeOf(m) == other.typeOf(m) }); at >= 0 {
			m.Replace(s.id, candidates[at].id)
		} else if at := slices.IndexFunc(candidates, func(other symbol) bool { return l.passesByPointer(s, other) }); at >= 0 {
			m.Replace(s.id, l.adapt(s, candidates[at]))
		} else {
			known[s.name] = append(known[s.name], s)
		}
	}
	return symbols
}

// finishLinkage reports the imports that are still needed, and removes the linkage of what is no library.
func (l *linker) finishLinkage(symbols []symbol, live []bool) {
	m := l.m
	for _, s := range symbols {
		// OpenCL imports its built-in variables from the driver.
		if !s.defines() && live[s.id] && !l.index.Has(s.id, grammar.DecorationBuiltIn) {
			l.reportUnresolved(s, symbols)
		}
	}
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		defines := grammar.LinkageType(m.Arg(id, len(m.Args(id))-1)) != grammar.LinkageTypeImport
		return decorates(m, id, grammar.DecorationLinkageAttributes) && defines && (!l.Library || l.isDependency(id))
	})
	NameOverloads(m)
	if m.Reintern(); l.Library {
		m.Capability(grammar.CapabilityLinkage)
	} else if len(symbolsOf(m)) == 0 {
		m.Sections[ir.Capabilities] = slices.DeleteFunc(m.Sections[ir.Capabilities], func(id ir.ID) bool { return isLinkage(m, id) })
	}
}

func (l *linker) reportUnresolved(s symbol, symbols []symbol) {
	var names, candidates, others []string
	overloaded := true
	for _, export := range symbols {
		if !export.defines() {
			continue
		}
		if names = append(names, export.name); export.name == s.name {
			candidates = append(candidates, l.nameOfUnit(export.id)+" exports "+export.spell(l.m))
			overloaded = overloaded && overloads(l.m, s, export)
		}
	}
	for _, in := range l.inputs {
		if in != l.inputs.of(s.id) {
			others = append(others, in.name)
		}
	}
	wanted := l.nameOfUnit(s.id) + " imports " + s.spell(l.m)
	switch {
	case l.Library && overloaded: // a later link may supply it
	case len(candidates) > 0:
		l.errorf(s.id, "mismatched symbol: %s, but %s", wanted, strings.Join(candidates, ", and "))
	case len(others) == 0:
		l.errorf(s.id, "unresolved symbol: %s, and no library is linked", wanted)
	default:
		l.errorf(s.id, "unresolved symbol: %s, which is not in %s%s", wanted, strings.Join(others, " or "), diag.Suggest(s.name, slices.Values(names)))
	}
}

// NameOverloads adds the parameter types to the linkage names of functions that share one,
// because SPIR-V wants each name once. Join ignores the addition and goes by the types.
func NameOverloads(m *ir.Module) {
	symbols, uses := symbolsOf(m), map[string]int{}
	for _, s := range symbols {
		uses[s.name]++
	}
	taken := map[string]int{}
	for _, s := range symbols {
		if uses[s.name] == 1 {
			continue
		}
		name := s.name + s.spellParams(m)
		if taken[name]++; taken[name] > 1 { // structs that differ only in their names
			name += strconv.Itoa(taken[name])
		}
		operands := ir.AppendText([]ir.Word{s.id, ir.Word(grammar.DecorationLinkageAttributes)}, name)
		m.Define(s.decoration, grammar.OpDecorate, 0, append(operands, ir.Word(s.linkage))...)
	}
}
