package indexer

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/check"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

func (b *builder) predeclared(context index.Context) (symbols []*index.Symbol) {
	switch context {
	case index.Code:
		for _, name := range slices.Compact(slices.Sorted(slices.Values(check.PredeclaredNames()))) {
			if b.isEnabled(name) {
				symbols = append(symbols, b.builtin(name))
			}
		}
		return append(symbols, index.Words(index.Keyword, syntax.Keywords()...)...)
	case index.Extension:
		return index.Words(index.Keyword, builtin.ExtensionNames[:]...)
	case index.Requirement:
		return index.Words(index.Keyword, builtin.LanguageExtensions[:]...)
	case index.Attribute:
		return index.Words(index.Keyword, check.AttributeNames()...)
	case index.Interpolation:
		return index.Words(index.Keyword, check.InterpolationNames()...)
	case index.BuiltinValue:
		for _, row := range builtin.Values[1:] {
			if row.Needs&^b.Enabled == 0 {
				symbols = append(symbols, b.builtinValue(row))
			}
		}
	}
	return symbols
}

func (b *builder) isEnabled(name string) bool {
	if f := b.Library.Find(name); f != 0 {
		return b.Library.Overloads(f)[0].Flags&builtin.Subgroup == 0 || b.Enabled&builtin.Subgroups != 0
	}
	typ, _ := types.FindNumeric(name)
	return typ.Scalar() != types.F16 || b.Enabled&builtin.F16 != 0
}

func (b *builder) builtinValue(row builtin.ValueRow) *index.Symbol {
	s := index.Word(row.Name, index.Variable)
	if row.Length != 0 {
		s.Declaration = func() string { return b.typed(row.Name, types.Vector(row.Scalar, row.Length)) }
	}
	return s
}

func (b *builder) builtin(name string) *index.Symbol {
	isFormat := func(f types.TexelFormat) bool { return f.Name == name }
	switch {
	case b.Library.Find(name) != 0:
		return b.builtinFunction(name, 0)
	case name == "bitcast":
		s := index.Word(name, index.Function)
		s.SetSignature(func() index.Signature {
			return index.Signature{Head: "fn bitcast<T>", Params: []string{"S"}, Tail: " -> T"}
		})
		return s
	case slices.Contains(types.SpaceNames[:], name), slices.Contains(types.AccessNames[:], name), slices.ContainsFunc(types.Formats[:], isFormat):
		return index.Word(name, index.Keyword)
	}
	return index.Word(name, index.Type)
}

var restrictions = [...]struct {
	flag builtin.Flags
	text string
}{
	{builtin.Const, "available in constant expressions too"},
	{builtin.Derivative, "available in fragment shaders, in uniform control flow"},
	{builtin.Barrier, "available in compute shaders, in uniform control flow"},
	{builtin.Subgroup, "available with 'enable subgroups', in uniform control flow"},
}

func (b *builder) builtinFunction(name string, chosen int) *index.Symbol {
	overloads := b.Library.Overloads(b.Library.Find(name))
	return &index.Symbol{
		Name: name, Kind: index.Function,
		Declaration: func() string { return signature(&overloads[chosen]).String() },
		Overloads: func() (all []index.Signature) {
			for i := range overloads {
				all = append(all, signature(&overloads[i]))
			}
			return all
		},
		Details: func() (details []string) {
			for _, row := range restrictions {
				if overloads[chosen].Flags&row.flag != 0 {
					details = append(details, row.text)
				}
			}
			return details
		},
	}
}

// signature takes an overload's text apart. A comma within angle brackets parts no parameters.
func signature(o *builtin.Overload) index.Signature {
	name, rest, _ := strings.Cut(o.String(), "(")
	params, tail, _ := strings.Cut(rest, ")")
	s := index.Signature{Head: "fn " + name, Tail: tail}
	for part := range strings.SplitSeq(params, index.Separator) {
		if last := len(s.Params) - 1; last >= 0 && strings.Count(s.Params[last], "<") > strings.Count(s.Params[last], ">") {
			s.Params[last] += index.Separator + part
		} else if part != "" {
			s.Params = append(s.Params, part)
		}
	}
	return s
}
