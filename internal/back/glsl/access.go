package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// access is a load or a store. A block has no value of its own, and a built-in has its own signedness.
func (w *writer) access(id ir.ID) op {
	m, isLoad := w.m, w.m.Op(id) == grammar.OpLoad
	pointer := m.Type(m.Arg(id, 0))
	typ := m.Pointee(pointer)
	switch class := m.StorageClass(pointer); {
	case class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate:
	case class == grammar.StorageClassPhysicalStorageBuffer && m.Op(typ) == grammar.OpTypeStruct && w.p.Root(m.Arg(id, 0)) == m.Arg(id, 0), w.isBlock(typ):
		if isLoad {
			return custom(asIs, printer.Repeats)
		}
		return custom(asIs, printer.Repeats|printer.Statement)
	case w.es && w.facesHost(class) && class == grammar.StorageClassOutput && w.isIndexedComponent(m.Arg(id, 0)):
		if isLoad {
			return custom(asIs, 0)
		}
		return custom(asIs, printer.Statement)
	case m.IsArray(typ) && w.isBlock(m.WithoutArrays(typ)):
		w.refuse(id, "a copy of a whole array of blocks")
	case w.mistyped != nil && w.mistyped[w.p.Root(m.Arg(id, 0))] != asIs && m.IsInt(m.WithoutArrays(typ)):
		if m.IsArray(typ) {
			w.refuse(id, "a copy of a whole built-in array of the other signedness")
		}
		sign := w.mistyped[w.p.Root(m.Arg(id, 0))]
		if isLoad {
			return template("$p0", sign)
		}
		return template("$0 = $1", sign)
	}
	return op{Form: printer.Core}
}

// isIndexedComponent reports whether a pointer into a vector variable picks a component at run time.
func (w *writer) isIndexedComponent(pointer ir.ID) bool {
	root, indexes := offsets.Path(w.m, pointer)
	return isVector(w.m, w.m.Pointee(w.m.Type(root))) && len(indexes) == 1 && !ir.IsConstant(w.m.Op(indexes[0]))
}

// accessComponent goes through a copy, since glslang lets ES index no fragment output at run time.
func (w *writer) accessComponent(id ir.ID) {
	p := w.p
	root, indexes := offsets.Path(w.m, w.m.Arg(id, 0))
	typ := w.m.Pointee(w.m.Type(root))
	if w.m.Op(id) == grammar.OpLoad {
		p.Format("$T($0)[$1]", typ, root, indexes[0])
		return
	}
	p.Indent()
	p.Format(strings.ReplaceAll("$T # = $0; #[$1] = $2; $0 = #", "#", p.Temporary()), typ, root, indexes[0], w.m.Arg(id, 1))
	p.End()
}

// logicalCopy converts between structs that differ in layout. Most are one type in GLSL.
func (w *writer) logicalCopy(id ir.ID) op {
	if name := w.converter(w.m.Type(id), w.m.Type(w.m.Arg(id, 0))); name != "" {
		return call(name, asIs)
	}
	return op{Form: printer.Core}
}

// converter returns the function that converts one type to another, or "" if they are the same.
func (w *writer) converter(to, from ir.ID) string {
	p := w.p
	toName, fromName := p.TypeName(to), p.TypeName(from)
	if toName == fromName {
		return ""
	}
	return p.Helper(toName+" "+fromName, "convert", func(name string) {
		p.Line(toName, " ", name, "(", fromName, " _0) {\n    ", toName, " _1;")
		assign := func(to, from ir.ID, toPart, fromPart string) {
			if inner := w.converter(to, from); inner != "" {
				p.Line("_1", toPart, " = ", inner, "(_0", fromPart, ");")
			} else {
				p.Line("_1", toPart, " = _0", fromPart, ";")
			}
		}
		if w.m.IsArray(to) {
			p.Write("    for (int _2 = 0; _2 < int(", w.length(w.m.Arg(to, 1)), "); _2++) ")
			assign(w.m.Arg(to, 0), w.m.Arg(from, 0), "[_2]", "[_2]")
		} else {
			for i, member := range w.m.Args(to) {
				p.Write("    ")
				assign(member, w.m.Arg(from, i), "."+p.Member(to, i), "."+p.Member(from, i))
			}
		}
		p.Line("    return _1;\n}")
	})
}
