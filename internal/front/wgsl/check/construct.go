package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// arguments sums up those of a call, which have been checked.
type arguments struct {
	first syntax.ID
	count int
	phase program.Phase
}

// infer checks a constructor that has no template list.
func (c *Checker) infer(id syntax.ID, generator *program.Info, args arguments) {
	switch shape := generator.Type; {
	case generator.Index == numericGenerator && (args.count > 0 || shape.IsVector()):
		scalars := types.Scalars
		if shape.IsMatrix() {
			scalars = types.Floats
		}
		for arg := range c.List(args.first) {
			scalars = scalars.Accepting(c.Types.Leaf(c.Info(arg).Type))
		}
		if args.count == 0 {
			scalars = types.Ints
		}
		if scalars == 0 {
			c.errorf(id, "'%s' cannot be made from (%s)", c.Node(id).A, c.argumentTypes(args.first))
			return
		}
		c.construct(id, shape.With(scalars.Best()), args)
	case generator.Index == arrayGenerator && args.count > 0:
		c.inferArray(id, args)
	default:
		c.typeOf(c.Node(id).A)
	}
}

func (c *Checker) inferArray(id syntax.ID, args arguments) {
	elem := c.Info(args.first).Type
	for arg := range c.List(args.first) {
		common := c.Types.Common(elem, c.Info(arg).Type)
		if common == types.Invalid {
			c.errorf(arg, "an array's elements must have one type, and this '%s' follows '%s'", c.Info(arg).Type, elem)
			return
		}
		elem = common
	}
	if !c.checkContents(args.first, elem, types.Unconstructible, "an array's element") {
		return
	}
	if typ := c.withinLimits(id, c.Types.Array(elem, uint32(args.count))); typ != types.Invalid {
		c.construct(id, typ, args)
	}
}

func (c *Checker) construct(id syntax.ID, typ types.Type, args arguments) {
	switch {
	case !c.checkContents(id, typ, types.Unconstructible, "a constructed value"):
	case args.count == 0:
		c.setValue(id, typ, program.Const).Value = constant.Zero
	case !typ.IsNumeric():
		c.constructParts(id, typ, args)
	case args.count == 1 && c.Info(args.first).Type.IsNumeric() && c.Info(args.first).Type.With(0) == typ.With(0):
		if c.setValue(id, typ, args.phase); args.phase == program.Const {
			value, err := c.Constants.Convert(c.Info(args.first).Operand(), typ)
			c.evaluated(id, value, err)
		}
	default:
		c.constructNumeric(id, typ, args)
	}
}

func (c *Checker) constructParts(id syntax.ID, typ types.Type, args arguments) {
	if want := c.Types.NumParts(typ); args.count != want {
		c.errorf(id, "'%s' is made from %s or from none, not %d", typ, diag.Count(want, "value"), args.count)
		return
	}
	if args.count > maxListedValues {
		c.errorf(id, "a constructor can list at most %d values", maxListedValues)
		return
	}
	parts, ok := c.values[:0], true
	for arg := range c.List(args.first) {
		mismatch, name := "'%[1]s' cannot be an element of an array of '%[2]s'", syntax.ID(0)
		if typ.Kind() == types.Struct {
			mismatch, name = "'%[1]s' cannot initialize the member '%[3]s', whose type is '%[2]s'", syntax.ID(c.Types.Members(typ)[len(parts)].Declaration)
		}
		ok = ok && c.assignable(arg, c.Types.Part(typ, len(parts)), mismatch, name)
		parts = append(parts, c.Info(arg).Value)
	}
	if c.values = parts; ok && c.setValue(id, typ, args.phase).Phase == program.Const {
		c.Info(id).Value = c.Constants.Composite(parts...)
	}
}

// constructNumeric makes a vector from scalars and vectors, or a matrix from scalars or from columns.
func (c *Checker) constructNumeric(id syntax.ID, typ types.Type, args arguments) {
	total := 0
	for arg := range c.List(args.first) {
		given := c.Info(arg).Type
		if !given.IsScalarOrVector() || typ.IsScalar() ||
			typ.IsMatrix() && (given.Rows() != c.Info(args.first).Type.Rows() || given.IsVector() && given.Rows() != typ.Rows()) {
			c.errorf(id, "'%s' cannot be made from (%s)", typ, c.argumentTypes(args.first))
			return
		}
		total += given.Len()
	}
	if splat := total == 1 && typ.IsVector(); total != typ.Len() && !splat {
		c.errorf(id, "'%s' needs %d components, and is given %d", typ, typ.Len(), total)
		return
	}
	components := make([]uint64, 0, 16)
	for arg := range c.List(args.first) {
		info := c.Info(arg)
		if !c.assignable(arg, info.Type.With(typ.Scalar()), "this argument is '%[1]s', and the constructor needs '%[2]s'", 0) {
			return
		}
		if args.phase == program.Const {
			components = append(components, c.Constants.Components(info.Operand())...)
		}
	}
	if c.setValue(id, typ, args.phase); args.phase == program.Const {
		for len(components) < typ.Len() {
			components = append(components, components[0])
		}
		c.Info(id).Value = c.Constants.Numeric(components...)
	}
}

// width returns the bits in a number or a vector of them, and zero for any other type.
func width(t types.Type) int {
	if !t.IsScalarOrVector() || t.Scalar() == types.Bool {
		return 0
	}
	return t.Len() * t.EvalScalar().Bits()
}

func (c *Checker) bitcast(id syntax.ID, args arguments) {
	target := c.Node(c.Node(id).A).A
	if c.Count(target) != 1 || args.count != 1 {
		c.errorf(id, "bitcast takes one type and one value, as in bitcast<u32>(x)")
		return
	}
	to, given := c.typeOf(target), c.Info(args.first).Type
	from := c.Types.Concrete(given)
	if given == to.With(types.AbstractInt) && to.Scalar() == types.U32 {
		from = to
	} else if halves := given.With(types.F16); from != given && c.Enabled&builtin.F16 != 0 && width(halves) == width(to) && given.IsVector() {
		from = halves
	}
	switch {
	case to == types.Invalid:
	case width(from) == 0 || width(to) == 0:
		c.errorf(id, "bitcast is for numbers and vectors of them, not from '%s' to '%s'", from, to)
	case width(from) != width(to):
		c.errorf(id, "bitcast cannot change the size: '%s' has %d bits, and '%s' has %d", from, width(from), to, width(to))
	case c.convert(args.first, from) && c.setValue(id, to, args.phase).Phase == program.Const:
		value, err := c.Constants.Bitcast(c.Info(args.first).Operand(), to)
		c.evaluated(id, value, err)
	}
}
