// Package indexer turns what the preprocessor and the checker have recorded into an index.
package indexer

import (
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/check"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/front/index"
)

type builder struct {
	*check.Checker
	index   *index.Index
	source  *preprocess.Result
	symbols map[check.Object]*index.Symbol
	blocks  []types.Type
}

// Build returns the index of the shader that the checker saw last. It is valid as long as the checker's program.
func Build(source *preprocess.Result, macros *preprocess.Record, checker *check.Checker, names *check.Record) *index.Index {
	b := &builder{Checker: checker, source: source, symbols: make(map[check.Object]*index.Symbol, len(names.Uses)/4)}
	b.index = &index.Index{
		Files: source.Files, Inactive: macros.Inactive, Predeclared: b.predeclared, Expansion: b.expansion,
		Uses: make([]index.Use, 0, len(names.Uses)+len(macros.Uses)+len(macros.Macros)),
	}
	for _, use := range names.Uses {
		b.index.Uses = append(b.index.Uses, index.Use{Pos: use.Pos, Symbol: b.symbol(use), Declares: use.Declares})
	}
	b.findRanges()
	b.adoptMembers()
	b.addMacros(macros)
	for _, s := range names.Selections {
		b.index.Selections = append(b.index.Selections, index.Selection{Pos: s.Pos, Members: func() []*index.Symbol { return b.members(s.Type) }})
	}
	for _, include := range macros.Includes {
		b.index.Includes = append(b.index.Includes, index.Include(include))
	}
	b.markPredeclared()
	return b.index
}

// symbol returns what a use stands for. A declaration comes before any other use of what it declares.
func (b *builder) symbol(use check.Use) *index.Symbol {
	if s := b.symbols[use.Object]; s != nil {
		return s
	}
	s := &index.Symbol{Name: b.source.Names.Text(use.Name)}
	switch {
	case use.Variable != nil:
		b.describeVariable(s, use.Variable)
	case use.Member != nil:
		b.describeMember(s, use.Member)
	case use.Function != nil:
		b.describeFunction(s, use.Function)
	case use.Type != types.Invalid:
		b.describeType(s, use.Type)
	default:
		s = b.builtin(s.Name, use.Overload)
	}
	if b.symbols[use.Object] = s; use.Declares && !strings.HasPrefix(s.Name, "gl_") {
		if s.Pos = use.Pos; use.Function != nil {
			s.Pos = use.Function.Pos // of its body, if it has one
		}
		if s.Kind != index.Member && !b.Types.IsBlock(use.Type) {
			s.Scope.Start = use.Pos
		}
		b.index.Symbols = append(b.index.Symbols, s)
	}
	return s
}

func (b *builder) member(m *types.Member) *index.Symbol {
	return b.symbol(check.Use{Object: check.Object{Name: b.source.Names.Intern(m.Name), Member: m}})
}

// adoptMembers gives each member its struct, and a scope if that is a block with no instance.
func (b *builder) adoptMembers() {
	for _, v := range b.Globals {
		block := b.Block(v)
		for i := 0; block != nil && v.Name == "" && v.Builtin == nil && i < len(block.Members); i++ {
			b.member(&block.Members[i]).Scope.Start = block.Members[i].Pos
		}
	}
	for object, s := range b.symbols {
		if typ := b.structOf(object.Type); typ != types.Invalid {
			for members, i := b.Members(typ), 0; i < len(members); i++ {
				b.member(&members[i]).Parent = s
			}
		}
	}
}

// structOf returns the struct or block that has a type's members, or Invalid.
func (b *builder) structOf(typ types.Type) types.Type {
	switch {
	case typ.IsStruct():
		return typ
	case typ.Kind() == types.KindReference:
		return b.Types.Reference(typ).Block
	}
	return types.Invalid
}

func (b *builder) members(typ types.Type) (symbols []*index.Symbol) {
	switch {
	case b.structOf(typ) != types.Invalid:
		for members, i := b.Members(typ), 0; i < len(members); i++ {
			symbols = append(symbols, b.member(&members[i]))
		}
	case typ.IsVector() || typ.IsScalar() && b.AtLeast(420, 0):
		declare := func(name string, length int) string { return b.declare(types.Vector(typ.Scalar(), length), name) }
		symbols = index.Swizzles(typ.Rows(), declare, "xyzw", "rgba", "stpq")
	case b.Types.Element(typ) != types.Invalid:
		length := index.Word("length", index.Function)
		length.SetSignature(func() index.Signature { return index.Signature{Head: "int length"} })
		symbols = append(symbols, length)
	}
	return symbols
}

// markPredeclared finds the symbols that are in no file: the macros of the command line, and Shadertoy's inputs.
func (b *builder) markPredeclared() {
	first := b.source.Files.All()[0]
	for _, s := range b.index.Symbols {
		if f := b.source.Files.FileAt(s.Pos); f != first && f.IncludedAt == 0 {
			if s.Pos, s.Extent, s.Scope = 0, (diag.Range{}), (diag.Range{Start: first.Base}); b.isInAddedMain(s) {
				s.Scope.Start = 0
			}
		}
	}
}

func (b *builder) isInAddedMain(s *index.Symbol) bool {
	return s.Name == "main" || strings.HasPrefix(s.Name, "shadertoy_")
}

func isReadOnly(q *types.Qualifiers) bool {
	return q.Flags.Has(types.Const|types.ReadOnly) || q.Storage == types.Input || q.Storage == types.Uniform
}

func isParameter(v *program.Variable) bool {
	return v.Storage >= types.ParamIn && v.Storage <= types.ParamInOut
}
