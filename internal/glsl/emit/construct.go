package emit

import (
	"github.com/goshade/goshade/internal/glsl/program"
	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
	"github.com/goshade/goshade/internal/types"
)

func (e *Emitter) construct(x *expr) ir.ID {
	args, mark := e.p.Operands(x), e.gather()
	if x.Type.Kind() == types.KindSampledImage && e.options.CombineSamplers {
		return e.value(&args[0])
	}
	for i := range args {
		e.push(e.value(&args[i]))
	}
	first := operand{e.words[mark], args[0].Type}
	switch e.At = x.Pos; {
	case x.Type.Kind() == types.KindSampledImage:
		return e.combine(x.Type, e.take(mark))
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
		diagonal = e.splatConstant(component, program.One(typ.Scalar()))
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
