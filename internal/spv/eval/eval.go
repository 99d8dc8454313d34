// Package eval says what SPIR-V's arithmetic instructions compute. Constant expressions,
// the optimizer and the interpreter all use it, so they cannot disagree.
//
// Expand breaks an instruction into kernels, which map scalars to a scalar. Fold runs each
// on the spot; the interpreter records them, to run over many invocations at a time.
//
// Every step rounds to the operands' own type. Where SPIR-V leaves a result undefined, it
// is the same on every platform: division by zero gives all ones, a shift uses its count
// modulo the width, a float converts to the nearest integer in range and NaN to zero.
package eval

import "github.com/goshade/goshade/internal/spv/grammar"

// Value is a scalar, a vector or a matrix.
type Value struct {
	Type
	Bits []uint64 // column-major; each component zero-extended
}

// Instruction names a core instruction or, when Op is OpExtInst, one of GLSL.std.450.
type Instruction struct {
	Op  grammar.Op
	Ext grammar.ExtOp
}

// Fold computes an instruction into dst, which must not overlap the arguments. It reports
// false if that is not pure arithmetic that eval knows, or the arguments do not fit it.
//
// The arguments are the instruction's ID operands; in a component-wise instruction a scalar
// may stand for a vector. Where the result is a struct of two members, result is ignored
// and dst gets one member after the other. Modf and Frexp count as their Struct forms and
// take no pointer; the exponent is an Int32.
func Fold(in Instruction, result Type, dst []uint64, args ...Value) bool {
	return Expand(Immediate{}, in, result, dst, args...)
}

// Machine carries out the steps of an expansion. It chooses how a uint64 names a component.
type Machine interface {
	Constant(bits uint64) uint64
	// Apply names the kernel's result. Operands beyond its arity mean nothing.
	Apply(k Kernel, a, b, c uint64) uint64
}

// Immediate is the machine that names each component by its value.
type Immediate struct{}

func (Immediate) Constant(bits uint64) uint64           { return bits }
func (Immediate) Apply(k Kernel, a, b, c uint64) uint64 { return k.One(a, b, c) }

// Expand is Fold on any machine: dst and the arguments' Bits hold its names for components.
func Expand(m Machine, in Instruction, result Type, dst []uint64, args ...Value) bool {
	if len(args) == 0 {
		return false
	}
	for _, arg := range args {
		if !arg.valid() || len(arg.Bits) < arg.Len() {
			return false
		}
	}
	e := expander{m, args[0].Scalar}
	if first, second := pairOf(in); first != nil {
		n := args[0].Len()
		return len(dst) >= 2*n && e.each(first, e.scalar, dst[:n], args) && e.each(second, e.scalar, dst[n:2*n], args)
	}
	if !result.valid() || len(dst) < result.Len() {
		return false
	}
	dst = dst[:result.Len()]
	if p := primitiveOf(in); p != nil {
		return e.each(p, result.Scalar, dst, args)
	}
	if in.Op == grammar.OpExtInst {
		return e.extended(in.Ext, dst, args)
	}
	return e.core(in.Op, result, dst, args)
}

func (t Type) valid() bool { return t.Scalar >= Bool && t.Scalar <= FloatE4M3 && t.Len() > 0 }

// at returns a component. A scalar has the same one everywhere.
func (v *Value) at(i int) uint64 {
	if v.Len() == 1 {
		i = 0
	}
	return v.Bits[i]
}

// fit reports whether there are count arguments, each a scalar or of n components.
func fit(args []Value, count, n int) bool {
	for _, arg := range args {
		if arg.Len() != n && arg.Len() != 1 {
			return false
		}
	}
	return len(args) == count
}

// operands returns component i of up to three arguments.
func operands(args []Value, i int) (a, b, c uint64) {
	last := len(args) - 1
	return args[0].at(i), args[min(1, last)].at(i), args[min(2, last)].at(i)
}

// expander writes formulas over one type of component.
type expander struct {
	Machine
	scalar Scalar
}

func (e expander) as(s Scalar) expander { return expander{e.Machine, s} }

func (e expander) apply(p *primitive, a, b, c uint64) uint64 {
	return e.Apply(Kernel{p, e.scalar, e.scalar}, a, b, c)
}

func (e expander) op(op grammar.Op, a, b uint64) uint64     { return e.apply(&core[op], a, b, b) }
func (e expander) ext(op grammar.ExtOp, a, b uint64) uint64 { return e.apply(&glsl[op], a, b, b) }
func (e expander) add(a, b uint64) uint64                   { return e.op(grammar.OpFAdd, a, b) }
func (e expander) sub(a, b uint64) uint64                   { return e.op(grammar.OpFSub, a, b) }
func (e expander) mul(a, b uint64) uint64                   { return e.op(grammar.OpFMul, a, b) }
func (e expander) div(a, b uint64) uint64                   { return e.op(grammar.OpFDiv, a, b) }
func (e expander) negate(a uint64) uint64                   { return e.op(grammar.OpFNegate, a, a) }
func (e expander) sqrt(a uint64) uint64                     { return e.ext(grammar.GLSLSqrt, a, a) }
func (e expander) number(v float64) uint64                  { return e.Constant(e.scalar.FromFloat(v)) }

func (e expander) choose(condition, yes, no uint64) uint64 {
	return e.apply(&core[grammar.OpSelect], condition, yes, no)
}

func (e expander) convert(op grammar.Op, to Scalar, a uint64) uint64 {
	return e.Apply(Kernel{&core[op], e.scalar, to}, a, a, a)
}

// each applies a primitive to every component.
func (e expander) each(p *primitive, result Scalar, dst []uint64, args []Value) bool {
	if !fit(args, int(p.arity), len(dst)) || p.bits == nil && !e.scalar.IsFloat() {
		return false
	}
	for i := range dst {
		a, b, c := operands(args, i)
		dst[i] = e.Apply(Kernel{p, e.scalar, result}, a, b, c)
	}
	return true
}

// formula applies a function of count arguments to every component.
func (e expander) formula(count int, f func(e expander, a, b, c uint64) uint64, dst []uint64, args []Value) bool {
	if !fit(args, count, len(dst)) {
		return false
	}
	for i := range dst {
		a, b, c := operands(args, i)
		dst[i] = f(e, a, b, c)
	}
	return true
}
