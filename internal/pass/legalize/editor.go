package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/pass/arith"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// editor is a builder for passes. Make one with edit, and call finish when the pass is done.
type editor struct {
	arith.Builder
	index *ir.Index // the names and decorations from before the pass

	scratch []ir.ID
	lists   arena.Arena[ir.ID]
}

func edit(m *ir.Module) *editor {
	e := &editor{index: ir.NewIndex(m)}
	e.Attach(m)
	return e
}

// aside returns an editor for building a function while e is in the middle of a block.
func (e *editor) aside() *editor {
	other := &editor{index: e.index}
	other.Attach(e.Module)
	other.At = e.At
	return other
}

// anyInst reports whether an instruction in some function passes the test.
func anyInst(m *ir.Module, test func(id ir.ID) bool) bool {
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				if test(id) {
					return true
				}
			}
		}
	}
	return false
}

// rewrite calls rewriteIn on each function that the module has now.
func (e *editor) rewrite(visit func(id ir.ID) (keep bool)) {
	for _, f := range e.Functions {
		e.rewriteIn(f, visit)
	}
}

// rewriteIn visits a function's instructions in order. What visit emits goes before the instruction, or
// before the merge instruction that belongs to it. A block that does not change is not copied.
func (e *editor) rewriteIn(f *ir.Function, visit func(id ir.ID) (keep bool)) {
	for b := range f.Blocks {
		insts, merge := f.Blocks[b].Insts, e.Merge(&f.Blocks[b])
		rebuilt, copied, changed := e.scratch[:0], 0, false
		for i, id := range insts {
			if id == merge {
				continue
			}
			e.At = e.Pos(id)
			keep := visit(id)
			emitted := e.Take()
			if keep && len(emitted) == 0 {
				continue
			}
			if merge != 0 && i == len(insts)-1 {
				i--
			}
			rebuilt, copied, changed = append(append(rebuilt, insts[copied:i]...), emitted...), i, true
			if !keep {
				copied++
			}
		}
		if changed {
			rebuilt = append(rebuilt, insts[copied:]...)
			f.Blocks[b].Insts, e.scratch = e.lists.List(rebuilt...), rebuilt
		}
	}
}

// atStart puts what emit emits at the top of a function, after its variables.
func (e *editor) atStart(f *ir.Function, emit func()) {
	e.At = 0
	emit()
	first := f.Blocks[0].Insts
	at := slices.IndexFunc(first, func(id ir.ID) bool { return e.Op(id) != grammar.OpVariable })
	f.Blocks[0].Insts = slices.Concat(first[:at], e.Take(), first[at:])
}

// beforeReturns puts what emit emits before each return of a function that has no result.
func (e *editor) beforeReturns(f *ir.Function, emit func()) {
	e.rewriteIn(f, func(id ir.ID) bool {
		if e.Op(id) == grammar.OpReturn {
			emit()
		}
		return true
	})
}

// entryFunction returns the function of the module's entry point.
func entryFunction(m *ir.Module) *ir.Function {
	id := EntryOf(m).Function
	return m.Functions[slices.IndexFunc(m.Functions, func(f *ir.Function) bool { return f.ID == id })]
}

// helper builds a function of one name, whose body returns its result or zero.
func (e *editor) helper(name string, control grammar.FunctionControl, result ir.ID, params []ir.ID, body func(h *editor, args []ir.ID) ir.ID) ir.ID {
	h, id := e.aside(), e.Reserve()
	f := h.Begin(id, h.functionType(result, params), control)
	for _, typ := range params {
		h.Param(typ)
	}
	h.Start(h.NewLabel())
	if value := body(h, f.Params); value != 0 {
		h.Emit(grammar.OpReturnValue, 0, value)
	} else {
		h.Emit(grammar.OpReturn, 0)
	}
	h.End()
	h.Name(id, name)
	return id
}

func (e *editor) functionType(result ir.ID, params []ir.ID) ir.ID {
	return e.Intern(grammar.OpTypeFunction, 0, append([]ir.Word{result}, params...)...)
}

func (e *editor) call(function ir.ID, args ...ir.ID) ir.ID {
	return e.Emit(grammar.OpFunctionCall, e.Type(function), append([]ir.Word{function}, args...)...)
}

func (e *editor) typesOf(values []ir.ID) []ir.ID {
	types := make([]ir.ID, len(values))
	for i, value := range values {
		types[i] = e.Type(value)
	}
	return types
}

// chain emits an access chain, or returns base if there are no indexes.
func (e *editor) chain(base ir.ID, indexes ...ir.ID) ir.ID {
	if len(indexes) == 0 {
		return base
	}
	typ := e.Pointee(e.Type(base))
	for _, index := range indexes {
		n, _ := e.ConstBits(index)
		typ = e.Element(typ, int(n))
	}
	return e.Emit(grammar.OpAccessChain, e.Pointer(e.StorageClass(e.Type(base)), typ), append([]ir.Word{base}, indexes...)...)
}

// global adds a variable, with a name unless that is empty.
func (e *editor) global(class grammar.StorageClass, typ ir.ID, name string) ir.ID {
	id := e.Add(grammar.OpVariable, e.Pointer(class, typ), ir.Word(class))
	if name != "" {
		e.Name(id, name)
	}
	return id
}

// copyDecorations gives twin the decorations that the original had before the pass.
func (e *editor) copyDecorations(original, twin ir.ID) {
	for d := range e.index.Decorations(original) {
		annotation := e.Copy(e.Module, d.Inst)
		e.Args(annotation)[0] = twin
		e.Sections[ir.Annotations] = append(e.Sections[ir.Annotations], annotation)
	}
}

// remove takes instructions out of a section.
func (e *editor) remove(section ir.Section, gone func(id ir.ID) bool) {
	e.Sections[section] = slices.DeleteFunc(e.Sections[section], gone)
}

// finish settles the module, and prunes it.
func (e *editor) finish() {
	e.settle()
	Prune(e.Module, false)
}

// settle applies replacements, puts the variables after the types that the pass added, and lists the
// inputs and outputs in the entry point's interface.
func (e *editor) settle() {
	e.ApplyReplacements()
	var variables []ir.ID
	e.remove(ir.Globals, func(id ir.ID) bool {
		if e.Op(id) == grammar.OpVariable {
			variables = append(variables, id)
		}
		return e.Op(id) == grammar.OpVariable
	})
	e.Sections[ir.Globals] = append(e.Sections[ir.Globals], variables...)
	setInterface(e.Module, EntryOf(e.Module), slices.DeleteFunc(variables, func(id ir.ID) bool { return !isStageVariable(e.Module, id) }))
}
