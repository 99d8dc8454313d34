package check

import (
	"cmp"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/layout"
)

// This file has buffer references: their declarations and their arithmetic.

var referenceMath = &need{Extensions: exts{dialect.EXT_buffer_reference2}}

// forwardReference checks "layout(buffer_reference) buffer Name;".
func (c *Checker) forwardReference(d *syntax.Decl) {
	q := c.globalQualifiers(d, onBlock)
	if !q.Layout.Has(types.BufferReference) {
		c.lacking(d.Pos, "only a buffer_reference block can be declared without its members")
		return
	}
	for _, name := range d.Names {
		c.declareReference(name.Name, &syntax.TypeSpec{Pos: name.Pos}, &q)
	}
}

func (c *Checker) declareReference(name token.Name, at *syntax.TypeSpec, q *types.Qualifiers) *types.Reference {
	r := &types.Reference{Name: c.text(name)}
	earlier := c.local(name)
	if typ := types.Type(earlier.ref); earlier.kind == typeSymbol && typ.Kind() == types.KindReference && c.Types.Reference(typ).Block == types.Invalid {
		r = c.Types.Reference(typ)
	} else {
		c.declare(symbol{kind: typeSymbol, name: name, pos: at.Pos, ref: uint32(c.Types.NewReference(r))})
	}
	describeReference(r, q)
	return r
}

func describeReference(r *types.Reference, q *types.Qualifiers) {
	const defaultAlign = 16
	r.Align, r.Descriptor = cmp.Or(q.Layout.Value(types.BufferReferenceAlign), defaultAlign), !q.Layout.Has(types.BufferReference)
}

// referenceArithmetic checks a sum or a difference with a buffer reference in it.
func (c *Checker) referenceArithmetic(op token.Kind, x, y expr, pos diag.Pos) expr {
	switch {
	case x.Type == types.Invalid || y.Type == types.Invalid:
		return expr{}
	case isInteger(y.Type):
		return c.offsetReference(x, y, op == token.Sub, pos)
	case isInteger(x.Type) && op == token.Add:
		return c.offsetReference(y, x, false, pos)
	case x.Type != y.Type || op != token.Sub:
		return c.errorf(pos, "the operator '%v' does not apply to %s and %s", op, c.typeName(x.Type), c.typeName(y.Type))
	}
	size := c.byteOffset(x.Type, c.constant(types.Int, pos, 1), pos)
	if size.Type == types.Invalid {
		return expr{}
	}
	x, y = c.reinterpret(x, types.Uint64, pos), c.reinterpret(y, types.Uint64, pos)
	bytes := c.operation(program.NewExpr(program.Binary, types.Uint64, pos).WithOp(token.Sub), x, y)
	return c.operation(program.NewExpr(program.Binary, types.Int64, pos).WithOp(token.Div), c.convert(bytes, eval.Int64), c.convert(size, eval.Int64))
}

func (c *Checker) offsetReference(reference, count expr, backwards bool, pos diag.Pos) expr {
	if reference.Type == types.Invalid {
		return expr{}
	}
	bytes, op := c.byteOffset(reference.Type, count, pos), token.Add
	if backwards {
		op = token.Sub
	}
	if bytes.Type == types.Invalid {
		return expr{}
	}
	address := c.operation(program.NewExpr(program.Binary, types.Uint64, pos).WithOp(op), c.reinterpret(reference, types.Uint64, pos), bytes)
	return c.reinterpret(address, reference.Type, pos)
}

// byteOffset returns the size, as a uint64_t, of count of the blocks that a reference points to.
func (c *Checker) byteOffset(typ types.Type, count expr, pos diag.Pos) expr {
	r := c.Types.Reference(typ)
	switch {
	case !c.require(referenceMath, pos, "arithmetic on a reference"):
		return expr{}
	case r.Block == types.Invalid || c.Types.Holds(r.Block, types.HoldsUnsized):
		return c.errorf(pos, "the size of '%s' is not known, so a reference to it has no arithmetic", r.Name)
	}
	size := c.Types.MembersEnd(r.Block)
	product := program.NewExpr(program.Binary, types.Uint64, pos).WithOp(token.Mul)
	return c.operation(product, c.convert(count, eval.Uint64), c.constant(types.Uint64, pos, layout.RoundUp(size, uint64(r.Align))))
}
