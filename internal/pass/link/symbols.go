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
	params         string // a function's, with the names of structs, since those merge if their members are equal
	linkage        grammar.LinkageType
	superseded     bool // by an equal LinkOnceODR definition
}

func (s symbol) defines() bool { return s.linkage != grammar.LinkageTypeImport }

// symbolsOf lists a module's symbols. Call it before equal types are merged.
func symbolsOf(m *ir.Module, names *ir.Index) (symbols []symbol) {
	for _, id := range m.Sections[ir.Annotations] {
		if !decorates(m, id, grammar.DecorationLinkageAttributes) {
			continue
		}
		name, params, _ := strings.Cut(m.Text(id, 2), "(")
		s := symbol{id: m.Arg(id, 0), decoration: id, name: name, params: "(" + params, linkage: grammar.LinkageType(m.Arg(id, len(m.Args(id))-1))}
		if !strings.Contains(params, namedStruct) { // which outlasts merging and stripping
			s.params = speller{m, names}.params(s.typeOf(m))
		}
		symbols = append(symbols, s)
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
	return m.Op(x) == grammar.OpTypeFunction && m.Op(y) == grammar.OpTypeFunction &&
		(!slices.Equal(m.Args(x)[1:], m.Args(y)[1:]) || a.params != b.params && a.linkage != grammar.LinkageTypeLinkOnceODR)
}

// resolve replaces each import by the export with its name and type or, failing that, by an equal import.
func (l *linker) resolve(symbols []symbol) {
	m := l.m
	known, imports := map[string][]symbol{}, map[string][]symbol{}
	for i, s := range symbols {
		if !s.defines() {
			imports[s.name] = append(imports[s.name], s)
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
		if original := l.match(s, candidates, imports[s.name]); original != 0 {
			m.Replace(s.id, original)
		} else if at := slices.IndexFunc(candidates, func(other symbol) bool { return l.passesByPointer(s, other) }); at >= 0 {
			m.Replace(s.id, l.adapt(s, candidates[at]))
		} else {
			known[s.name] = append(known[s.name], s)
		}
	}
}

// match returns the candidate with an import's type, or zero. The names of structs need not agree,
// unless they are all that tells two candidates, or two of the unit's imports, apart.
func (l *linker) match(s symbol, candidates, imports []symbol) ir.ID {
	var alike []symbol
	for _, other := range candidates {
		if s.typeOf(l.m) != other.typeOf(l.m) {
			continue
		}
		if s.params == other.params {
			return other.id
		}
		isMeant := func(sibling symbol) bool {
			return sibling.params == other.params && l.inputs.of(sibling.id) == l.inputs.of(s.id)
		}
		if other.defines() && !slices.ContainsFunc(imports, isMeant) {
			alike = append(alike, other)
		}
	}
	if len(alike) != 1 {
		return 0
	}
	return alike[0].id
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
	remains := make([]bool, m.Len())
	for _, id := range m.Sections[ir.Annotations] {
		remains[id] = true
	}
	symbols = slices.DeleteFunc(symbols, func(s symbol) bool { return !remains[s.decoration] })
	nameOverloads(m, symbols)
	if m.Reintern(); l.Library {
		m.Capability(grammar.CapabilityLinkage)
	} else if len(symbols) == 0 {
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
	case (l.Library || l.Partial) && overloaded: // a later link may supply it
	case len(candidates) > 0:
		l.errorf(s.id, "mismatched symbol: %s, but %s", wanted, strings.Join(candidates, ", and "))
	case len(others) == 0:
		l.errorf(s.id, "unresolved symbol: %s, and no library is linked", wanted)
	default:
		l.errorf(s.id, "unresolved symbol: %s, which is not in %s%s", wanted, strings.Join(others, " or "), diag.Suggest(s.name, slices.Values(names)))
	}
}

// NameOverloads adds the parameter types to the linkage names of functions that share one,
// because SPIR-V wants each name once. Join goes by the types, and then by the names of structs.
func NameOverloads(m *ir.Module) { nameOverloads(m, symbolsOf(m, ir.NewIndex(m))) }

func nameOverloads(m *ir.Module, symbols []symbol) {
	uses := map[string]int{}
	for _, s := range symbols {
		uses[s.name]++
	}
	taken := map[string]int{}
	for _, s := range symbols {
		if uses[s.name] == 1 {
			continue
		}
		name := s.name + s.params
		if taken[name]++; taken[name] > 1 { // types too deep to spell in full
			name += strconv.Itoa(taken[name])
		}
		operands := ir.AppendText([]ir.Word{s.id, ir.Word(grammar.DecorationLinkageAttributes)}, name)
		m.Define(s.decoration, grammar.OpDecorate, 0, append(operands, ir.Word(s.linkage))...)
	}
}
