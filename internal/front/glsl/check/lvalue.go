package check

import (
	"math/bits"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// origin is the memory that an expression names.
type origin struct {
	variable  *program.Variable // nil if it is behind a reference, or is no memory at all
	storage   types.Storage
	flags     types.Flags // of the variable and of each member on the way
	format    grammar.ImageFormat
	firstStep *expr // what is applied to the variable itself
	isMemory  bool
	repeats   bool // a swizzle on the way names a component twice
}

func (c *Checker) origin(e *expr) (o origin) {
	for ; e.IsAccess(); e = c.Operand(e, 0) {
		switch object := c.Operand(e, 0).Type; e.Kind {
		case program.Member:
			member := &c.Members(object)[e.Ref]
			o.flags |= member.Flags
			o.format = max(o.format, grammar.ImageFormat(member.Layout.Value(types.Format)))
			if object.Kind() == types.KindReference {
				o.storage, o.isMemory = c.Types.Struct(c.Types.Reference(object).Block).Block.Storage, true
				return o
			}
		case program.Swizzle:
			var seen uint
			for i := range e.Type.Rows() {
				seen |= 1 << e.Selected(i)
			}
			o.repeats = o.repeats || bits.OnesCount(seen) < e.Type.Rows()
		}
		o.firstStep = e
	}
	switch e.Kind {
	case program.Var:
		v := c.Variables[e.Ref]
		o.variable, o.storage, o.isMemory = v, v.Storage, true
		if v.Type.Kind() != types.KindReference { // its memory qualifiers are about what it points to
			o.flags |= v.Flags
		}
		o.flags |= v.Flags & types.Const
		o.format = max(o.format, grammar.ImageFormat(v.Layout.Value(types.Format)))
	case program.NonUniform:
		o = c.origin(c.Operand(e, 0))
		o.flags |= types.Const
		if !c.StaysInPlace(e) {
			o.storage, o.isMemory = types.Temporary, false
		}
	}
	return o
}

// write checks that e can be assigned to, and notes that it is.
func (c *Checker) write(e *expr, pos diag.Pos) bool {
	if e.Type == types.Invalid {
		return false
	}
	o := c.origin(e)
	if o.flags.Has(types.ReadOnly) && c.overlookReadOnly(e) {
		o.flags &^= types.ReadOnly
	}
	if reason := c.whyReadOnly(e, &o); reason != "" {
		c.errorf(pos, "cannot assign to %s: %s", c.describe(e), reason)
		return false
	}
	if o.variable != nil {
		o.variable.Uses |= program.Written
	}
	return true
}

// overlookReadOnly reports whether e is a readonly member behind a reference. glslc lets a shader
// write there, so the member loses the qualifier, which a driver would otherwise rely on.
func (c *Checker) overlookReadOnly(e *expr) bool {
	for whole := e; e.IsAccess(); e = c.Operand(e, 0) {
		owner := c.Operand(e, 0).Type
		if e.Kind != program.Member || owner.Kind() != types.KindReference {
			continue
		}
		member := &c.Members(owner)[e.Ref]
		if c.Types.Reference(owner).Descriptor || !member.Flags.Has(types.ReadOnly) {
			return false
		}
		if member.Flags &^= types.ReadOnly; c.options.AllWarnings {
			c.list.Warnf(whole.Pos, "%s is readonly, and is written", c.describe(whole))
		}
		return true
	}
	return false
}

func (c *Checker) whyReadOnly(e *expr, o *origin) string {
	switch v := o.variable; {
	case o.flags.Has(types.Const) || e.Kind == program.Constant:
		return "it is constant"
	case !o.isMemory:
		return "it is not a variable or a part of one"
	case o.repeats:
		return "the swizzle names a component twice"
	case o.storage == types.Input:
		return "it is an input"
	case o.storage.IsHeap():
		return "it is in a heap"
	case o.storage == types.Uniform:
		return "it is a uniform"
	case e.Type.Kind() > types.KindNumeric && c.Types.Holds(e.Type, types.HoldsOpaque) && !c.bindless():
		return "it is, or holds, an opaque handle"
	case o.flags.Has(types.ReadOnly) && !c.Types.Base(e.Type).IsOpaque():
		return "it is readonly"
	case v == nil || o.storage <= types.ParamInOut:
	case isShaderRecord(v):
		return "it is in a shader record"
	case o.storage == types.HitAttribute && c.Stage != front.Intersection:
		return "only an intersection shader writes hit attributes"
	case o.storage == types.TaskPayload && c.Stage != front.Task:
		return "only a task shader writes the payload"
	case c.Stage == front.TessControl && c.IsArrayed(&v.Qualifiers) && (v.Builtin == nil || c.Block(v) != nil) && !c.indexesOwnVertex(o.firstStep):
		return "an invocation writes only the vertex whose index is gl_InvocationID"
	}
	return ""
}

func (c *Checker) indexesOwnVertex(step *expr) bool {
	if step == nil || step.Kind != program.Index || c.Operand(step, 1).Kind != program.Var {
		return false
	}
	index := c.Variables[c.Operand(step, 1).Ref].Builtin
	return index != nil && index.Decoration == grammar.BuiltInInvocationId
}
