package golang

import (
	"go/ast"
	"go/constant"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/front/golang/initial"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (c *compiler) constant(known constant.Value, t *typ, pos span) value {
	var bits uint64
	switch {
	case t.kind == kindString:
		return value{t: t, id: c.stringConstant(constant.StringVal(known), pos)}
	case t.kind == kindBool:
		return value{t: t, id: c.truth(constant.BoolVal(known))}
	case t.kind == kindInt:
		bits = c.integerBits(constant.ToInt(known), t, pos)
	case c.m.Width(t.id) == 32:
		number, _ := constant.Float32Val(constant.ToFloat(known))
		bits = uint64(math.Float32bits(number + 0)) // Go's constants have no negative zero
	default:
		number, _ := constant.Float64Val(constant.ToFloat(known))
		bits = math.Float64bits(number + 0)
	}
	return value{t: t, id: c.m.Const(t.id, bits)}
}

func (c *compiler) integerBits(known constant.Value, t *typ, pos span) uint64 {
	bits, _ := constant.Uint64Val(known)
	if c.m.IsSigned(t.id) {
		number, _ := constant.Int64Val(known)
		bits = uint64(number)
	}
	if !c.fits(bits, t) {
		c.fail(pos, "%s overflows %s, which is 32 bits on a device; use a sized type such as int64", known, c.spell(t.source))
	}
	return bits
}

// fits reports whether a device's type can hold an integer that the host's can.
func (c *compiler) fits(bits uint64, t *typ) bool {
	if c.m.IsSigned(t.id) {
		bits -= 1<<64 + math.MinInt32
	}
	return bits <= math.MaxUint32 || !isWordSized(t.source)
}

func (c *compiler) truth(holds bool) ir.ID {
	if holds {
		return c.m.Const(c.m.Bool(), 1)
	}
	return c.m.Const(c.m.Bool(), 0)
}

func (f *function) one(t *typ) ir.ID { return f.constant(constant.MakeInt64(1), t, nowhere).id }

func (c *compiler) zero(t *typ) value {
	switch {
	case t.isAggregate():
		return value{t: t, parts: mapParts(t, func(_ int, part *typ) value { return c.zero(part) })}
	case t.id == 0:
		return value{t: t}
	case t.kind <= kindFloat:
		return value{t: t, id: c.m.Const(t.id, 0)}
	}
	return value{t: t, id: c.m.Null(t.id)}
}

// literal evaluates a composite literal. That of a slice is a new local array.
func (f *function) literal(e *ast.CompositeLit) value {
	t, pos := f.typeOf(e), spanOf(e)
	own := t
	if t.kind == kindPointer { // an element that stands for &T{...}
		own = t.elem
	}
	given, next, length := map[int]ast.Expr{}, 0, 0
	for _, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			next, element = initial.KeyIndex(&f.info, own.source, pair.Key), pair.Value
		}
		given[next] = element
		next++
		length = max(length, next)
	}
	held := own
	if own.kind == kindSlice {
		held = f.arrayOf(own.elem, int64(length), pos)
	}
	v := f.zero(held)
	if len(given) > 0 || held.opaque {
		v = f.compose(held, func(i int, part *typ) value {
			if given[i] == nil {
				return f.zero(part)
			}
			return f.expr(given[i])
		}, pos)
	}
	if own.kind == kindSlice {
		v = value{t: own, place: f.allocate(v, "a slice literal", pos).place}
	}
	if own != t {
		return f.settle(f.address(f.allocate(v, "a literal", pos), pos), t, pos)
	}
	return v
}

// compose makes a struct, a vector, an array or a matrix from a value for each field or element.
func (f *function) compose(t *typ, each func(i int, part *typ) value, pos span) value {
	switch {
	case t.opaque:
		f.fail(pos, "a shader cannot make a value of type %s; only the host can", f.spell(t.source))
	case t.length > ir.MaxOperands:
		f.fail(pos, "an array literal can have at most %d elements; use a buffer", ir.MaxOperands)
	}
	parts := mapParts(t, func(i int, part *typ) value { return f.settle(each(i, part), part, pos) })
	switch {
	case t.refers:
		return value{t: t, parts: parts}
	case t.id == 0:
		return value{t: t}
	}
	return value{t: t, id: build.Composite(f.b, t.id, slices.DeleteFunc(idsIn(parts), func(id ir.ID) bool { return id == 0 })...)}
}
