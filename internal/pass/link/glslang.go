package link

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// passesByPointer reports whether an export is the imported function as glslang compiles it,
// which passes even an "in" parameter as a pointer to a copy.
func (l *linker) passesByPointer(imported, export symbol) bool {
	const glslang, shaderc = 8, 13
	m := l.m
	tool, wanted, given := l.inputs.of(export.id).module.Generator>>16, imported.typeOf(m), export.typeOf(m)
	return (tool == glslang || tool == shaderc) && export.defines() && m.Op(wanted) == grammar.OpTypeFunction && m.Op(given) == grammar.OpTypeFunction &&
		slices.EqualFunc(m.Args(wanted), m.Args(given), func(a, b ir.ID) bool {
			return a == b || a == m.Pointee(b) && m.StorageClass(b) == grammar.StorageClassFunction
		})
}

// adapt returns a function of the import's type that makes those copies and calls the export.
func (l *linker) adapt(imported, export symbol) ir.ID {
	m := l.m
	var b ir.Builder
	b.Attach(m)
	id, wanted, given := m.Reserve(), imported.typeOf(m), export.typeOf(m)
	b.Begin(id, wanted, 0)
	b.Start(m.NewLabel())
	operands := []ir.ID{export.id}
	for i := 1; i < len(m.Args(wanted)); i++ {
		argument := b.Param(m.Arg(wanted, i))
		if pointer := m.Arg(given, i); pointer != m.Type(argument) {
			if l.returnsThrough(export, i-1) {
				l.errorf(imported.id, "%s imports %s, but in %s parameter %d returns a value; declare it out or inout",
					l.nameOfUnit(imported.id), imported.spell(m), l.nameOfUnit(export.id), i)
			}
			local := b.Local(m.Type(argument))
			m.SetType(local, pointer)
			b.Store(local, argument)
			argument = local
		}
		operands = append(operands, argument)
	}
	if result := b.Emit(grammar.OpFunctionCall, m.Type(id), operands...); m.Op(m.Type(id)) == grammar.OpTypeVoid {
		b.Emit(grammar.OpReturn, 0)
	} else {
		b.Emit(grammar.OpReturnValue, 0, result)
	}
	b.End()
	return id
}

// returnsThrough reports whether a function leaves a value in a parameter that only its caller could
// read. glslang records no more than that about which parameters are out or inout.
func (l *linker) returnsThrough(export symbol, parameter int) bool {
	m := l.m
	f := m.Functions[slices.IndexFunc(m.Functions, func(f *ir.Function) bool { return f.ID == export.id })]
	within := map[ir.ID]bool{f.Params[parameter]: true}
	var unread, read, loops bool
	for _, block := range f.Blocks {
		for _, id := range block.Insts {
			switch op := m.Op(id); {
			case op == grammar.OpLoopMerge:
				loops = true
			case op == grammar.OpAccessChain && within[m.Arg(id, 0)]:
				within[id] = true
			case op == grammar.OpStore && within[m.Arg(id, 0)]:
				unread = true
			case op == grammar.OpLoad && within[m.Arg(id, 0)]:
				unread, read = false, true
			}
		}
	}
	return unread && (!loops || !read)
}
