package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// LocalizeIndexedStores rewrites the stores that FXC finds "not natively addressable": those to an invocation's own
// memory through a run-time index into a vector, a matrix, or an array inside a struct. What is indexed is
// loaded, changed and stored whole. A vector is changed by OpVectorInsertDynamic.
func LocalizeIndexedStores(m *ir.Module) {
	needsWork := func(id ir.ID) bool {
		if m.Op(id) != grammar.OpStore || m.Op(m.Arg(id, 0)) == grammar.OpVariable {
			return false
		}
		class := m.StorageClass(m.Type(m.Arg(id, 0)))
		root, indexes := offsets.Path(m, m.Arg(id, 0))
		return (class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate || class == grammar.StorageClassOutput) &&
			firstUnaddressable(m, root, indexes) >= 0
	}
	if !anyInst(m, needsWork) {
		return
	}
	l := localizer{e: edit(m)}
	for _, f := range m.Functions {
		l.locals = nil
		l.e.rewriteIn(f, func(id ir.ID) bool {
			if !needsWork(id) {
				return true
			}
			root, indexes := offsets.Path(m, m.Arg(id, 0))
			l.store(root, indexes, m.Arg(id, 1))
			return false
		})
		f.Blocks[0].Insts = slices.Concat(l.locals, f.Blocks[0].Insts)
	}
	l.e.finish()
}

// firstUnaddressable returns the position of the first index that FXC cannot store through, or -1.
func firstUnaddressable(m *ir.Module, root ir.ID, indexes []ir.ID) int {
	typ, inStruct := m.Pointee(m.Type(root)), false
	for i, index := range indexes {
		n, constant := m.ConstBits(index)
		if !constant && (inStruct || !m.IsArray(typ)) {
			return i
		}
		typ, inStruct = m.Element(typ, int(n)), inStruct || m.Op(typ) == grammar.OpTypeStruct
	}
	return -1
}

type localizer struct {
	e      *editor
	locals []ir.ID
}

func (l *localizer) store(root ir.ID, indexes []ir.ID, value ir.ID) {
	e := l.e
	at := firstUnaddressable(e.Module, root, indexes)
	if at < 0 {
		e.Store(e.chain(root, indexes...), value)
		return
	}
	pointer := e.chain(root, indexes[:at]...)
	whole := e.Load(pointer)
	switch typ := e.Type(whole); e.Op(typ) {
	case grammar.OpTypeVector:
		whole = e.Emit(grammar.OpVectorInsertDynamic, typ, whole, value, indexes[at])
	case grammar.OpTypeMatrix:
		count := e.PartCount(typ)
		repack := func(typ, from ir.ID) ir.ID {
			return e.Emit(grammar.OpCompositeConstruct, typ, collect(count, func(i int) ir.ID { return e.Extract(from, i) })...)
		}
		columns := repack(e.Intern(grammar.OpTypeArray, 0, e.Arg(typ, 0), e.ConstUint(uint32(count))), whole)
		whole = repack(typ, l.changed(columns, indexes[at:], value))
	default:
		whole = l.changed(whole, indexes[at:], value)
	}
	e.Store(pointer, whole)
}

// changed returns an array with one part replaced, by way of a variable.
func (l *localizer) changed(array ir.ID, indexes []ir.ID, value ir.ID) ir.ID {
	e := l.e
	const class = grammar.StorageClassFunction
	local := e.NewInst(grammar.OpVariable, e.Pointer(class, e.Type(array)), ir.Word(class))
	e.Name(local, "copy")
	l.locals = append(l.locals, local)
	e.Store(local, array)
	l.store(local, indexes, value)
	return e.Load(local)
}
