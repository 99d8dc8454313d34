package main

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// lastCoreKind ends the kinds of the core grammar. Those of the debugging sets follow it.
const lastCoreKind = grammar.KindTensorOperands

// hasParameters reports whether a kind's Go type is a struct, made by functions.
func hasParameters(kind grammar.Kind) bool {
	return slices.ContainsFunc(kind.Info().Enumerants, func(e grammar.Enumerant) bool { return len(e.Parameters) > 0 })
}

func isMask(kind grammar.Kind) bool { return kind.Info().Category == grammar.CategoryBitEnum }

func (w *writer) enums() {
	w.linef("import \"github.com/goshade/goshade/internal/spv/grammar\"\n\n// The opcodes.\nconst (")
	for _, in := range grammar.Instructions() {
		w.linef("%s Op = %d", in.Name, in.Op)
	}
	w.linef(")")
	for kind := range lastCoreKind + 1 {
		switch {
		case hasParameters(kind):
			w.constructors(kind)
		case isMask(kind):
			w.constants(kind, kind.String(), "is a mask; join its bits with |")
		case len(kind.Info().Enumerants) > 0:
			w.constants(kind, kind.String(), "is an enumeration of SPIR-V")
		}
	}
	w.constants(grammar.KindDecoration, "DecorationKind", "is a [Decoration] without its parameters")
}

func (w *writer) constants(kind grammar.Kind, typ, doc string) {
	w.linef("\n// %s %s.\ntype %[1]s uint32\n\n// The values of %[1]s.\nconst (", typ, doc)
	for _, e := range kind.Info().Enumerants {
		w.linef("%s%s %[1]s = %[3]d", typ, strings.TrimPrefix(e.Name, typ), e.Value)
	}
	w.linef(")\n\n// String spells the value as SPIR-V does.")
	w.linef("func (v %s) String() string { return grammar.Kind%v.Format(uint32(v)) }", typ, kind)
}

func (w *writer) constructors(kind grammar.Kind) {
	if isMask(kind) {
		w.linef("\n// %v is a mask whose bits may have parameters. The zero value has no bits.\ntype %[1]v struct{ list enumerants }\n", kind)
		w.linef("// Or returns the mask with the bits of both.")
		w.linef("func (v %v) Or(other %[1]v) %[1]v { return %[1]v{v.list.or(other.list)} }", kind)
	} else {
		w.linef("\n// %v is an enumerant with its parameters.\ntype %[1]v struct{ list enumerants }", kind)
	}
	for _, e := range kind.Info().Enumerants {
		parameters, arguments := signature(e.Parameters)
		w.linef("\n// %v%s returns the %[1]v %[2]s.", kind, e.Name)
		w.linef("func %v%s(%s) %[1]v { return %[1]v{enumerantOf(%[4]d%s)} }", kind, e.Name, parameters, e.Value, arguments)
	}
}
