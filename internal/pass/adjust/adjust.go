// Package adjust holds the small passes that each stand behind one of the compiler's flags.
package adjust

import (
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ClampNaNs makes min, max and clamp return the operand that is a number when the other is not.
func ClampNaNs(m *ir.Module) {
	for id := range m.All() {
		if m.Op(id) != grammar.OpExtInst || m.Text(m.Arg(id, 0), 0) != "GLSL.std.450" {
			continue
		}
		switch op := &m.Args(id)[1]; grammar.ExtOp(*op) {
		case grammar.GLSLFMin:
			*op = ir.Word(grammar.GLSLNMin)
		case grammar.GLSLFMax:
			*op = ir.Word(grammar.GLSLNMax)
		case grammar.GLSLFClamp:
			*op = ir.Word(grammar.GLSLNClamp)
		}
	}
}

// InvertY negates the position's y as each vertex is emitted, so the shader itself reads back what it wrote.
func InvertY(m *ir.Module) {
	type site struct {
		function ir.ID
		op       grammar.Op // that emits a vertex there
	}
	m.Reintern() // a module that was decoded has not been interned
	index, paths := ir.NewIndex(m), map[site][]ir.Word{}
	var calls analysis.CallGraph
	calls.Build(m)
	for _, entry := range analysis.EntryPoints(m) {
		switch entry.Model {
		case grammar.ExecutionModelVertex, grammar.ExecutionModelTessellationEvaluation:
			paths[site{entry.Function, grammar.OpReturn}] = pathToY(m, index, entry.Interface)
		case grammar.ExecutionModelGeometry:
			path := pathToY(m, index, entry.Interface)
			for _, f := range calls.CalleesFirst(entry.Function) {
				paths[site{f.ID, grammar.OpEmitVertex}], paths[site{f.ID, grammar.OpEmitStreamVertex}] = path, path
			}
		}
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			var insts []ir.ID
			for _, id := range f.Blocks[b].Insts {
				if path := paths[site{f.ID, m.Op(id)}]; path != nil {
					insts = appendNegation(insts, m, path)
				}
				insts = append(insts, id)
			}
			f.Blocks[b].Insts = insts
		}
	}
}

// pathToY returns the access chain to the y of the position among an entry point's variables, or nil if it has none.
func pathToY(m *ir.Module, index *ir.Index, variables []ir.ID) []ir.Word {
	isPosition := func(builtIn uint32, found bool) bool {
		return found && grammar.BuiltIn(builtIn) == grammar.BuiltInPosition
	}
	for _, variable := range variables {
		if m.StorageClass(m.Type(variable)) != grammar.StorageClassOutput {
			continue
		}
		if isPosition(index.Value(variable, grammar.DecorationBuiltIn)) {
			return []ir.Word{variable, m.ConstInt(1)}
		}
		block := m.Pointee(m.Type(variable))
		for member := 0; m.Op(block) == grammar.OpTypeStruct && member < len(m.Args(block)); member++ {
			if isPosition(index.MemberValue(block, member, grammar.DecorationBuiltIn)) {
				return []ir.Word{variable, m.ConstInt(int32(member)), m.ConstInt(1)}
			}
		}
	}
	return nil
}

func appendNegation(insts []ir.ID, m *ir.Module, path []ir.Word) []ir.ID {
	float := m.Float(32)
	pointer := m.NewInst(grammar.OpAccessChain, m.Pointer(grammar.StorageClassOutput, float), path...)
	y := m.NewInst(grammar.OpLoad, float, pointer)
	negated := m.NewInst(grammar.OpFNegate, float, y)
	return append(insts, pointer, y, negated, m.NewInst(grammar.OpStore, 0, pointer, negated))
}
