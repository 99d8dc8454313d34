package msl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// atomicOp is the function of an atomic instruction, and the template of its operand.
type atomicOp struct {
	name, operand string
	sign          printer.Sign
}

// atomics starts at OpAtomicLoad.
var atomics = [...]atomicOp{
	{"load", "", printer.AsIs},
	{"store", "$3", printer.AsIs},
	{"exchange", "$3", printer.AsIs},
	{"compare_exchange", "", printer.AsIs},
	{"compare_exchange", "", printer.AsIs},
	{"fetch_add", "$T(1)", printer.AsIs},
	{"fetch_sub", "$T(1)", printer.AsIs},
	{"fetch_add", "$3", printer.AsIs},
	{"fetch_sub", "$3", printer.AsIs},
	{"fetch_min", "$s3", printer.Signed},
	{"fetch_min", "$u3", printer.Unsigned},
	{"fetch_max", "$s3", printer.Signed},
	{"fetch_max", "$u3", printer.Unsigned},
	{"fetch_and", "$3", printer.AsIs},
	{"fetch_or", "$3", printer.AsIs},
	{"fetch_xor", "$3", printer.AsIs},
}

func atomicOf(op grammar.Op) atomicOp {
	if op == grammar.OpAtomicFAddEXT {
		op = grammar.OpAtomicIAdd
	}
	if op > grammar.OpAtomicXor {
		return atomicOp{}
	}
	return atomics[op-grammar.OpAtomicLoad]
}

func (w *writer) atomicRow(id ir.ID) printer.Op {
	m, a := w.m, atomicOf(w.m.Op(id))
	typ, class := m.Pointee(m.Type(m.Arg(id, 0))), m.StorageClass(m.Type(m.Arg(id, 0)))
	row := printer.Op{Form: printer.Custom, Sign: a.sign}
	switch {
	case a.name == "", m.Width(typ) != 32, m.IsFloat(typ) && addressSpace(class) != "device",
		class == grammar.StorageClassImage && (w.WithSign(typ, a.sign) != typ || m.Op(m.Arg(id, 0)) != grammar.OpImageTexelPointer):
		w.Refuse(id, m.Op(id).String()+" on "+w.TypeName(typ)+" in "+class.String()+" memory", "glsl")
	case m.IsFloat(typ):
		w.needs(30)
	case class == grammar.StorageClassImage:
		if w.needs(31); a.name == "compare_exchange" {
			row.Flags = printer.Statement | printer.Repeats
		}
	}
	return row
}

func (w *writer) atomic(id ir.ID) {
	m, a, pointer := w.m, atomicOf(w.m.Op(id)), w.m.Arg(id, 0)
	typ, class := w.WithSign(m.Pointee(m.Type(pointer)), a.sign), m.StorageClass(m.Type(pointer))
	if class == grammar.StorageClassImage {
		w.texelAtomic(id, a, typ)
		return
	}
	object := addressSpace(class) + " atomic_" + w.TypeName(typ)
	root, indexes := w.path(pointer)
	if a.name == "compare_exchange" {
		w.Write(w.compareExchange(object, w.TypeName(typ)), "(")
		w.address(object, root, indexes)
		w.Format(", $5, $4)", typ, m.Args(id)...)
		return
	}
	w.Write("atomic_", a.name, "_explicit(")
	if w.address(object, root, indexes); a.operand != "" {
		w.Format(", "+a.operand, typ, m.Args(id)...)
	}
	w.Write(", memory_order_relaxed)")
}

// compareExchange names a function that tries again when Metal's fails though the values are equal.
func (w *writer) compareExchange(object, typ string) string {
	return w.Helper(object, "compare_exchange", func(name string) {
		w.Write("static ", typ, " ", name, "(", object, "* object, ", typ, " expected, ", typ, " desired)")
		w.Open()
		w.Line(typ, " old = expected;")
		w.Line("while (!atomic_compare_exchange_weak_explicit(object, &old, desired, memory_order_relaxed, memory_order_relaxed) && old == expected) {}")
		w.Line("return old;")
		w.Close()
	})
}

// texelAtomic uses a texture's own methods, which take and give four channels.
func (w *writer) texelAtomic(id ir.ID, a atomicOp, typ ir.ID) {
	m, pointer, four := w.m, w.m.Arg(id, 0), w.TypeName(w.m.Vector(typ, 4))
	open := func(method string) {
		w.Format("$p0.atomic_"+method+"(", 0, m.Arg(pointer, 0))
		w.texelPosition(w.stage.Info.TypeOf(m.Arg(pointer, 0)).Elem.Image, m.Arg(pointer, 1))
	}
	if a.name == "compare_exchange" {
		old := w.Temporary()
		w.Indent()
		w.Format(four+" "+old+" = "+four+"($5);\n", typ, m.Args(id)...)
		w.Indent()
		w.Write("while (!")
		open("compare_exchange_weak")
		w.Format(", &"+old+", "+four+"($4)) && "+old+".x == $c5) {}\n", typ, m.Args(id)...)
		w.Line(w.Name(id), " = ", old, ".x;")
		return
	}
	if open(a.name); a.operand != "" {
		w.Format(", "+four+"("+a.operand+")", typ, m.Args(id)...)
	}
	if w.Write(")"); a.name != "store" {
		w.Write(".x")
	}
}
