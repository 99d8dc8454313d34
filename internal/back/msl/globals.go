package msl

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// globals says what the entry point passes to each function.
type globals struct {
	list []global
	of   map[ir.ID][]int // by variable, or by a function that reads the sizes of buffers: the indexes in list of what it needs
	sets map[ir.ID][]int // by function: the indexes of what it is passed, in order
}

// global is a name in the entry point, and the type of a parameter that takes it.
type global struct{ typ, name string }

// share makes variables available to functions through one parameter, and returns its index.
func (g *globals) share(typ, name string, variables ...ir.ID) int {
	g.list = append(g.list, global{typ, name})
	g.need(len(g.list)-1, variables...)
	return len(g.list) - 1
}

// need says that what uses the variables must be passed a global.
func (g *globals) need(index int, variables ...ir.ID) {
	for _, id := range variables {
		g.of[id] = append(g.of[id], index)
	}
}

// captureIn works out what a function must be passed. Its callees have been through this.
func (w *writer) captureIn(f *ir.Function) []int {
	g := &w.globals
	set := slices.Clone(g.of[f.ID])
	seen := map[ir.ID]bool{}
	for _, block := range f.Blocks {
		for _, id := range block.Insts {
			for _, operand := range w.m.Refs(id) {
				if (w.m.Op(operand) == grammar.OpFunction || analysis.IsGlobalVariable(w.m, operand)) && !seen[operand] {
					set, seen[operand] = append(append(set, g.sets[operand]...), g.of[operand]...), true
				}
			}
		}
	}
	slices.Sort(set)
	g.sets[f.ID] = slices.Compact(set)
	return g.sets[f.ID]
}

func (w *writer) call(id ir.ID) {
	callee := w.m.Arg(id, 0)
	w.Write(w.Name(callee), "(")
	for _, arg := range w.m.Args(id)[1:] {
		w.Expr(arg)
		w.Write(", ")
	}
	for i, g := range w.globals.sets[callee] {
		if i > 0 {
			w.Write(", ")
		}
		w.Write(w.globals.list[g].name)
	}
	w.Write(")")
}

func addressSpace(class grammar.StorageClass) string {
	switch class {
	case grammar.StorageClassWorkgroup:
		return "threadgroup"
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer:
		return "device"
	}
	return "thread"
}

// declareVariables makes the private and workgroup variables locals of the entry point.
func (w *writer) declareVariables() {
	for _, id := range w.stage.Variables(grammar.StorageClassPrivate, grammar.StorageClassWorkgroup) {
		if w.m.StorageClass(w.m.Type(id)) == grammar.StorageClassPrivate {
			w.declareLocal(id)
			continue
		}
		t := w.stage.Info.TypeOf(id).Elem
		if holdsMatrix(t, map[*analysis.Type]bool{}) {
			w.needs(30) // before that, a matrix had no constructor in threadgroup memory
		}
		w.entry.prologue = append(w.entry.prologue, "threadgroup "+w.TypeName(t.ID)+" "+w.Name(id)+";")
		w.globals.share("threadgroup "+w.TypeName(t.ID)+"&", w.Name(id), id)
	}
}

func (w *writer) declareLocal(id ir.ID) {
	typ := w.m.Pointee(w.m.Type(id))
	value := w.zeroIfSmall(typ)
	if w.m.Arg(id, 1) != 0 {
		value = " = " + w.Capture(func() { w.Expr(w.m.Arg(id, 1)) })
	}
	w.entry.prologue = append(w.entry.prologue, w.TypeName(typ)+" "+w.Name(id)+value+";")
	w.globals.share("thread "+w.TypeName(typ)+"&", w.Name(id), id)
}

func holdsMatrix(t *analysis.Type, seen map[*analysis.Type]bool) bool {
	if t = t.Innermost(); seen[t] {
		return false
	}
	seen[t] = true
	return t.Kind == analysis.Matrix || slices.ContainsFunc(t.Members, func(member analysis.Member) bool { return holdsMatrix(member.Type, seen) })
}
