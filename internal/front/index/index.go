// Package index is what an editor knows about a shader: its symbols, where each is declared, used
// and visible, and how to describe it. Each front end fills it in the same way, so that the
// language server has no code for one language's rules.
package index

import (
	"bytes"

	"github.com/goshade/goshade/internal/base/diag"
)

// Index describes one shader and all that it includes.
type Index struct {
	Files *diag.Files
	// Symbols holds those that the source declares. A local one comes after any that it hides.
	Symbols []*Symbol
	// Uses holds every name that has a meaning. Their order does not depend on how names are spelt.
	Uses       []Use
	Selections []Selection
	Includes   []Include
	// Inactive holds what conditionals skip, each from the end of a directive to the end of another.
	Inactive []diag.Range
	// Unread holds text with a syntax error, whose names may be missing from Uses. Only a language with no preprocessor fills it.
	Unread []diag.Range

	// Predeclared returns the words of the language that this shader may use in a context.
	Predeclared func(Context) []*Symbol
	// Expansion returns what the macro that is used at a position became, or "". It is nil if the language has no preprocessor.
	Expansion func(diag.Pos) string
}

// Kind is a kind of symbol.
type Kind uint8

// The kinds.
const (
	Variable Kind = iota
	Constant
	Parameter
	Member
	Function
	Struct // or a block
	Type
	Macro
	Keyword
	NumKinds
)

// Symbol is something that has a name.
type Symbol struct {
	Name     string
	Kind     Kind
	Local    bool // to a function or a macro
	ReadOnly bool
	Parent   *Symbol // a member's struct, if that has a name

	// Pos is that of its name where it is defined. It is zero for what the language or a flag declares.
	Pos diag.Pos
	// Extent is the whole declaration.
	Extent diag.Range
	// Scope is where its name alone stands for it. A zero Start is nowhere, and a zero End the end of the shader.
	Scope diag.Range

	// These are worked out only when they are asked for. All but the first may be nil.
	Declaration func() string   // as source
	Details     func() []string // each a phrase, such as "offset 16, size 12"
	Overloads   func() []Signature
}

// Word returns a predeclared symbol about which there is nothing more to say.
func Word(name string, kind Kind) *Symbol {
	return &Symbol{Name: name, Kind: kind, Declaration: func() string { return name }}
}

// Words returns a Word for each name.
func Words(kind Kind, names ...string) []*Symbol {
	symbols := make([]*Symbol, len(names))
	for i, name := range names {
		symbols[i] = Word(name, kind)
	}
	return symbols
}

// Use is a name in the source.
type Use struct {
	Pos      diag.Pos
	Symbol   *Symbol
	Declares bool
}

// Selection is a dot after an expression.
type Selection struct {
	Pos     diag.Pos // after the dot, and not after the start of the next token
	Members func() []*Symbol
}

// Include is a directive whose file was found.
type Include struct {
	Name diag.Range
	File string
}

// Context is a place in the source that has words of its own.
type Context uint8

// The contexts.
const (
	Code          Context = iota
	Layout                // in layout(...)
	Directive             // after #
	Version               // after #version
	Extension             // after #extension or enable
	Behavior              // after an extension's name
	Requirement           // after requires
	Attribute             // after @
	BuiltinValue          // in @builtin(...)
	Interpolation         // in @interpolate(...)
)

// Visible returns the declared symbols whose names can be used at a position. A later one hides an
// earlier one of its name, unless both are functions.
func (x *Index) Visible(pos diag.Pos) (visible []*Symbol) {
	for _, s := range x.Symbols {
		if x.IsVisible(s, pos) {
			visible = append(visible, s)
		}
	}
	return visible
}

// IsVisible reports whether a position is in a symbol's scope.
func (x *Index) IsVisible(s *Symbol, pos diag.Pos) bool {
	return s.Scope.Start != 0 && x.Files.Compare(pos, s.Scope.End) <= 0 && x.Files.Compare(s.Scope.Start, pos) <= 0
}

// Spelling returns where a name at a position was written, which may be in a macro's definition.
// One that a macro pasted together was written nowhere.
func (x *Index) Spelling(pos diag.Pos, name string) (span diag.Span, written bool) {
	pos = x.Files.Spelling(pos)
	f := x.Files.FileAt(pos)
	if f == nil {
		return span, false
	}
	start := int(pos - f.Base)
	rest, found := bytes.CutPrefix(f.Text[start:], []byte(name))
	return diag.Span{File: f.Name, Start: start, End: start + len(name)}, found && (len(rest) == 0 || !continuesName(rest[0]))
}

func continuesName(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}
