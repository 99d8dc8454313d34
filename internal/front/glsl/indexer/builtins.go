package indexer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/front/index"
)

var fixedWords = [...][]string{
	index.Directive: {"define", "elif", "else", "endif", "error", "extension", "if", "ifdef", "ifndef", "include", "line", "pragma", "undef", "version"},
	index.Version:   {"460", "450", "440", "430", "420", "410", "400", "330", "150", "140", "130", "120", "110", "320 es", "310 es", "300 es", "100"},
	index.Behavior:  {"require", "enable", "warn", "disable"},
}

func (b *builder) predeclared(context index.Context) (symbols []*index.Symbol) {
	switch context {
	case index.Code:
		for name := range builtin.Names() {
			if b.isAvailable(name) {
				symbols = append(symbols, b.builtin(name, nil))
			}
		}
		return append(symbols, index.Words(index.Keyword, b.Keywords()...)...)
	case index.Layout:
		return index.Words(index.Keyword, b.LayoutNames()...)
	case index.Extension:
		for e := range dialect.Extensions() {
			if b.Supports(e) {
				symbols = append(symbols, index.Word(e.String(), index.Keyword))
			}
		}
	case index.Directive, index.Version, index.Behavior:
		return index.Words(index.Keyword, fixedWords[context]...)
	}
	return symbols
}

func (b *builder) isAvailable(name string) bool {
	entry := builtin.Lookup(name)
	if len(entry.Variables) > 0 {
		v := b.BuiltinVariable(entry, name)
		return b.Meets(v.Needs[0]) && b.Meets(v.Needs[1])
	}
	return b.availableType(entry) != nil || b.firstOverload(entry) != nil
}

func (b *builder) availableType(entry *builtin.Entry) *builtin.TypeName {
	if i := slices.IndexFunc(entry.TypeNames, func(t *builtin.TypeName) bool { return b.Meets(t.Need) }); i >= 0 {
		return entry.TypeNames[i]
	}
	return nil
}

func (b *builder) firstOverload(entry *builtin.Entry) *builtin.Overload {
	isAvailable := func(o *builtin.Overload) bool { return b.Meets(o.Need) }
	if i := slices.IndexFunc(entry.Usual, isAvailable); i >= 0 {
		return entry.Usual[i]
	}
	if i := slices.IndexFunc(entry.Overloads(), isAvailable); i >= 0 {
		return entry.Overloads()[i]
	}
	return nil
}

// builtin describes a name of the library. For a function, the overload that a call chose may be given.
func (b *builder) builtin(name string, chosen *builtin.Overload) *index.Symbol {
	s, entry := index.Word(name, index.Type), builtin.Lookup(name)
	switch {
	case chosen == nil && len(entry.Variables) > 0:
		v := b.BuiltinVariable(entry, name)
		q := types.Qualifiers{Storage: v.Storage, Flags: v.Flags}
		if s.Kind, s.ReadOnly = index.Variable, isReadOnly(&q); v.Value != nil {
			s.Kind = index.Constant
		}
		s.Details = func() []string { return b.availability(v.Needs[:]...) }
		s.Declaration = func() string {
			if v.Value != nil {
				return b.qualified(&q, v.Type, name) + " = " + b.format(v.Type, v.Value)
			}
			return b.qualified(&q, v.Type, name)
		}
	case chosen == nil && b.availableType(entry) != nil: // texture2D is a type or a function, by the dialect
		s.Details = func() []string { return b.availability(b.availableType(entry).Need) }
	case len(entry.Usual) > 0 || len(entry.Overloads()) > 0:
		b.describeBuiltinFunction(s, entry, chosen)
	}
	return s
}

func (b *builder) describeBuiltinFunction(s *index.Symbol, entry *builtin.Entry, chosen *builtin.Overload) {
	if chosen == nil {
		chosen = b.firstOverload(entry)
	}
	if chosen == nil {
		chosen = entry.Overloads()[0]
	}
	s.Kind = index.Function
	s.Declaration = func() string { return b.signature(chosen).String() }
	s.Details = func() []string { return b.availability(chosen.Need) }
	s.Overloads = func() (all []index.Signature) {
		for _, o := range entry.Overloads() {
			if b.Meets(o.Need) {
				all = append(all, b.signature(o))
			}
		}
		return all
	}
}

var modeWords = [builtin.Literal + 1]string{builtin.Out: "out ", builtin.InOut: "inout ", builtin.Atomic: "inout "}

func (b *builder) signature(o *builtin.Overload) index.Signature {
	signature := index.Signature{Head: b.Types.Name(o.Result) + " " + o.Name}
	for _, p := range o.Params {
		text := modeWords[p.Mode] + b.Types.Name(p.Type)
		if p.Length != 0 {
			text += fmt.Sprintf("[%d]", p.Length)
		}
		signature.Params = append(signature.Params, text)
	}
	if o.Variadic {
		signature.Params = append(signature.Params, "...")
	}
	return signature
}

// availability says where a built-in exists, given all that it needs, or else why this shader lacks it.
func (b *builder) availability(needs ...*dialect.Need) []string {
	var terms []string
	for _, n := range needs {
		if !b.Meets(n) {
			return []string{"it " + b.Explain(n)}
		}
		terms = append(terms, b.terms(n)...)
	}
	if len(terms) == 0 {
		return []string{"available in every version and stage"}
	}
	return []string{"available " + strings.Join(slices.Compact(terms), "; ")}
}

// terms spells a need that is met. Of alternatives, it takes the one that this shader meets.
func (b *builder) terms(n *dialect.Need) (terms []string) {
	if n == nil {
		return nil
	}
	own := *n
	if own.Or = nil; !b.Meets(&own) {
		return b.terms(n.Or)
	}
	var ways []string
	if n.Desktop != 0 {
		ways = append(ways, fmt.Sprint("from GLSL ", n.Desktop))
	}
	if n.ES != 0 {
		ways = append(ways, fmt.Sprint("from GLSL ES ", n.ES))
	}
	for _, e := range n.Extensions {
		ways = append(ways, "with "+e.String())
	}
	if ways != nil {
		terms = append(terms, strings.Join(ways, ", or "))
	}
	if n.Stages != 0 {
		terms = append(terms, fmt.Sprintf("in %v shaders", n.Stages))
	}
	if n.DesktopRemoved != 0 {
		terms = append(terms, fmt.Sprint("not in the core profile from GLSL ", n.DesktopRemoved))
	}
	if n.ESRemoved != 0 {
		terms = append(terms, fmt.Sprint("not from GLSL ES ", n.ESRemoved))
	}
	return append(terms, b.terms(n.And)...)
}
