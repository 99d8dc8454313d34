package eval

import "github.com/goshade/goshade/internal/spv/grammar"

// primitive is an operation on scalars. One of bits, real and test defines it for all widths.
type primitive struct {
	arity uint8
	bits  func(in, out Scalar, a, b, c uint64) uint64 // the caller cuts the result to its width
	real  func(a, b, c float64) float64               // the caller rounds the result
	test  func(a, b float64) bool

	single func(a, b uint64) uint64 // takes the place of real for Float32

	// loop is a quicker way to the same results, NaN payloads aside, when no type involved
	// is other than Bool or 32 bits wide; or for any type, if anyWidth is set.
	loop     Loop
	anyWidth bool
}

// Kernel is an operation on one to three scalars of given types. Equal kernels compare equal.
type Kernel struct {
	p       *primitive
	in, out Scalar
}

// Loop runs a kernel on every lane of d. All four slices have the same length.
type Loop func(d, a, b, c []uint64)

// Arity returns the number of operands.
func (k Kernel) Arity() int { return int(k.p.arity) }

// Types returns those of the operands and of the result.
func (k Kernel) Types() (operands, result Scalar) { return k.in, k.out }

// Is reports whether the kernel is that of a component-wise core instruction.
func (k Kernel) Is(op grammar.Op) bool { return int(op) < len(core) && k.p == &core[op] }

// One computes a single lane.
func (k Kernel) One(a, b, c uint64) uint64 {
	switch p := k.p; {
	case p.anyWidth:
		return p.bits(k.in, k.out, a, b, c)
	case p.bits != nil:
		return p.bits(k.in, k.out, a, b, c) & k.mask()
	case p.single != nil && k.in == Float32 && k.out == Float32:
		return p.single(a, b)
	case p.test != nil:
		return truth(p.test(k.in.ToFloat(a), k.in.ToFloat(b)))
	}
	return k.out.FromFloat(k.p.real(k.in.ToFloat(a), k.in.ToFloat(b), k.in.ToFloat(c)))
}

func (k Kernel) mask() uint64 {
	if k.p == &frexpExponent {
		return Int32.Mask()
	}
	return k.out.Mask()
}

// Loop returns the kernel as a function over lanes.
func (k Kernel) Loop() Loop {
	if k.p.anyWidth || k.p.loop != nil && k.in.Bits() == 32 && (k.out.Bits() == 32 || k.out == Bool) {
		return k.p.loop
	}
	if single := k.p.single; single != nil && k.in == Float32 && k.out == Float32 {
		return func(d, a, b, _ []uint64) { walk2(d, a, b, single) }
	}
	return func(d, a, b, c []uint64) {
		for i := range d {
			d[i] = k.One(a[i], b[i], c[i])
		}
	}
}

// primitiveOf returns the primitive that an instruction applies to each component, or nil.
func primitiveOf(in Instruction) *primitive {
	var p *primitive
	switch op := in.Op; {
	case op == grammar.OpExtInst && int64(in.Ext) < int64(len(glsl)):
		p = &glsl[in.Ext]
	case op == grammar.OpVectorTimesScalar || op == grammar.OpMatrixTimesScalar:
		p = &core[grammar.OpFMul]
	case int(op) < len(core):
		p = &core[op]
	case op >= firstIntel && int(op-firstIntel) < len(intel):
		p = &intel[op-firstIntel]
	}
	if p == nil || p.arity == 0 {
		return nil
	}
	return p
}

// pairOf returns the primitives for the members of an instruction's struct, or nil.
func pairOf(in Instruction) (first, second *primitive) {
	switch in.Op {
	case grammar.OpIAddCarry:
		return &core[grammar.OpIAdd], &carry
	case grammar.OpISubBorrow:
		return &core[grammar.OpISub], &core[grammar.OpULessThan]
	case grammar.OpUMulExtended:
		return &core[grammar.OpIMul], &unsignedHigh
	case grammar.OpSMulExtended:
		return &core[grammar.OpIMul], &signedHigh
	case grammar.OpExtInst:
		switch in.Ext {
		case grammar.GLSLModf, grammar.GLSLModfStruct:
			return &modfFraction, &glsl[grammar.GLSLTrunc]
		case grammar.GLSLFrexp, grammar.GLSLFrexpStruct:
			return &frexpSignificand, &frexpExponent
		}
	}
	return nil, nil
}

// KernelOf returns the kernel of an instruction that applies just one to each component.
func KernelOf(in Instruction, operands, result Scalar) Kernel {
	return Kernel{primitiveOf(in), operands, result}
}
