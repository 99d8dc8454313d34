// Package constant evaluates WGSL's constant expressions. The arithmetic is package eval's; what
// is here is where WGSL asks for an error, and the functions that are more than one instruction.
package constant

import (
	"fmt"
	"math"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// Value names a constant in a Pool, given its type. Zero is none.
//
// A numeric value is where its components start, in eval's form. An array or a struct is where
// the Values of its parts start, so parts are shared, and nesting costs no more than the source.
type Value uint32

// Zero is the zero value of every type.
const Zero Value = 1

const maxComponents = 16

// Operand is a value and its type.
type Operand struct {
	Type  types.Type
	Value Value
}

// Pool holds the constants of one module.
type Pool struct {
	Types     *types.Table
	words     []uint64
	converted map[Operand]Value // arrays and structs, by the type that they were converted to
}

// Reset empties the pool and keeps its memory.
func (p *Pool) Reset(table *types.Table) {
	p.Types, p.words = table, append(p.words[:0], make([]uint64, Zero+maxComponents)...)
	clear(p.converted)
}

// Numeric adds a scalar, a vector or a matrix.
func (p *Pool) Numeric(components ...uint64) Value {
	p.words = append(p.words, components...)
	return Value(len(p.words) - len(components))
}

// Composite adds an array or a struct.
func (p *Pool) Composite(parts ...Value) Value {
	for _, part := range parts {
		p.words = append(p.words, uint64(part))
	}
	return Value(len(p.words) - len(parts))
}

// Components returns those of a numeric constant. The caller must not change them.
func (p *Pool) Components(x Operand) []uint64 { return p.words[x.Value : int(x.Value)+x.Type.Len()] }

// Int returns a component of a constant made of integers or bools.
func (p *Pool) Int(x Operand, i int) int64 { return toInt(x.Type.Scalar(), p.words[int(x.Value)+i]) }

func toInt(scalar types.Type, bits uint64) int64 {
	if scalar == types.I32 {
		return int64(int32(bits))
	}
	return int64(bits)
}

func toFloat(scalar types.Type, bits uint64) float64 { return scalar.EvalScalar().ToFloat(bits) }

// at returns a component. A scalar has the same one everywhere.
func (p *Pool) at(x Operand, i int) uint64 {
	if x.Type.IsScalar() {
		i = 0
	}
	return p.words[int(x.Value)+i]
}

// Part returns a component, a column, an element or a member.
func (p *Pool) Part(x Operand, i int) Operand {
	part := Operand{p.Types.Part(x.Type, i), Zero}
	switch {
	case x.Value == Zero:
	case x.Type.IsNumeric():
		part.Value = x.Value + Value(i*part.Type.Len())
	default:
		part.Value = Value(p.words[int(x.Value)+i])
	}
	return part
}

// each makes a numeric value from a function of the index of a component.
func (p *Pool) each(typ types.Type, component func(i int) (uint64, error)) (Value, error) {
	var result [maxComponents]uint64
	for i := range typ.Len() {
		bits, err := component(i)
		if err != nil {
			return 0, err
		}
		result[i] = bits & typ.EvalScalar().Mask()
	}
	return p.Numeric(result[:typ.Len()]...), nil
}

// fold computes an instruction, and reports whether its result is finite.
func (p *Pool) fold(in eval.Instruction, result types.Type, args ...Operand) (Value, bool) {
	var values [4]eval.Value
	start := len(p.words)
	p.words = append(p.words, make([]uint64, result.Len())...)
	for i, arg := range args {
		values[i] = eval.Value{Type: arg.Type.Eval(), Bits: p.Components(arg)}
	}
	folded := eval.Fold(in, result.Eval(), p.words[start:], values[:len(args)]...)
	return Value(start), folded && p.isFinite(Operand{result, Value(start)})
}

func (p *Pool) isFinite(x Operand) bool {
	if !x.Type.IsFloat() {
		return true
	}
	for _, bits := range p.Components(x) {
		if f := toFloat(x.Type.Scalar(), bits); math.IsInf(f, 0) || math.IsNaN(f) {
			return false
		}
	}
	return true
}

// Format spells a constant, leaving out the end of a long one.
func (p *Pool) Format(x Operand) string {
	const longest = 100
	var text strings.Builder
	var write func(x Operand)
	write = func(x Operand) {
		if x.Type.IsScalar() {
			text.WriteString(x.Type.EvalScalar().Format(p.at(x, 0)))
			return
		}
		name, _, _ := strings.Cut(p.Types.String(x.Type), "<")
		fmt.Fprintf(&text, "%s(", name)
		for i := range p.Types.NumParts(x.Type) {
			if i > 0 {
				text.WriteString(", ")
			}
			if text.Len() > longest {
				text.WriteString("...")
				break
			}
			write(p.Part(x, i))
		}
		text.WriteString(")")
	}
	write(x)
	return text.String()
}
