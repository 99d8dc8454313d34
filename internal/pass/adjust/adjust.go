// Package adjust holds the small passes that each stand behind one of the compiler's flags.
package adjust

import (
	"slices"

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
	index := ir.NewIndex(m)
	var returning []ir.ID // the functions whose return emits a vertex
	var path []ir.Word
	for _, entry := range m.Sections[ir.EntryPoints] {
		switch grammar.ExecutionModel(m.Arg(entry, 0)) {
		case grammar.ExecutionModelVertex, grammar.ExecutionModelTessellationEvaluation:
			returning = append(returning, m.Arg(entry, 1))
		case grammar.ExecutionModelGeometry:
		default:
			continue
		}
		_, used := ir.ReadText(m.Args(entry)[2:])
		path = pathToY(m, index, slices.Clone(used))
	}
	for _, f := range m.Functions {
		for b := 0; b < len(f.Blocks) && path != nil; b++ {
			var insts []ir.ID
			for _, id := range f.Blocks[b].Insts {
				op := m.Op(id)
				if op == grammar.OpEmitVertex || op == grammar.OpEmitStreamVertex || op == grammar.OpReturn && slices.Contains(returning, f.ID) {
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
