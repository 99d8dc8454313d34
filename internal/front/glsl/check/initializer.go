package check

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

var (
	uniformInitializers = &need{Desktop: 120, Rules: dialect.UnderAnyOpenGL, Or: &need{Rules: dialect.UnderRelaxed}}
	globalInitializers  = &need{Desktop: 110, Extensions: exts{dialect.EXT_shader_non_constant_global_initializers}, Or: &need{Rules: dialect.UnderRelaxed}}
)

func (c *Checker) initialize(v *program.Variable, name *syntax.Declarator) {
	if name.Init.Kind == syntax.NoExpr {
		if v.Flags.Has(types.Const) {
			v.Type = c.errorf(v.Pos, "the constant '%s' needs an initializer", v.Name).Type
		}
		return
	}
	init := c.initializer(&name.Init, v.Type)
	if init.Type == types.Invalid {
		if v.Flags.Has(types.Const) || c.Types.Holds(v.Type, types.HoldsUnsized) {
			v.Type = types.Invalid // its value or its size would be missed
		}
		return
	}
	v.Type, v.Init = init.Type, init
	switch constant := init.IsConstantOrSpec(); {
	case v.Type.IsArray() && !c.require(arrayValues, v.Pos, "initializing an array"):
	case v.Type.Kind() > types.KindNumeric && c.Types.Holds(v.Type, types.HoldsOpaque) && (!c.bindless() || v.Storage == types.Uniform):
		c.errorf(v.Pos, "%s cannot be initialized", c.typeName(v.Type))
	case v.Storage == types.Uniform:
		if c.require(uniformInitializers, v.Pos, "a uniform's initializer") && !constant {
			c.errorf(v.Pos, "a uniform's initializer must be a constant expression")
		}
	case v.Storage == types.Shared && init.Kind == program.Zero:
	case v.Storage > types.Global:
		c.errorf(v.Pos, "a variable declared '%v' cannot have an initializer", v.Storage)
	case constant:
		c.initializeConstant(v)
	case v.Flags.Has(types.Const) && c.emitsSPIRV() && c.isLateConstant(&v.Init):
	case v.Flags.Has(types.Const) && v.Storage == types.Global && c.Rules != dialect.Relaxed:
		v.Type = c.errorIn(name.Init.Pos, "the initializer of the global constant '%s' must be a constant expression", v.Name).Type
	case v.Flags.Has(types.Const) && c.Rules != dialect.Relaxed:
		c.require(pack420, v.Pos, "a constant whose initializer is not a constant expression")
	case v.Storage == types.Global:
		c.require(globalInitializers, v.Pos, "a global whose initializer is not a constant expression")
	}
}

func (c *Checker) initializeConstant(v *program.Variable) {
	if v.Layout.Has(types.ConstantID) {
		v.Init = c.defaultValue(v.Init)
	}
	if v.Flags.Has(types.Const) && v.Init.Kind == program.Constant {
		v.Init = c.rounded(v.Init)
	}
	if v.Flags.Has(types.Const) && (v.Init.IsSpec() || v.Layout.Has(types.ConstantID)) {
		c.noteSpecConstant(v)
	}
}

var nullInitializers = &need{Extensions: exts{dialect.EXT_null_initializer}}

// initializer checks what a variable of the type starts as. The result has the array sizes that the type lacks.
func (c *Checker) initializer(s *syntax.Expr, typ types.Type) expr {
	if s.Kind != syntax.List {
		e := c.value(s)
		return c.coerce(e, c.sizedLike(typ, e.Type), s.Pos, "an initializer")
	}
	switch {
	case typ == types.Invalid:
		return expr{}
	case len(s.Operands) == 0:
		if !c.require(nullInitializers, s.Pos, "an empty initializer") {
			return expr{}
		} else if c.Types.Holds(typ, types.HoldsUnsized|types.HoldsOpaque|types.HoldsReference) {
			return c.errorf(s.Pos, "%s cannot have an empty initializer", c.typeName(typ))
		}
		return program.NewExpr(program.Zero, typ, s.Pos).WithTraits(program.Spec)
	case !c.require(pack420, s.Pos, "an initializer list"):
		return expr{}
	case !typ.IsStruct() && c.Types.Element(typ) == types.Invalid:
		return c.errorf(s.Pos, "%s cannot be initialized with a list", c.typeName(typ))
	case typ.IsStruct() && len(s.Operands) != c.PartCount(typ):
		return c.errorf(s.Pos, "%s has %d parts, and %d are given", c.typeName(typ), c.PartCount(typ), len(s.Operands))
	}
	mark, ok := len(c.pending), true
	defer c.drop(mark)
	for i := range s.Operands {
		part := c.initializer(&s.Operands[i], c.PartType(typ, i))
		c.pending, ok = append(c.pending, part), ok && part.Type != types.Invalid
	}
	if !ok {
		return expr{}
	}
	return c.constructAggregate(typ, c.pending[mark:], s.Pos)
}
