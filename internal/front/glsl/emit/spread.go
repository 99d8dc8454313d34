package emit

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Two qualifiers are about more than the values that they are written on. Both are
// spread over the finished module, so that nothing else need know of them.

func (e *Emitter) markNonUniform(value ir.ID) ir.ID {
	if e.isConstant(value) {
		return value
	}
	if op := e.Op(value); op != grammar.OpLoad && op != grammar.OpSampledImage || int(value) != e.Len()-1 {
		value = e.Emit(grammar.OpCopyObject, e.Type(value), value) // so that other uses of it stay uniform
	}
	e.nonUniform = append(e.nonUniform, value)
	return value
}

// spreadNonUniform decorates what is computed from a non-uniform value, as far as the
// pointer or the image that is finally accessed. Hardware looks only at that.
func (e *Emitter) spreadNonUniform() {
	if e.nonUniform == nil {
		return
	}
	marked := make([]bool, e.Len())
	functions := make(map[ir.ID]*ir.Function, len(e.Functions))
	for _, f := range e.Functions {
		functions[f.ID] = f
	}
	var queue []*ir.Function
	mark := func(id ir.ID) {
		marked[id] = true
		e.Decorate(id, grammar.DecorationNonUniform)
	}
	for _, id := range e.nonUniform {
		if !marked[id] {
			mark(id)
		}
	}
	for queue = append(queue, e.Functions...); len(queue) > 0; queue = queue[1:] {
		for _, block := range queue[0].Blocks {
			for _, id := range block.Insts {
				for n, operand := range e.Refs(id) {
					switch {
					case !marked[operand] || marked[id]:
					case e.Op(id) != grammar.OpFunctionCall:
						if e.carriesNonUniform(id) {
							mark(id)
						}
					case !marked[functions[e.Arg(id, 0)].Params[n-1]]:
						callee := functions[e.Arg(id, 0)]
						mark(callee.Params[n-1])
						queue = append(queue, callee)
					}
				}
			}
		}
	}
}

func (e *Emitter) carriesNonUniform(id ir.ID) bool {
	switch op := e.Op(id); op {
	case grammar.OpAccessChain, grammar.OpUntypedAccessChainKHR, grammar.OpBufferPointerEXT, grammar.OpImageTexelPointer,
		grammar.OpSampledImage, grammar.OpImage, grammar.OpSelect, grammar.OpPhi:
		return true
	case grammar.OpLoad:
		return e.Op(e.Type(e.Arg(id, 0))) != grammar.OpTypePointer || e.StorageClass(e.Type(e.Arg(id, 0))) == grammar.StorageClassUniformConstant
	default:
		class := op.Info().Class
		return class == grammar.ClassArithmetic || class == grammar.ClassBit || class == grammar.ClassConversion || class == grammar.ClassComposite
	}
}

// spreadPrecise forbids contraction in all arithmetic that can flow into something precise.
// It follows variables whole and without regard to order, which errs on the exact side.
func (e *Emitter) spreadPrecise() {
	if e.precise == nil {
		return
	}
	sources := e.sourcesThroughMemory()
	seen := make([]bool, e.Len())
	for work := e.precise; len(work) > 0; {
		id := work[len(work)-1]
		if work = work[:len(work)-1]; seen[id] {
			continue
		}
		seen[id], work = true, append(work, sources[id]...)
		if e.Op(id).Info().Class == grammar.ClassArithmetic && e.IsFloat(e.Type(id)) {
			e.Decorate(id, grammar.DecorationNoContraction)
		}
		for _, operand := range e.Refs(id) {
			work = append(work, operand)
		}
	}
}

// sourcesThroughMemory gives what flows into each variable, and into each function's result.
func (e *Emitter) sourcesThroughMemory() map[ir.ID][]ir.ID {
	sources := map[ir.ID][]ir.ID{}
	params := make(map[ir.ID][]ir.ID, len(e.Functions))
	for _, f := range e.Functions {
		params[f.ID] = f.Params
	}
	for _, f := range e.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				switch args := e.Args(id); e.Op(id) {
				case grammar.OpStore:
					root := args[0]
					for e.Op(root) == grammar.OpAccessChain {
						root = e.Arg(root, 0)
					}
					sources[root] = append(sources[root], args[1])
				case grammar.OpReturnValue:
					sources[f.ID] = append(sources[f.ID], args[0])
				case grammar.OpFunctionCall:
					for i, arg := range args[1:] {
						if e.Op(arg) == grammar.OpVariable { // the callee may write it
							sources[arg] = append(sources[arg], params[args[0]][i], id)
						}
					}
				}
			}
		}
	}
	return sources
}
