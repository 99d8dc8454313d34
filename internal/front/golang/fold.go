package golang

import (
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/golang/initial"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// folder computes calls of the functions that are instructions on a device, for the initializers of
// package-level variables. It compiles each such function once, into a module of its own, and
// evaluates those instructions.
type folder struct {
	*compiler
	compiled map[*callee]*folded
}

// folded is the code of one function, which has a single block.
type folded struct {
	params, results []value
	code            []ir.ID
}

func newFolder(c *compiler) *folder {
	return &folder{c.scratch(&front.Options{Target: target.Vulkan10}), map[*callee]*folded{}}
}

func (f *folder) fold(declared *types.Func, typeArgs []types.Type, args []initial.Value) (results []initial.Value, ok bool) {
	var code *folded
	if attempt(func() { code = f.compile(f.calleeOf(declared, typeArgs, nowhere)) }); code == nil {
		return nil, false
	}
	values := map[ir.ID][]uint64{}
	for i, param := range code.params {
		if param.t.kind == kindInt && !f.fits(args[i].Bits, param.t) {
			return nil, false
		}
		values[param.id] = f.flatten(nil, &args[i], param.t)
	}
	for _, id := range code.code {
		if values[id] = f.compute(id, values); values[id] == nil {
			return nil, false
		}
	}
	for _, result := range code.results {
		bits := values[result.id]
		results = append(results, f.unflatten(&bits, result.t))
	}
	return results, true
}

// compile returns nil for a function that is not just arithmetic.
func (f *folder) compile(fn *callee) *folded {
	if code, seen := f.compiled[fn]; seen || fn.directive.verb != "instruction" && fn.directive.verb != "intrinsic" {
		return code
	}
	scratch, code := f.begin(fn.name, fn), new(folded)
	for _, param := range fn.params() {
		t := f.usable(fn.bindings.Apply(param.Type()), nowhere)
		if t.kind > kindMatrix {
			return nil
		}
		code.params = append(code.params, value{t: t, id: scratch.b.Param(t.id)})
	}
	code.results = scratch.apply(fn, code.params, nowhere)
	code.code = scratch.b.Take()
	if len(code.code) == 0 && len(code.results) == 0 || slices.ContainsFunc(code.results, func(v value) bool { return v.t.kind > kindMatrix }) {
		return nil
	}
	f.compiled[fn] = code
	return code
}

// compute returns the components of an instruction's result, or nil.
func (f *folder) compute(id ir.ID, values map[ir.ID][]uint64) []uint64 {
	m, in := f.m, eval.Instruction{Op: f.m.Op(id)}
	var operands []eval.Value
	var joined []uint64
	for _, operand := range m.Refs(id) {
		if m.Type(operand) == 0 { // the extended set
			continue
		}
		shape, _ := eval.TypeOf(m, m.Type(operand))
		bits := values[operand]
		if constant, known := m.ConstBits(operand); known {
			bits = []uint64{constant}
		}
		if bits == nil {
			return nil
		}
		operands, joined = append(operands, eval.Value{Type: shape, Bits: bits}), append(joined, bits...)
	}
	result, _ := eval.TypeOf(m, m.Type(id))
	switch in.Op {
	case grammar.OpCompositeConstruct:
		return joined
	case grammar.OpCompositeExtract:
		return joined[int(m.Arg(id, 1))*result.Len():][:result.Len()]
	case grammar.OpExtInst:
		if in.Ext = grammar.ExtOp(m.Arg(id, 1)); m.Arg(id, 0) != m.Import(grammar.SetGLSL) {
			return nil
		}
	}
	bits := make([]uint64, max(result.Len(), 2*len(joined))) // a pair's members are no longer than the operands
	if !eval.Fold(in, result, bits, operands...) {
		return nil
	}
	if result.Len() > 0 {
		return bits[:result.Len()]
	}
	return bits
}

func (f *folder) flatten(bits []uint64, v *initial.Value, t *typ) []uint64 {
	if t.kind <= kindFloat {
		shape, _ := eval.TypeOf(f.m, t.id)
		return append(bits, f.bitsOf(v, t)&shape.Scalar.Mask())
	}
	for i, part := range t.parts() {
		bits = f.flatten(bits, &v.Parts[i], part)
	}
	return bits
}

// unflatten takes what it uses from the front of bits.
func (f *folder) unflatten(bits *[]uint64, t *typ) initial.Value {
	if t.kind > kindFloat {
		var parts []initial.Value
		for _, part := range t.parts() {
			parts = append(parts, f.unflatten(bits, part))
		}
		return initial.Composite(slices.Clip(parts))
	}
	first := (*bits)[0]
	*bits = (*bits)[1:]
	switch shape, _ := eval.TypeOf(f.m, t.id); {
	case shape.Scalar.IsFloat():
		return initial.Float(shape.Scalar.ToFloat(first))
	case shape.Scalar.IsSigned():
		return initial.Value{Bits: uint64(shape.Scalar.Signed(first))}
	}
	return initial.Value{Bits: first}
}
