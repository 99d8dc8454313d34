package msl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const components = "xyzw"

func (w *writer) inBuffer(pointer ir.ID) bool {
	return legalize.IsBufferClass(w.m.StorageClass(w.m.Type(pointer)))
}

// path is offsets.Path, but stops at a copy of a buffer reference, which may have a variable of its own.
func (w *writer) path(pointer ir.ID) (root ir.ID, indexes []ir.ID) {
	if !isAddress(w.m, w.m.Type(pointer)) {
		return offsets.Path(w.m, pointer)
	}
	for root = pointer; ir.IsChain(w.m.Op(root)); root = w.m.Arg(root, 0) {
		indexes = slices.Concat(w.m.Args(root)[1:], indexes)
	}
	return root, indexes
}

// transferRow converts between a value and the form that it is stored in.
func (w *writer) transferRow(id ir.ID) printer.Op {
	m, pointer := w.m, w.m.Arg(id, 0)
	if !w.inBuffer(pointer) {
		return printer.Common(m.Op(id))
	}
	root, indexes := w.path(pointer)
	if m.Op(root) != grammar.OpVariable && !isAddress(m, m.Type(root)) {
		w.Refuse(id, "a pointer into a buffer that is computed at run time", "")
	}
	s, _ := w.layouts.follow(w.stage.Info, root, indexes)
	place := "$0"
	if isAddress(m, m.Type(pointer)) && !ir.IsChain(m.Op(pointer)) {
		place = "(*$p0)"
	}
	switch isLoad := m.Op(id) == grammar.OpLoad; {
	case s.transposed && isLoad:
		return template("transpose(" + place + ")")
	case s.transposed:
		return template(place + " = transpose($1)")
	case s.packed && isLoad:
		return template("$T(" + place + ")")
	case place == "$0":
		return printer.Common(m.Op(id))
	case isLoad:
		return template(place)
	}
	return template(place + " = $1")
}

// chain writes an access chain into a buffer, or into an argument buffer.
func (w *writer) chain(id ir.ID) {
	root, indexes := w.path(id)
	if !w.inBuffer(id) {
		w.Format("$p0[$1].value", 0, root, indexes[0])
		return
	}
	typ, space := w.m.Pointee(w.m.Type(id)), "volatile device "
	if !isVolatile(w.stage.Info, root) || isAddress(w.m, typ) {
		w.place(root, indexes)
		return
	}
	if r := w.resources[root]; r != nil && !r.Writes {
		space = "const " + space
	}
	w.Write("(*")
	w.address(space+w.TypeName(typ), root, indexes)
	w.Write(")")
}

// address writes a pointer of some type to a number or a vector. A component has no address, so it counts from its vector's.
func (w *writer) address(pointee string, root ir.ID, indexes []ir.ID) {
	component, typ := ir.ID(0), w.stage.Info.TypeOf(root).Elem
	if n := len(indexes); n > 0 {
		if outer := offsets.Follow(w.m, typ, indexes[:n-1]).Type; outer.Kind == analysis.Vector {
			if indexes = slices.Clone(indexes); w.inBuffer(root) && w.isRow(root, indexes[:n-1]) {
				indexes[n-2], indexes[n-1] = indexes[n-1], indexes[n-2]
			}
			indexes, component = indexes[:n-1], indexes[n-1]
			w.Write("(")
		}
	}
	w.Write("(", pointee, "*)&")
	if w.inBuffer(root) {
		w.place(root, indexes)
	} else {
		w.plainPlace(root, indexes)
	}
	if component != 0 {
		w.Format(" + $o0)", 0, component)
	}
}

func (w *writer) isRow(root ir.ID, indexes []ir.ID) bool {
	_, isRow := w.layouts.follow(w.stage.Info, root, indexes)
	return isRow
}

func (w *writer) plainPlace(root ir.ID, indexes []ir.ID) {
	w.Operand(root, printer.Postfix)
	typ := w.m.Pointee(w.m.Type(root))
	for _, index := range indexes {
		n, _ := w.m.ConstBits(index)
		if w.m.Op(typ) == grammar.OpTypeStruct {
			w.Write(".", w.Member(typ, int(n)))
		} else {
			w.Format("[$0]", 0, index)
		}
		typ = w.m.Element(typ, int(n))
	}
}

// place writes a part of a buffer as it is stored. A row-major matrix with one index gives that row.
func (w *writer) place(root ir.ID, indexes []ir.ID) {
	s, arrow := w.layouts.behind(w.stage.Info, w.m.Type(root)), "."
	w.Operand(root, printer.Postfix)
	if r := w.resources[root]; r == nil || r.Length != 0 {
		if arrow = "->"; r != nil {
			if w.Format("[$0]", 0, indexes[0]); isIndirect(r.Binding) {
				w.Write(".value")
			}
			indexes = indexes[1:]
		}
		if len(indexes) == 0 || s.typ.Kind != analysis.Struct {
			w.Write("[0]")
			arrow = "."
		}
	}
	for ; len(indexes) > 0; indexes, arrow = indexes[1:], "." {
		n, constant := w.m.ConstBits(indexes[0])
		switch {
		case s.typ.Kind == analysis.Struct:
			w.Write(arrow, w.Member(s.typ.ID, int(n)))
			s = s.members[n]
			continue
		case s.isVector && constant && n < uint64(s.count):
			w.Write(".", components[n:n+1])
			continue
		case s.transposed && len(indexes) == 2:
			indexes = []ir.ID{indexes[1], indexes[0]}
		}
		if w.Format("[$0]", 0, indexes[0]); s.padding > 0 {
			w.Write(".value")
		}
		if s.element != nil {
			s = s.element
		} else if !s.isVector {
			s = &stored{typ: s.typ, isVector: true, count: len(components)}
		}
	}
}

func (w *writer) arrayLength(id ir.ID) printer.Prec {
	root, indexes := offsets.Path(w.m, w.m.Arg(id, 0))
	r := w.resources[root]
	if r == nil || isIndirect(r.Binding) {
		w.Refuse(id, "the length of a buffer that is picked from an unbounded array", "hlsl60")
	}
	w.sizeOf(r)
	array := w.stage.Info.TypeOf(root).Elem.Innermost().Members[w.m.Arg(id, 1)]
	size := w.entry.sizes + "[" + strconv.Itoa(int(r.Slot.Index)) + " + $o0"[:6*len(indexes)] + "]"
	if array.Offset != 0 {
		size = "(" + size + " - " + strconv.Itoa(array.Offset) + "u)"
	}
	w.Format(size+" / "+strconv.Itoa(array.Stride)+"u", 0, indexes...)
	return printer.Multiplicative
}

// addressRow converts between a buffer reference and its bits.
func (w *writer) addressRow(id ir.ID) printer.Op {
	m, from := w.m, w.m.Type(w.m.Arg(id, 0))
	text := "$0"
	if ir.IsChain(m.Op(m.Arg(id, 0))) {
		text = "&$p0"
	}
	switch {
	case isAddress(m, from) && isAddress(m, m.Type(id)):
		return template("reinterpret_cast<$T>(" + text + ")")
	case isAddress(m, from) && m.Components(m.Type(id)) > 1:
		return template("as_type<$T>(reinterpret_cast<ulong>(" + text + "))")
	case isAddress(m, from):
		return template("$T(reinterpret_cast<ulong>(" + text + "))")
	case m.Components(from) > 1:
		return template("reinterpret_cast<$T>(as_type<ulong>($0))")
	}
	return template("reinterpret_cast<$T>(ulong($u0))")
}

// barrierRow names the kinds of memory. Only a fence, which came late to Metal, orders them without waiting.
func (w *writer) barrierRow(id ir.ID) printer.Op {
	b, isCompute := legalize.BarrierOf(w.m, id), w.stage.Is(grammar.ExecutionModelGLCompute)
	var kinds []string
	for i, has := range [...]bool{b.Buffers, b.Workgroup && isCompute, b.Images} {
		if has {
			kinds = append(kinds, "mem_flags::mem_"+[...]string{"device", "threadgroup", "texture"}[i])
		}
	}
	flags := cmp.Or(strings.Join(kinds, " | "), "mem_flags::mem_none")
	switch {
	case b.Waits == grammar.ScopeSubgroup && (b.Scope == grammar.ScopeSubgroup || kinds == nil):
		return template("simdgroup_barrier(" + flags + ")")
	case b.Waits != grammar.ScopeSubgroup && b.Waits != grammar.ScopeInvocation:
		return template("threadgroup_barrier(" + flags + ")")
	}
	w.needs(32)
	scope := "device"
	if b.Scope == grammar.ScopeWorkgroup && isCompute {
		scope = "threadgroup"
	}
	text := "atomic_thread_fence(" + flags + ", memory_order_seq_cst, thread_scope_" + scope + ")"
	if b.Waits == grammar.ScopeSubgroup {
		text += "\nsimdgroup_barrier(" + flags + ")"
	}
	return printer.Op{Text: text, Form: printer.Template, Flags: printer.Statement}
}
