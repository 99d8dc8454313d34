package check

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

type defaultPrecision struct {
	typ       types.Type
	precision types.Precision
}

// precisionClass returns the type whose default precision applies, or Invalid if precision does not.
func (c *Checker) precisionClass(typ types.Type) types.Type {
	switch typ = c.Types.Base(typ); {
	case typ.Kind() == types.KindTexture:
		return types.Image(types.KindSampledImage, typ.Scalar(), typ.Dim(), typ.Traits())
	case typ.IsOpaque() && typ.Kind() != types.KindHandle && typ.Kind() != types.KindTensor:
		return typ
	case typ.Scalar() == eval.Float32:
		return types.Float
	case typ.Scalar() == eval.Int32 || typ.Scalar() == eval.Uint32:
		return types.Int
	}
	return types.Invalid
}

func (c *Checker) defaultPrecision(d *syntax.Decl) {
	typ, precision := c.typeOf(&d.Type), qualifierRows[d.Qualifiers[0].Keyword].precision
	switch {
	case typ == types.Invalid:
	case c.precisionClass(typ) != typ && typ.Kind() != types.KindTexture:
		c.errorf(d.Type.Pos, "a default precision can be set for float, int and opaque types, but not for %s", c.typeName(typ))
	case typ == types.AtomicCounter && precision != types.High:
		c.errorf(d.Pos, "atomic_uint can only be highp")
	default:
		c.precisions = append(c.precisions, defaultPrecision{c.precisionClass(typ), precision})
	}
}

// precisionOf returns the precision of something declared with the type, and with the stated one if any.
func (c *Checker) precisionOf(typ types.Type, stated types.Precision, pos diag.Pos) types.Precision {
	if stated == types.NoPrecision && len(c.precisions) == 0 && !c.IsES() {
		return types.High
	}
	class := c.precisionClass(typ)
	switch {
	case class == types.Invalid:
		if stated != types.NoPrecision && typ != types.Invalid && !c.Types.Base(typ).IsOpaque() {
			c.errorf(pos, "%s cannot have a precision qualifier", c.typeName(typ))
		}
		return types.High
	case class == types.AtomicCounter && stated.IsRelaxed():
		c.errorf(pos, "atomic_uint can only be highp")
	case !c.IsES() && c.Rules != dialect.Vulkan: // desktop OpenGL gives precisions no meaning
		return types.High
	case stated != types.NoPrecision:
		return stated
	}
	for _, d := range slices.Backward(c.precisions) {
		if d.typ == class {
			return d.precision
		}
	}
	return c.predeclaredPrecision(class, pos)
}

func (c *Checker) predeclaredPrecision(class types.Type, pos diag.Pos) types.Precision {
	switch plain := class.Scalar() == eval.Float32 && !class.Is(^(types.External | types.YUV)); {
	case !c.IsES() || c.Rules == dialect.Relaxed || class == types.AtomicCounter:
		return types.High
	case class.IsNumeric() && c.Stage != front.Fragment:
		return types.High
	case class == types.Int:
		return types.Medium
	case class.Kind() == types.KindSampledImage && plain && (class.Dim() == types.Dim2D || class.Dim() == types.DimCube):
		return types.Low
	}
	c.errorf(pos, "%s has no default precision here; add a qualifier, or declare one as in 'precision mediump %[1]s;'", c.typeName(class))
	c.precisions = append(c.precisions, defaultPrecision{class, types.High})
	return types.High
}
