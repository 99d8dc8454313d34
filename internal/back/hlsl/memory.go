package hlsl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) inStorageBuffer(pointer ir.ID) bool {
	class := w.m.StorageClass(w.m.Type(pointer))
	if class != grammar.StorageClassUniform && class != grammar.StorageClassStorageBuffer {
		return false
	}
	r := w.Root(pointer)
	if w.m.Op(r) != grammar.OpVariable {
		w.Refuse(pointer, "a pointer into a buffer that is computed at run time", "")
	}
	return w.resources[r].isStorage
}

// buffer writes the ByteAddressBuffer that a pointer is into, and returns the place in it.
func (w *writer) buffer(access, pointer ir.ID) offsets.Address {
	root, indexes := offsets.Path(w.m, pointer)
	block := w.stage.Info.TypeOf(root).Elem
	divergent := w.IsNonUniform(access)
	for ; pointer != root; pointer = w.m.Arg(pointer, 0) {
		divergent = divergent || w.IsNonUniform(pointer)
	}
	w.Write(w.Name(root))
	for ; block.Kind == analysis.Array; block, indexes = block.Elem, indexes[1:] {
		if !w.fxc && (divergent || w.IsNonUniform(indexes[0])) {
			w.Format("[NonUniformResourceIndex($0)]", 0, indexes[0])
		} else {
			w.Format("[$0]", 0, indexes[0])
		}
	}
	return offsets.Follow(w.m, block, indexes)
}

// method starts a call of one of a buffer's methods, with the byte offset as its first argument.
func (w *writer) method(access ir.ID, name string) {
	at := w.buffer(access, w.m.Arg(access, 0))
	w.Write(".", name, "(")
	for i, term := range at.Terms {
		if i > 0 {
			w.Write(" + ")
		}
		if w.m.Width(w.m.Type(term.Index)) == 32 {
			w.Operand(term.Index, printer.Multiplicative)
		} else {
			w.Format("uint($0)", 0, term.Index)
		}
		w.Write(" * ")
		w.Uint(uint64(term.Stride))
	}
	if len(at.Terms) > 0 && at.Constant != 0 {
		w.Write(" + ")
	}
	if len(at.Terms) == 0 || at.Constant != 0 {
		w.Uint(uint64(at.Constant))
	}
}

// transfer returns the suffix of the Load and Store for a type, and the functions that turn their words into it and back.
func (w *writer) transfer(typ ir.ID, load bool) (suffix, conversion string) {
	m := w.m
	if n := m.Components(typ); n > 1 {
		suffix = strconv.Itoa(n)
	}
	switch width := m.Width(typ); {
	case width == 64 && m.IsFloat(typ):
		return "2", w.doubleConversion(load)
	case width != 32:
		return "<" + w.TypeName(typ) + ">", ""
	case m.IsFloat(typ) && load:
		return suffix, "asfloat"
	case m.IsSigned(typ) && load:
		return suffix, "asint"
	case m.IsFloat(typ) || m.IsSigned(typ):
		return suffix, "asuint"
	}
	return suffix, ""
}

// within writes something as the argument of a function, unless the function has no name.
func (w *writer) within(function string, write func()) {
	if function == "" {
		write()
		return
	}
	w.Write(function, "(")
	write()
	w.Write(")")
}

func (w *writer) load(id ir.ID) {
	suffix, conversion := w.transfer(w.m.Type(id), true)
	w.within(conversion, func() {
		w.method(id, "Load"+suffix)
		w.Write(")")
	})
}

func (w *writer) store(id ir.ID) {
	value := w.m.Arg(id, 1)
	suffix, conversion := w.transfer(w.m.Type(value), false)
	w.method(id, "Store"+suffix)
	w.Write(", ")
	w.within(conversion, func() { w.Expr(value) })
	w.Write(")")
}

func (w *writer) arrayLength(id ir.ID) {
	name := w.Name(id)
	w.Indent()
	array := w.buffer(id, w.m.Arg(id, 0)).Type.Members[w.m.Arg(id, 1)]
	w.Write(".GetDimensions(", name, ")")
	w.End()
	if stride := strconv.Itoa(array.Stride); array.Offset == 0 {
		w.Line(name, " /= ", stride, "u;")
	} else {
		w.Line(name, " = (", name, " - ", strconv.Itoa(array.Offset), "u) / ", stride, "u;")
	}
}

// atomics has, from OpAtomicLoad on, the intrinsic and the template of its operands after the place.
var atomics = [...]struct {
	name, operands string
	sign           printer.Sign
}{
	{"Or", "$T(0)", printer.AsIs},
	{"Exchange", "$3", printer.AsIs},
	{"Exchange", "$3", printer.AsIs},
	{"CompareExchange", "$5, $4", printer.AsIs},
	{"CompareExchange", "$5, $4", printer.AsIs},
	{"Add", "$T(1)", printer.AsIs},
	{"Add", "$T(-1)", printer.AsIs},
	{"Add", "$3", printer.AsIs},
	{"Add", "-$p3", printer.AsIs},
	{"Min", "$s3", printer.Signed},
	{"Min", "$u3", printer.Unsigned},
	{"Max", "$s3", printer.Signed},
	{"Max", "$u3", printer.Unsigned},
	{"And", "$3", printer.AsIs},
	{"Or", "$3", printer.AsIs},
	{"Xor", "$3", printer.AsIs},
}

func (w *writer) atomic(id ir.ID) {
	m, op, pointer := w.m, w.m.Op(id), w.m.Arg(id, 0)
	typ, inBuffer := m.Pointee(m.Type(pointer)), w.inStorageBuffer(pointer)
	row := atomics[op-grammar.OpAtomicLoad]
	if inBuffer && w.resources[w.Root(pointer)].view == readOnly {
		w.Indent()
		w.Write(w.Name(id), " = ")
		w.load(id)
		w.End()
		return
	}
	own, name, convert := w.WithSign(typ, row.sign), "Interlocked"+row.name, ""
	switch {
	case m.Width(typ) == 64 && m.IsInt(typ):
		if w.needs(66, id, "a 64-bit atomic"); inBuffer {
			name += "64"
		}
	case m.Width(typ) != 32, !inBuffer && own != typ, !inBuffer && m.IsFloat(typ) && op == grammar.OpAtomicLoad:
		w.Refuse(id, "this atomic operation on "+w.TypeName(typ), "glsl")
	case m.IsFloat(typ) && inBuffer:
		own, convert, row.operands = m.Int(32, false), "asfloat", strings.Replace(row.operands, "$3", "asuint($3)", 1)
	}
	var old string
	if op != grammar.OpAtomicStore && own == typ {
		old = w.Name(id)
	} else {
		old = w.Temporary()
		w.Line(w.TypeName(own), " ", old, ";")
	}
	w.Indent()
	if inBuffer {
		w.method(id, name)
	} else {
		w.Write(name, "(")
		w.Expr(pointer)
	}
	w.Write(", ")
	w.Format(row.operands, own, m.Args(id)...)
	w.Write(", ", old, ")")
	if w.End(); op != grammar.OpAtomicStore && own != typ {
		w.Line(w.Name(id), " = ", cmp.Or(convert, w.TypeName(typ)), "(", old, ");")
	}
}

// barrierRow picks the intrinsic that orders at least what the barrier does. The lanes of a wave need not wait.
func (w *writer) barrierRow(id ir.ID) printer.Op {
	b, isCompute := legalize.BarrierOf(w.m, id), w.stage.Is(grammar.ExecutionModelGLCompute)
	device, sync := b.Buffers || b.Images, ""
	if isCompute && b.Waits != grammar.ScopeSubgroup && b.Waits != grammar.ScopeInvocation {
		sync = "WithGroupSync"
	}
	switch {
	case device && b.Workgroup && isCompute:
		return template("AllMemoryBarrier" + sync + "()")
	case device || !isCompute:
		return template("DeviceMemoryBarrier" + sync + "()")
	}
	return template("GroupMemoryBarrier" + sync + "()")
}
