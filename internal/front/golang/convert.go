package golang

import (
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// conversion is T(v).
func (f *function) conversion(v value, t *typ, pos span) value {
	switch {
	case t.kind == kindInt || t.kind == kindFloat:
		id := f.load(v)
		if op := f.m.Op(id); op == grammar.OpFMul && f.m.Type(id) == t.id {
			f.m.Decorate(id, grammar.DecorationNoContraction) // float32(x*y) + z is how Go forbids fusing
		}
		return value{t: t, id: f.convert(id, t.id)}
	case t.kind == kindString && v.t.kind != kindString:
		f.fail(pos, "making a string needs allocation; a shader has only constant strings and parts of them")
	case v.t.kind == kindString && t.kind == kindSlice:
		return f.bytesOfString(v, t, pos)
	case v.t.kind == kindSlice && t.kind == kindPointer:
		f.fail(pos, "a shader cannot convert a slice to a pointer; use the slice, or convert it to an array")
	case v.t.kind == kindSlice && t.kind != kindSlice:
		return f.arrayFromSlice(f.fetch(v), t, pos)
	case v.t.kind != kindNil && f.handleKind(v.t) != f.handleKind(t):
		f.fail(pos, "a device cannot convert %s to %s; declare the resource with the type that the shader needs", f.spell(v.t.source), f.spell(t.source))
	}
	return f.settle(v, t, pos)
}

// convert changes the type of a number or a vector.
func (f *function) convert(id, to ir.ID) ir.ID { return build.Convert(f.b, id, to) }
