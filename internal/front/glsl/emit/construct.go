package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (e *Emitter) construct(x *expr) ir.ID {
	args, mark := e.p.Operands(x), e.gather()
	if x.Type.Kind() == types.KindSampledImage && e.options.CombineSamplers {
		texture := e.value(&args[0])
		e.evaluate(&args[1])
		return texture
	}
	for i := range args {
		e.push(e.value(&args[i]))
	}
	first := operand{e.words[mark], args[0].Type}
	switch e.At = x.Pos; {
	case x.Type.Kind() == types.KindSampledImage:
		return e.combine(x.Type, e.take(mark))
	case e.p.JoinsAtRunTime(x.Type, args):
		return e.joinInLoop(x.Type, args, mark)
	case !x.Type.HasArithmetic() || e.joinsAsGiven(x.Type, args):
		return e.composite(x.Type, mark)
	case len(args) == 1 && x.Type.IsMatrix() && (first.typ.IsMatrix() || first.typ.IsScalar()):
		e.take(mark)
		return e.resize(x.Type, first)
	case len(args) == 1 && first.typ.IsScalar():
		e.take(mark)
		return e.splat(x.Type, first.id)
	case len(args) == 1 && first.typ.IsVector() && x.Type.IsVector():
		e.take(mark)
		return e.shuffle(first.id, &place{typ: first.typ, swizzled: x.Type, selected: [4]uint8{0, 1, 2, 3}})
	}
	return e.fromComponents(x.Type, args, mark)
}

func (e *Emitter) combine(typ types.Type, parts []ir.Word) ir.ID {
	if e.Op(e.typeOf(typ)) != grammar.OpTypeSampledImage {
		return parts[0]
	}
	return e.Emit(grammar.OpSampledImage, e.typeOf(typ), parts...)
}

// joinsAsGiven reports whether the arguments are just what OpCompositeConstruct takes.
func (e *Emitter) joinsAsGiven(typ types.Type, args []expr) bool {
	components := 0
	for i := range args {
		switch arg := args[i].Type; {
		case typ.IsMatrix() && arg != e.p.Types.Element(typ):
			return false
		case !typ.IsMatrix() && !arg.IsScalar() && (!arg.IsVector() || e.specDepth > 0):
			return false
		}
		components += args[i].Type.Rows()
	}
	return len(args) > 1 && (components == int(e.p.Types.Summary(typ).Components) || e.p.Types.Length(typ).Spec != 0)
}

// joinInLoop is fromComponents for lengths that only specialization fixes.
func (e *Emitter) joinInLoop(typ types.Type, args []expr, mark int) ir.ID {
	var parts []operand
	for i := range args {
		if arg := (operand{e.words[mark+i], args[i].Type}); arg.typ.IsMatrix() {
			for n := range arg.typ.Columns() {
				parts = append(parts, e.part(arg, n))
			}
		} else {
			parts = append(parts, arg)
		}
	}
	e.take(mark)
	if len(parts) == 1 && e.Type(parts[0].id) == e.typeOf(typ) { // a long vector and a cooperative one are the same type
		return parts[0].id
	}
	result, size := e.inTemporary(e.temporary(typ, 0), typ), e.p.Types.Length(typ)
	if typ.IsMatrix() {
		size.Value *= uint32(typ.Rows())
	}
	e.countUpTo(size, func(index ir.ID) {
		component, value := result, e.componentOf(parts, index)
		if typ.IsMatrix() {
			rows := e.ConstUint(uint32(typ.Rows()))
			e.selectElement(&component, e.op(grammar.OpUDiv, types.Uint, index, rows))
			index = e.op(grammar.OpUMod, types.Uint, index, rows)
		}
		e.selectElement(&component, index)
		e.store(&component, value)
	})
	return e.Load(result.base)
}

// componentOf returns a component of scalars and vectors that stand end to end.
func (e *Emitter) componentOf(parts []operand, index ir.ID) (value ir.ID) {
	for _, part := range parts {
		scalar, length := types.Scalar(part.typ.Scalar()), e.sizeConstant(e.p.Types.Length(part.typ))
		inside := e.op(grammar.OpULessThan, types.Bool, index, length)
		if !part.typ.IsScalar() {
			part.id = e.op(grammar.OpVectorExtractDynamic, scalar, part.id, e.op(grammar.OpSelect, types.Uint, inside, index, e.ConstUint(0)))
		}
		if value != 0 {
			part.id = e.op(grammar.OpSelect, scalar, inside, part.id, value)
		}
		value, index = part.id, e.op(grammar.OpISub, types.Uint, index, length) // once it is found, this wraps out of range
	}
	return value
}

// fromComponents makes a scalar, a vector or a matrix from the components of the values pushed since the mark.
func (e *Emitter) fromComponents(typ types.Type, args []expr, mark int) ir.ID {
	scalars, want := e.gather(), int(e.p.Types.Summary(typ).Components)
	for i := range args {
		e.pushScalars(operand{e.words[mark+i], args[i].Type}, scalars+want)
	}
	var result ir.ID
	switch {
	case typ.IsScalar():
		result = e.words[scalars]
	case typ.IsMatrix():
		result = e.byColumn(typ, func(n int, column types.Type) ir.ID {
			start := e.gather()
			e.words = append(e.words, e.words[scalars+n*typ.Rows():][:typ.Rows()]...)
			return e.composite(column, start)
		})
	default:
		result = e.composite(typ, scalars)
	}
	e.take(mark)
	return result
}

// pushScalars pushes a value's components, until the stack has the given height.
func (e *Emitter) pushScalars(value operand, height int) {
	if value.typ.IsScalar() {
		e.push(value.id)
		return
	}
	for n := 0; n < e.p.PartCount(value.typ) && len(e.words) < height; n++ {
		e.pushScalars(e.part(value, n), height)
	}
}

// resize makes a matrix from one of another size, or from the scalar for its diagonal.
func (e *Emitter) resize(typ types.Type, from operand) ir.ID {
	component := types.Scalar(typ.Scalar())
	zero, diagonal := e.splatConstant(component, 0), from.id
	if from.typ.IsMatrix() {
		diagonal = e.splatConstant(component, build.One(typ.Scalar()))
	}
	return e.byColumn(typ, func(n int, column types.Type) ir.ID {
		mark := e.gather()
		if from.typ.IsMatrix() && n < from.typ.Columns() {
			source := e.part(from, n)
			if source.typ == column {
				return source.id
			} else if source.typ.Rows() > column.Rows() {
				return e.shuffle(source.id, &place{typ: source.typ, swizzled: column, selected: [4]uint8{0, 1, 2, 3}})
			}
			e.pushScalars(source, mark+column.Rows())
		}
		for row := len(e.words) - mark; row < column.Rows(); row++ {
			if row == n {
				e.push(diagonal)
			} else {
				e.push(zero)
			}
		}
		return e.composite(column, mark)
	})
}
