// Package indexer makes an index from a checked program.
package indexer

import (
	"sort"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

type builder struct {
	*program.Program
	index    *index.Index
	symbols  []*index.Symbol // by declaration
	builtins map[string]*index.Symbol
	members  map[memberKey]*index.Symbol
}

type memberKey struct {
	structure syntax.ID
	name      syntax.Name
}

// Build returns the program's index, which is valid as long as the program.
func Build(p *program.Program, files *diag.Files) *index.Index {
	b := &builder{
		Program: p, symbols: make([]*index.Symbol, len(p.Nodes)),
		builtins: map[string]*index.Symbol{}, members: map[memberKey]*index.Symbol{},
	}
	b.index = &index.Index{Files: files, Unread: p.Unread, Predeclared: b.predeclared}
	for _, id := range p.Decls {
		b.declare(id, diag.Range{Start: p.Start()})
	}
	for _, id := range p.Decls {
		b.declareWithin(id)
	}
	for id := range syntax.ID(len(p.Nodes)) {
		switch p.Kind(id) {
		case syntax.Ident:
			b.use(id, b.meaning(id))
		case syntax.Select:
			b.selection(id)
		}
	}
	return b.index
}

func (b *builder) declare(id syntax.ID, scope diag.Range) *index.Symbol {
	n := b.Node(id)
	s := &index.Symbol{Name: b.NameOf(id), Pos: n.Pos, Extent: b.Range(id), Scope: scope}
	if n.Name == 0 {
		return s
	}
	if n.Attributes != 0 {
		s.Extent.Start = b.Node(n.Attributes).Start
	}
	b.describe(s, id)
	b.symbols[id], b.index.Symbols = s, append(b.index.Symbols, s)
	b.index.Uses = append(b.index.Uses, index.Use{Pos: n.Pos, Symbol: s, Declares: true})
	return s
}

// declareWithin declares the members of a struct, or the parameters and locals of a function.
func (b *builder) declareWithin(global syntax.ID) {
	ends := []diag.Pos{b.scopeEnd(global)} // of the open scopes
	for id := range b.Within(global) {
		n := b.Node(id)
		for len(ends) > 1 && ends[len(ends)-1] != 0 && ends[len(ends)-1] < n.Start {
			ends = ends[:len(ends)-1]
		}
		switch {
		case n.Kind == syntax.Block || n.Kind == syntax.For:
			ends = append(ends, b.scopeEnd(id))
		case n.Kind == syntax.Member:
			b.declare(id, diag.Range{}).Parent = b.symbols[global]
			b.members[memberKey{global, n.Name}] = b.symbols[id]
		case n.Kind.IsDeclaration():
			b.declare(id, diag.Range{Start: n.End, End: ends[len(ends)-1]}).Local = true
		}
	}
}

// scopeEnd returns the position of a node's closing brace. If that is missing, the scope runs up to the next declaration.
func (b *builder) scopeEnd(id syntax.ID) diag.Pos {
	end := b.Node(id).End
	if end > b.Start() && b.Source()[end-1-b.Start()] == '}' && b.Node(id).Flags&(syntax.Broken|syntax.Damaged) == 0 {
		return end - 1
	}
	if next := sort.Search(len(b.Decls), func(i int) bool { return b.Node(b.Decls[i]).Start >= end }); next < len(b.Decls) {
		return b.Node(b.Decls[next]).Start
	}
	return 0
}

func (b *builder) use(id syntax.ID, s *index.Symbol) {
	if s != nil {
		b.index.Uses = append(b.index.Uses, index.Use{Pos: b.Node(id).Pos, Symbol: s})
	}
}

func (b *builder) meaning(id syntax.ID) *index.Symbol {
	switch name, info := b.NameOf(id), b.Info(id); {
	case b.Node(id).B != 0:
		return b.symbols[b.Node(id).B]
	case info.Class == program.Builtin:
		return b.builtinFunction(name, int(info.Overload))
	case info.Class == program.Invalid && b.Library.Find(name) == 0:
		return nil
	default:
		if b.builtins[name] == nil {
			b.builtins[name] = b.builtin(name)
		}
		return b.builtins[name]
	}
}

func (b *builder) selection(id syntax.ID) {
	typ := b.Info(b.Node(id).A).Type
	if typ.Kind() == types.Pointer {
		typ = b.Types.Elem(typ)
	}
	b.index.Selections = append(b.index.Selections, index.Selection{Pos: b.Node(id).Pos, Members: func() []*index.Symbol { return b.membersOf(typ) }})
	if typ.Kind() == types.Struct {
		b.use(id, b.members[memberKey{syntax.ID(b.Types.Declaration(typ)), b.Node(id).Name}])
	}
}

func (b *builder) membersOf(typ types.Type) (symbols []*index.Symbol) {
	if typ.IsVector() {
		declare := func(name string, length int) string { return b.typed(name, types.Vector(typ.Scalar(), length)) }
		return index.Swizzles(typ.Rows(), declare, "xyzw", "rgba")
	}
	if typ.Kind() != types.Struct {
		return nil
	}
	for _, m := range b.Types.Members(typ) {
		s := b.symbols[m.Declaration]
		if s == nil { // of a predeclared struct
			s = &index.Symbol{Name: m.Name, Kind: index.Member, Declaration: func() string { return b.typed(m.Name, m.Type) }}
		}
		symbols = append(symbols, s)
	}
	return symbols
}
