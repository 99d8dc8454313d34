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
	return ImageSources(m, functions, func(inst ir.ID) bool { return ComparesDepth(m.Op(inst)) })
}

// ImageSources is DepthCompared for any choice of image instructions.
func ImageSources(m *ir.Module, functions []*ir.Function, picks func(inst ir.ID) bool) []bool {
	var pending, allCalls []ir.ID
	for _, f := range functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				if op := m.Op(id); op == grammar.OpFunctionCall {
					allCalls = append(allCalls, id)
				} else if op.Info().Class == grammar.ClassImage && picks(id) {
					pending = append(pending, m.Arg(id, 0))
				}
			}
		}
	}
	marked := make([]bool, m.Len())
	if len(pending) == 0 {
		return marked
	}
	calls := map[ir.ID][]ir.ID{} // by callee
	for _, call := range allCalls {
		calls[m.Arg(call, 0)] = append(calls[m.Arg(call, 0)], call)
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
		if marked[id] {
			continue
		}
		marked[id] = true
		switch m.Op(id) {
		case grammar.OpSampledImage:
			pending = append(pending, m.Args(id)...)
		case grammar.OpLoad, grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpCopyObject, grammar.OpImage:
			pending = append(pending, m.Arg(id, 0))
		case grammar.OpFunctionParameter:
			pending = append(pending, arguments[id]...)
		}
	}
	return marked
}
