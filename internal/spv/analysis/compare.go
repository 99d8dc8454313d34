package analysis

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ComparesDepth reports whether an image instruction takes a depth to compare with.
func ComparesDepth(op grammar.Op) bool {
	info := op.Info()
	return info.Class == grammar.ClassImage && len(info.Operands) > 2 && info.Operands[2].Name == "D~ref~"
}

// DepthCompared marks, by ID, the image and sampler variables that the functions use in a depth
// comparison, and the parameters and values through which they get there. An image's type need not say so.
func DepthCompared(m *ir.Module, functions []*ir.Function) []bool {
	var pending []ir.ID
	calls := map[ir.ID][]ir.ID{} // by callee
	for _, f := range functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				if op := m.Op(id); ComparesDepth(op) {
					pending = append(pending, m.Arg(id, 0))
				} else if op == grammar.OpFunctionCall {
					calls[m.Arg(id, 0)] = append(calls[m.Arg(id, 0)], id)
				}
			}
		}
	}
	compared := make([]bool, m.Len())
	if len(pending) == 0 {
		return compared
	}
	arguments := map[ir.ID][]ir.ID{} // by parameter
	for _, f := range functions {
		for i, param := range f.Params {
			for _, call := range calls[f.ID] {
				arguments[param] = append(arguments[param], m.Arg(call, i+1))
			}
		}
	}
	for i := 0; i < len(pending); i++ {
		id := pending[i]
		if compared[id] {
			continue
		}
		compared[id] = true
		switch m.Op(id) {
		case grammar.OpSampledImage:
			pending = append(pending, m.Args(id)...)
		case grammar.OpLoad, grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpCopyObject, grammar.OpImage:
			pending = append(pending, m.Arg(id, 0))
		case grammar.OpFunctionParameter:
			pending = append(pending, arguments[id]...)
		}
	}
	return compared
}
