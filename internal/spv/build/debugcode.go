package build

import (
	"cmp"
	"slices"
	"sort"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// debugWriter turns what a Debug has noted into instructions.
type debugWriter struct {
	*Debug
	types     derivedTypes
	described map[ir.ID]ir.ID        // the DebugFunction of each OpFunction
	declared  map[ir.ID][]debugLocal // by the label of their block, in order
	code      []ir.ID                // the block being rewritten
	inScope   int                    // what that block has stated so far
	onLine    diag.Location
}

func (w *debugWriter) typeOf(given DebugType, typ ir.ID) ir.ID {
	if given == 0 {
		given = w.types.of(typ)
	}
	return ir.ID(given)
}

func (w *debugWriter) describeScopes() {
	w.described = make(map[ir.ID]ir.ID, len(w.functions))
	for i := range w.scopes {
		scope := &w.scopes[i]
		source, line, column := w.place(scope.pos)
		if scope.parent >= 0 {
			scope.id = w.add(grammar.ShaderDebugLexicalBlock, source, line, column, w.scopes[scope.parent].id)
			continue
		}
		f := w.functions[scope.function]
		scope.id = w.add(grammar.ShaderDebugFunction, w.name(f.Name), w.typeOf(f.Type, w.b.Arg(f.ID, 1)), source, line, column,
			w.unit, w.name(f.Name), w.number(flagPublic), line)
		w.described[f.ID] = scope.id
	}
}

func (w *debugWriter) describeGlobals() {
	for _, v := range w.globals {
		source, line, column := w.place(v.Pos)
		typ := w.typeOf(v.Type, w.b.Type(v.ID))
		if v.ID == 0 {
			v.ID = w.none()
		}
		w.add(grammar.ShaderDebugGlobalVariable, w.name(v.Name), typ, source, line, column, w.unit, w.name(v.Name), v.ID, w.number(flagDefinition))
	}
}

func (w *debugWriter) describeEntryPoints() {
	for _, entry := range w.b.Sections[ir.EntryPoints] {
		if f := w.described[w.b.Arg(entry, 1)]; f != 0 {
			w.add(grammar.ShaderDebugEntryPoint, f, w.unit, w.name("goshade"), w.name(""))
		}
	}
}

func (w *debugWriter) describeCode() {
	w.declared = map[ir.ID][]debugLocal{}
	for _, local := range w.locals {
		w.declared[local.label] = append(w.declared[local.label], local)
	}
	for _, f := range w.b.Functions {
		if w.described[f.ID] == 0 {
			continue
		}
		for i := range f.Blocks {
			w.describeBlock(f, i)
		}
	}
}

// describeBlock states the scope and the line wherever they change. Both end with their block.
func (w *debugWriter) describeBlock(f *ir.Function, n int) {
	m, block := w.b.Module, &f.Blocks[n]
	first := slices.IndexFunc(block.Insts, func(id ir.ID) bool { return m.Op(id) != grammar.OpVariable && m.Op(id) != grammar.OpPhi })
	w.code, w.inScope, w.onLine = append(make([]ir.ID, 0, 2*len(block.Insts)), block.Insts[:first]...), -1, diag.Location{}
	if n == 0 {
		own, _ := slices.BinarySearchFunc(w.scopes, w.described[f.ID], func(s debugScope, id ir.ID) int { return cmp.Compare(s.id, id) })
		w.moveTo(own, w.scopes[own].pos)
		w.emit(w.scopes[own].pos, grammar.ShaderDebugFunctionDefinition, w.described[f.ID], f.ID)
	}
	locals, merge := w.declared[block.Label], m.Merge(block)
	for i, id := range block.Insts[first:] {
		isLast := first+i == len(block.Insts)-1
		for ; len(locals) > 0 && (locals[0].next <= id || id == merge || isLast); locals = locals[1:] {
			w.declare(locals[0])
		}
		if !isLast || merge == 0 { // nothing may part a merge instruction from its branch
			w.moveTo(w.scopeOf(id), m.Pos(id))
		}
		w.code = append(w.code, id)
	}
	block.Insts = w.code
}

// scopeOf returns the scope that was open when an instruction was made, or -1.
func (w *debugWriter) scopeOf(id ir.ID) int {
	if n := sort.Search(len(w.changes), func(i int) bool { return w.changes[i].from > id }); n > 0 {
		return w.changes[n-1].scope
	}
	return -1
}

func (w *debugWriter) moveTo(scope int, pos diag.Pos) {
	if scope >= 0 && scope != w.inScope {
		w.inScope = scope
		w.emit(pos, grammar.ShaderDebugScope, w.scopes[scope].id)
	}
	at := w.files.Locate(pos)
	switch {
	case at == w.onLine:
	case at.File == "":
		w.emit(pos, grammar.ShaderDebugNoLine)
	default:
		source, line, column := w.place(pos)
		w.emit(pos, grammar.ShaderDebugLine, source, line, line, column, column)
	}
	w.onLine = at
}

func (w *debugWriter) emit(pos diag.Pos, op grammar.ExtOp, operands ...ir.Word) {
	id := w.b.NewInst(grammar.OpExtInst, w.b.Void(), w.words(op, operands)...)
	w.b.SetPos(id, pos)
	w.code = append(w.code, id)
}

func (w *debugWriter) declare(v debugLocal) {
	m := w.b.Module
	source, line, column := w.place(v.Pos)
	operands := []ir.ID{w.name(v.Name), w.typeOf(v.Type, m.Type(v.ID)), source, line, column, w.scopes[v.scope].id, w.number(flagLocal)}
	if v.Parameter != 0 {
		operands = append(operands, w.number(v.Parameter))
	}
	local, op := w.add(grammar.ShaderDebugLocalVariable, operands...), grammar.ShaderDebugValue
	if typ := m.Type(v.ID); m.Op(typ) == grammar.OpTypePointer && m.StorageClass(typ) != grammar.StorageClassPhysicalStorageBuffer {
		if op = grammar.ShaderDebugDeclare; m.Op(v.ID) != grammar.OpVariable && m.Op(v.ID) != grammar.OpFunctionParameter {
			return // the set cannot say that a variable is a part of another
		}
	}
	if v.ID != 0 {
		w.moveTo(v.scope, v.Pos)
		w.emit(v.Pos, op, local, v.ID, w.intern(grammar.ShaderDebugExpression))
	}
}
