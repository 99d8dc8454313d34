package check

import (
	"fmt"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

const uvec2 = types.Uint + types.Row

// construct checks a constructor. It may change args.
func (c *Checker) construct(typ types.Type, args []expr, pos diag.Pos) expr {
	switch {
	case len(args) == 0 && (typ.Kind() == types.KindTensorLayout || typ.Kind() == types.KindTensorView):
		return program.NewExpr(program.Zero, typ, pos)
	case len(args) == 0:
		return c.errorIn(pos, "the constructor of %s needs arguments", c.typeName(typ))
	case typ.IsArray():
		if !c.require(arrayValues, pos, "an array constructor") {
			return expr{}
		}
		return c.constructAggregate(typ, args, pos)
	case typ.IsStruct():
		return c.constructAggregate(typ, args, pos)
	case len(args) == 1 && c.reinterprets(args[0].Type, typ):
		return c.reinterpret(args[0], typ, pos)
	case convertible(typ):
		return c.constructNumeric(typ, args, pos)
	case typ.IsCooperative():
		return c.constructCooperative(typ, args, pos)
	case typ.Kind() == types.KindSampledImage && c.Rules == dialect.Vulkan:
		return c.constructSampler(typ, args, pos)
	}
	return c.errorIn(pos, "%s cannot be constructed from %s", c.typeName(typ), c.typeList(args))
}

var addressAsVector = &need{Extensions: exts{dialect.EXT_buffer_reference_uvec2}}

// reinterprets reports whether a constructor turns an address or a handle into another, or into its bits.
func (c *Checker) reinterprets(from, to types.Type) bool {
	if from.IsNumeric() && to.IsNumeric() {
		return false
	}
	isAddress := func(typ types.Type) bool {
		return typ.Kind() == types.KindReference && !c.Types.Reference(typ).Descriptor || typ == types.Uint64 || typ == uvec2 && c.Meets(addressAsVector)
	}
	isHandle := func(typ types.Type) bool { return typ.IsImage() && c.bindless() }
	return isAddress(from) && isAddress(to) ||
		to == types.AccelerationStructure && (from == types.Uint64 || from == uvec2) ||
		isHandle(to) && (from == uvec2 || from == to) || isHandle(from) && to == uvec2
}

// reinterpret sees through a reference that was itself made by a constructor, so that
// sizes worked out from references to a constant address are constants.
func (c *Checker) reinterpret(e expr, typ types.Type, pos diag.Pos) expr {
	if e.Kind == program.Convert && e.Type.Kind() == types.KindReference {
		if inner := *c.Operand(&e, 0); inner.Type == typ && inner.IsConstantOrSpec() {
			return inner
		} else if inner.Type == types.Uint64 && !typ.IsNumeric() {
			e = inner
		}
	}
	return c.Node(program.NewExpr(program.Convert, typ, pos), e)
}

func (c *Checker) constructNumeric(typ types.Type, args []expr, pos diag.Pos) expr {
	if !c.fills(typ, args, pos) {
		return expr{}
	}
	scalar := typ.Scalar()
	if len(args) == 1 && c.Types.WithScalar(args[0].Type, scalar) == typ {
		if args[0].Type == typ && args[0].Kind != program.Constant {
			return c.operation(program.NewExpr(program.Convert, typ, pos), args[0]) // no longer an l-value
		}
		return c.convert(args[0], scalar)
	}
	if scalar.Bits() < 32 && c.storageOnly(scalar) {
		scalar = withBits(scalar, 32)
	}
	for i := range args {
		if args[i].Type.IsMatrix() && !scalar.IsFloat() { // there are no matrices of integers to convert to
			args[i] = c.leadingComponents(args[i], min(args[i].Type.Rows()*args[i].Type.Columns(), 4))
		}
		args[i] = c.convert(args[i], scalar)
	}
	return c.convert(c.operation(program.NewExpr(program.Construct, c.Types.WithScalar(typ, scalar), pos), args...), typ.Scalar())
}

func (c *Checker) leadingComponents(matrix expr, count int) expr {
	return c.operation(program.NewExpr(program.Construct, types.Vector(matrix.Type.Scalar(), count), matrix.Pos), matrix)
}

// fills reports whether the arguments have the right number of components for the type.
func (c *Checker) fills(typ types.Type, args []expr, pos diag.Pos) bool {
	want, have := c.Types.Summary(typ).Components, uint32(0)
	for i := range args {
		arg := args[i].Type
		switch {
		case !convertible(arg) && arg.Kind() != types.KindCoopVector:
			c.errorIn(args[i].Pos, "%s cannot be constructed from %s", c.typeName(typ), c.typeName(arg))
		case typ.Scalar() == eval.Bool && (arg.IsCooperative() || arg.Scalar().IsEncoded()): // they cannot be compared with zero
			c.errorIn(args[i].Pos, "%s has no conversion to bool", c.typeName(arg))
		case arg.IsMatrix() && !typ.IsNumeric() && !typ.Scalar().IsFloat():
			c.errorIn(args[i].Pos, "%s cannot be constructed from a whole matrix; give its columns", c.typeName(typ))
		case arg.IsMatrix() && typ.IsMatrix() && len(args) > 1:
			c.errorIn(args[i].Pos, "a matrix that is made from a matrix can have no other argument")
		case arg.IsMatrix() && typ.IsMatrix():
			return c.require(&need{Desktop: 120, ES: 100}, pos, "making a matrix from a matrix")
		case have >= want && c.Types.Length(typ).Spec == 0:
			c.errorIn(args[i].Pos, "too many arguments: %s is complete without this one", c.typeName(typ))
		default:
			have += c.Types.Summary(arg).Components
			continue
		}
		return false
	}
	switch alone := len(args) == 1; {
	case alone && (args[0].Type.IsScalar() || c.Types.Length(args[0].Type) == c.Types.Length(typ) && !typ.IsNumeric()):
	case have < want && c.Types.Length(typ).Spec == 0:
		c.errorIn(pos, "%s needs %d components, and the arguments have %d", c.typeName(typ), want, have)
		return false
	}
	return true
}

func (c *Checker) constructCooperative(typ types.Type, args []expr, pos diag.Pos) expr {
	from := args[0].Type
	switch alone := len(args) == 1; {
	case alone && from.IsScalar():
		return c.operation(program.NewExpr(program.Construct, typ, pos), c.convert(args[0], typ.Scalar()))
	case alone && from.Kind() == typ.Kind() && (c.Types.Length(from).Spec == 0) != (c.Types.Length(typ).Spec == 0):
		// spirv-val allows no OpBitcast between a fixed length and a specialized one.
		return c.Node(program.NewExpr(program.Construct, typ, pos), c.convert(args[0], typ.Scalar()))
	case alone && from.Kind() == typ.Kind() && c.sameDimensions(from, typ):
		return c.Node(program.NewExpr(program.Convert, typ, pos), args[0])
	case typ.Kind() == types.KindCoopVector:
		if !c.fills(typ, args, pos) {
			return expr{}
		}
		for i := range args {
			args[i] = c.convert(args[i], typ.Scalar())
		}
		return c.Node(program.NewExpr(program.Construct, typ, pos), args...)
	}
	return c.errorIn(pos, "%s cannot be constructed from %s", c.typeName(typ), c.typeList(args))
}

// sameDimensions reports whether one cooperative type can be converted to another.
func (c *Checker) sameDimensions(from, to types.Type) bool {
	a, b := c.Types.Generic(from).Params, c.Types.Generic(to).Params
	const use = 3
	for i := range a {
		changesUse := i == use && a[i].Value == uint32(grammar.CooperativeMatrixUseMatrixAccumulatorKHR) && c.Enabled.Has(dialect.NV_cooperative_matrix2)
		if a[i].Value != b[i].Value && a[i].Spec == 0 && b[i].Spec == 0 && !changesUse {
			return false
		}
	}
	return true
}

func (c *Checker) constructSampler(typ types.Type, args []expr, pos diag.Pos) expr {
	texture := types.Image(types.KindTexture, typ.Scalar(), typ.Dim(), typ.Traits()&^types.Shadow)
	if len(args) != 2 || args[0].Type != texture || args[1].Type.Kind() != types.KindSampler {
		return c.errorIn(pos, "%s is constructed from a %s and a sampler, not from %s", c.typeName(typ), c.typeName(texture), c.typeList(args))
	}
	if v := c.origin(&args[0]).variable; v != nil && typ.Is(types.Shadow) && v.Uses&program.UsedMoreThanOnce == 0 {
		v.Uses |= program.Compared
	}
	return c.Node(program.NewExpr(program.Construct, typ, pos).WithPrecision(args[0].Precision), args...)
}

// constructAggregate makes a composite from exactly its parts.
func (c *Checker) constructAggregate(typ types.Type, parts []expr, pos diag.Pos) expr {
	if typ.IsArray() {
		typ = c.sizedLike(typ, c.Types.ArrayOf(parts[0].Type, types.Size{Value: uint32(len(parts))}))
	}
	switch count := c.PartCount(typ); {
	case typ.IsArray() && c.Types.Length(typ).Spec != 0:
		return c.errorIn(pos, "an array whose size is a specialization constant cannot be constructed")
	case count != len(parts):
		return c.errorIn(pos, "%s has %d parts, and %d are given", c.typeName(typ), count, len(parts))
	case c.Types.Holds(typ, types.HoldsOpaque) && !c.bindless():
		return c.errorIn(pos, "%s cannot be constructed, because it holds an opaque type", c.typeName(typ))
	case c.withinLimits(typ, pos) == types.Invalid || !c.requireArithmetic(typ, pos, "constructing something that holds"):
		return expr{}
	}
	for i := range parts {
		if want := c.PartType(typ, i); parts[i].Type != want {
			if parts[i] = c.coerce(parts[i], want, parts[i].Pos, fmt.Sprintf("part %d of %s", i+1, c.typeName(typ))); parts[i].Type == types.Invalid {
				return expr{}
			}
		}
	}
	return c.operation(program.NewExpr(program.Construct, typ, pos), parts...)
}

// sizedLike returns the type with each missing array size taken from the model.
func (c *Checker) sizedLike(typ, model types.Type) types.Type {
	if !typ.IsArray() || !model.IsArray() || !c.Types.Holds(typ, types.HoldsUnsized) {
		return typ
	}
	length := c.Types.Length(typ)
	if c.Types.IsUnsized(typ) {
		length = c.Types.Length(model)
	}
	return c.Types.ArrayOf(c.sizedLike(c.Types.Element(typ), c.Types.Element(model)), length)
}
