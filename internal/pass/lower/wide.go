package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A 64-bit integer becomes a vector of two unsigned words, the low one first, which has the same size
// and alignment. A vector of them becomes an array, so that taking it apart needs no change.

func lowerWide(e *expander) error {
	r := &retyper{expander: e, widths: wideWidths}
	halves := e.Vector(e.uint(), 2)
	err := r.replaceTypes(func(typ ir.ID) ir.ID {
		if n := e.Components(typ); n > 1 {
			return e.Intern(grammar.OpTypeArray, 0, halves, e.ConstUint(uint32(n)))
		}
		return halves
	})
	if err == nil {
		err = r.splitConstants()
	}
	if err != nil {
		return err
	}
	return r.mendFunctions(r.mendWide)
}

func (r *retyper) splitConstants() error {
	for _, id := range r.Sections[ir.Globals] {
		switch op := r.Op(id); {
		case op == grammar.OpConstant && r.changed(id):
			r.Define(id, grammar.OpConstantComposite, r.Type(id), r.ConstUint(uint32(r.Arg(id, 0))), r.ConstUint(uint32(r.Arg(id, 1))))
		case op == grammar.OpSpecConstant && r.changed(id):
			return unsupported(r.Module, id, "a 64-bit specialization constant, unless it is frozen")
		case op == grammar.OpTypeArray && r.changed(r.Arg(id, 1)):
			r.Args(id)[1] = r.Arg(r.Arg(id, 1), 0)
		}
	}
	r.Reintern()
	return nil
}

// wide is a 64-bit integer. An operand or result of any other type stands alone in low.
type wide struct{ low, high value }

func (r *retyper) split(id ir.ID, i int) wide {
	v := r.component(id, min(i, r.Components(r.typeBefore(id))-1))
	if !r.changed(id) {
		return wide{low: v}
	}
	return wide{v.part(0), v.part(1)}
}

func (w wide) joined() value {
	if w.high.id == 0 {
		return w.low
	}
	return w.low.e.vector(w.low, w.high)
}

// subgroupMoves pass a value between invocations, or treat each of its bits alone.
var subgroupMoves = [...]grammar.Op{
	grammar.OpGroupNonUniformBroadcast, grammar.OpGroupNonUniformBroadcastFirst, grammar.OpGroupNonUniformShuffle,
	grammar.OpGroupNonUniformShuffleXor, grammar.OpGroupNonUniformShuffleUp, grammar.OpGroupNonUniformShuffleDown,
	grammar.OpGroupNonUniformQuadBroadcast, grammar.OpGroupNonUniformQuadSwap, grammar.OpGroupNonUniformRotateKHR,
	grammar.OpGroupNonUniformBitwiseAnd, grammar.OpGroupNonUniformBitwiseOr, grammar.OpGroupNonUniformBitwiseXor,
}

func (r *retyper) mendWide(id ir.ID) bool {
	op, extOp := r.Op(id), r.GLSLOp(id)
	if i := slices.IndexFunc(wideOperations[:], func(row wideOperation) bool { return row.op == op && row.ext == extOp }); i >= 0 {
		r.eachComponent(id, wideOperations[i].compute)
		return true
	}
	if slices.Contains(subgroupMoves[:], op) {
		r.moveEachComponent(id)
		return true
	}
	switch op {
	case grammar.OpBitcast:
		if r.Width(r.typeBefore(id)) != 0 && r.Width(r.typeBefore(r.Arg(id, 0))) != 0 { // neither is a pointer
			r.bitcast(id)
		}
	case grammar.OpConvertUToPtr, grammar.OpConvertPtrToU:
		r.Define(id, grammar.OpBitcast, r.result, r.Arg(id, 0))
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		r.narrowIndexes(id, 1)
	case grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic:
		r.indexVector(id)
	case grammar.OpCompositeConstruct, grammar.OpVectorShuffle:
		r.gather(id)
	case grammar.OpSwitch:
		r.numberCases(id)
	case grammar.OpReadClockKHR: // which takes either type
	default:
		return false
	}
	return true
}

func (r *retyper) eachComponent(id ir.ID, compute func(e *expander, a, b, c wide) wide) {
	operands, result, typ := slices.Clone(r.Args(id)), r.result, r.typeBefore(id)
	if r.Op(id) == ext {
		operands = operands[2:]
	}
	components := make([]value, r.Components(typ))
	r.result = r.Scalar(typ) // conversions go by it
	for i := range components {
		var args [3]wide
		for n, operand := range operands {
			args[n] = r.split(operand, i)
		}
		components[i] = compute(r.expander, args[0], args[1], args[2]).joined()
	}
	r.result = result
	r.join(id, components)
}

func (r *retyper) moveEachComponent(id ir.ID) {
	args := slices.Clone(r.Args(id))
	at := 1 // after the scope
	if !r.Kinds(id)[at].IsID() {
		at++
	}
	operand, components := args[at], make([]value, r.Components(r.typeBefore(id)))
	for i := range components {
		v := r.component(operand, i)
		args[at] = v.id
		components[i] = r.value(r.Emit(r.Op(id), v.typ(), args...))
	}
	r.join(id, components)
}

// narrowIndexes keeps the low word of the operands from first on.
func (r *retyper) narrowIndexes(id ir.ID, first int) {
	for i, index := range r.Refs(id) {
		if i >= first && r.changed(index) {
			low := r.Arg(index, 0)
			if r.Op(index) != grammar.OpConstantComposite {
				low = r.Extract(index, 0)
			}
			r.Args(id)[i] = low
		}
	}
}

// indexVector chooses among the components, as an array in a value takes no computed index.
func (r *retyper) indexVector(id ir.ID) {
	vector, last := r.Arg(id, 0), len(r.Args(id))-1
	if r.narrowIndexes(id, last); !r.changed(vector) {
		return
	}
	index, chosen := r.value(r.Arg(id, last)), r.split(vector, 0)
	var components []value
	for i := range r.Components(r.typeBefore(vector)) {
		here := index.compare(grammar.OpIEqual, bits(uint64(i)))
		if r.Op(id) == grammar.OpVectorInsertDynamic {
			components = append(components, r.split(vector, i).unless(here, r.split(r.Arg(id, 1), 0)).joined())
		} else {
			chosen = chosen.unless(here, r.split(vector, i))
		}
	}
	if components == nil {
		components = append(components, chosen.joined())
	}
	r.join(id, components)
}

// gather makes a vector from the components of others. A struct or an array is constructed as it was.
func (r *retyper) gather(id ir.ID) {
	if !r.changed(id) {
		return
	}
	var all, picked []value
	for _, operand := range r.Refs(id) {
		for i := range r.Components(r.typeBefore(operand)) {
			all = append(all, r.component(operand, i))
		}
	}
	if r.Op(id) == grammar.OpCompositeConstruct {
		r.join(id, all)
		return
	}
	for _, index := range r.Args(id)[2:] {
		picked = append(picked, all[min(index, ir.Word(len(all)-1))]) // any will do for an undefined one
	}
	r.join(id, picked)
}

// numberCases switches on the number of the case that matches, counted from one.
func (r *retyper) numberCases(id ir.ID) {
	cases, selector := slices.Clone(r.Args(id)[2:]), r.split(r.Arg(id, 0), 0)
	number, args := selector.low.like(bits(0)), []ir.Word{0, r.Arg(id, 1)}
	for n := uint64(1); len(cases) > 0; n, cases = n+1, cases[3:] {
		number = number.unless(selector.equal(wide{bits(uint64(cases[0])), bits(uint64(cases[1]))}), bits(n))
		args = append(args, ir.Word(n), cases[2])
	}
	args[0] = number.id
	r.Define(id, grammar.OpSwitch, 0, args...)
}
