package builtin

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Folder computes calls with constant arguments. The zero value is ready, and can be reused.
type Folder struct {
	module   ir.Module
	builder  ir.Builder
	call     Invocation
	values   [][]uint64 // by id
	operands []eval.Value
}

// Fold computes a call of a Foldable overload into dst, and reports whether it could.
// It evaluates the very instructions that Emit appends.
func (f *Folder) Fold(o *Overload, dst []uint64, args []eval.Value) bool {
	if !o.Foldable || len(args) != len(o.Params) {
		return false
	}
	result := resultShape(o, args)
	switch b := o.body.(type) {
	case op:
		return eval.Fold(eval.Instruction{Op: grammar.Op(b)}, result, dst, args...)
	case glsl:
		return eval.Fold(eval.Instruction{Op: grammar.OpExtInst, Ext: grammar.ExtOp(b)}, result, dst, args...)
	}
	f.module.Reset(grammar.Latest)
	f.builder.Attach(&f.module)
	f.call = Invocation{Builder: &f.builder, Result: f.typeOf(result), Args: f.call.Args[:0]}
	for _, arg := range args {
		f.call.Args = append(f.call.Args, f.module.NewInst(grammar.OpFunctionParameter, f.typeOf(arg.Type)))
	}
	f.values = ir.Zeroed(f.values, f.module.Len())
	for i, id := range f.call.Args {
		f.values[id] = args[i].Bits
	}
	id, err := o.Emit(&f.call)
	if err != nil {
		return false
	}
	f.values = append(f.values, make([][]uint64, f.module.Len()-len(f.values))...)
	bits := f.evaluate(id)
	return bits != nil && copy(dst, bits) == result.Len()
}

// resultShape returns the type of a call's result, which is not the overload's for long vectors, or
// where doubles stand in for floats.
func resultShape(o *Overload, args []eval.Value) eval.Type {
	result := o.Result.Eval()
	if len(args) > 0 && args[0].Scalar == eval.Float64 && o.Params[0].Type.Scalar() == eval.Float32 {
		result.Scalar = eval.Float64
	}
	for i := range args {
		if o.Lanewise && o.Result.IsVector() && o.Params[i].Type.IsVector() {
			result.Rows = args[i].Rows
		}
	}
	return result
}

func (f *Folder) typeOf(t eval.Type) ir.ID {
	m := &f.module
	column := m.Vector(t.Scalar.TypeIn(m), int(t.Rows))
	if t.Cols > 1 {
		return m.Matrix(column, int(t.Cols))
	}
	return column
}

// evaluate returns the components of a value of the scratch module, or nil.
func (f *Folder) evaluate(id ir.ID) []uint64 {
	m := &f.module
	if f.values[id] != nil {
		return f.values[id]
	}
	if bits, isScalar := m.ConstBits(id); isScalar {
		return []uint64{bits}
	}
	first := len(f.operands)
	for _, operand := range m.Refs(id) {
		if typ, isValue := eval.TypeOf(m, m.Type(operand)); isValue {
			value := eval.Value{Type: typ, Bits: f.evaluate(operand)}
			if value.Bits == nil {
				return nil
			}
			f.operands = append(f.operands, value)
		}
	}
	f.values[id] = f.compute(id, f.operands[first:])
	f.operands = f.operands[:first]
	return f.values[id]
}

func (f *Folder) compute(id ir.ID, operands []eval.Value) (bits []uint64) {
	m := &f.module
	result, _ := eval.TypeOf(m, m.Type(id))
	in := eval.Instruction{Op: m.Op(id)}
	switch in.Op {
	case grammar.OpCompositeExtract:
		return operands[0].Bits[int(m.Arg(id, 1))*result.Len():][:result.Len()]
	case grammar.OpCompositeConstruct, grammar.OpConstantComposite:
		for _, part := range operands {
			bits = append(bits, part.Bits[:part.Len()]...)
		}
		return slices.Clip(bits)
	case grammar.OpExtInst:
		if m.Arg(id, 0) != m.Import(grammar.SetGLSL) {
			return nil
		}
		in.Ext = grammar.ExtOp(m.Arg(id, 1))
	}
	if bits = make([]uint64, result.Len()); !eval.Fold(in, result, bits, operands...) {
		return nil
	}
	return bits
}
