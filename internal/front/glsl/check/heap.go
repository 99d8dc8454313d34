package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// This file has the descriptor heaps: arrays with the layout descriptor_heap, and the
// blocks of GL_EXT_structured_descriptor_heap.

// impliesHeap reports whether an array of resources that has no binding is in a heap without saying so:
// it has no size, or "layout(descriptor_heap) uniform;" has made that the default.
func (c *Checker) impliesHeap(v *program.Variable) bool {
	if !c.Meets(heaps) || !c.IsResource(v) || !v.Type.IsArray() || v.Layout.Has(types.Set) {
		return false
	}
	base := c.Types.Base(v.Type)
	combined := base.Kind() == types.KindSampledImage && base.Dim() != types.DimBuffer
	return !combined && (c.heapByDefault.has(v.Storage) || c.Types.IsUnsized(v.Type) && !c.options.AutoBindings)
}

func (c *Checker) checkHeapVariable(v *program.Variable) {
	switch base := c.Types.Base(v.Type); {
	case v.Layout.Has(types.Binding) || v.Layout.Has(types.Set) || v.Layout.Has(types.PushConstant):
		c.errorf(v.Pos, "what is in a descriptor heap has no set or binding, and is no push constant")
	case !v.Type.IsArray() || c.Types.Element(v.Type).IsArray():
		c.errorf(v.Pos, "what is in a descriptor heap must be declared as an array of one dimension")
	case base.Kind() == types.KindSampledImage && base.Dim() != types.DimBuffer:
		c.errorf(v.Pos, "a descriptor heap holds textures and samplers apart, not combined")
	}
}

// heapOffset returns the place in Specs of where a heap block starts, which may be known only at run time.
func (c *Checker) heapOffset(s *syntax.Expr) (uint32, bool) {
	e := c.value(s)
	switch storage := c.origin(&e).storage; {
	case e.Type == types.Invalid:
	case !isInteger(e.Type) || e.Type.Scalar().Bits() != 32 || e.Kind == program.Constant && c.integer(e) < 0:
		c.errorIn(s.Pos, "heap_offset must be an int or a uint, and not negative")
	case !e.IsConstantOrSpec() && (storage != types.Uniform && storage != types.Input && !c.origin(&e).flags.Has(types.ReadOnly) || e.Traits&program.Effects != 0):
		c.errorIn(s.Pos, "heap_offset must be a constant, or a variable that the shader cannot write")
	default:
		return c.specIndex(e), true
	}
	return 0, false
}

// checkHeapMember checks that each descriptor in a member belongs in its heap.
func (c *Checker) checkHeapMember(storage types.Storage, typ types.Type, pos diag.Pos) {
	switch base := c.Types.Base(typ); {
	case !c.Types.Holds(base, types.HoldsOpaque):
	case c.Types.Summary(typ).Components > maxPortComponents:
		c.errorf(pos, "a member with descriptors cannot have more than %d components", maxPortComponents)
	case base.IsStruct():
		for _, member := range c.Members(base) {
			c.checkHeapMember(storage, member.Type, pos)
		}
	case (base.Kind() == types.KindSampler) != (storage == types.SamplerHeap),
		base.Kind() == types.KindSampledImage && base.Dim() != types.DimBuffer,
		base.Kind() == types.KindHandle && base != types.AccelerationStructure:
		c.errorf(pos, "a %v block cannot hold %s", storage, c.typeName(base))
	}
}

// inlineBlock returns the type of a heap's member that declares a block of its own.
func (c *Checker) inlineBlock(d *syntax.Decl) types.Type {
	q := c.globalQualifiers(d, onBlock)
	c.checkBlockQualifiers(&q, d)
	s := c.structs.Keep(types.Struct{Name: c.text(d.Type.Name), Pos: d.Type.Pos, Block: q})
	typ := c.blockType(s, d)
	if typ == types.Invalid {
		return typ
	}
	c.checkMembers(s, typ)
	c.newVariable(program.Variable{Pos: d.Pos, Type: typ, Qualifiers: q}) // so that its arrays are sized by their use
	r := &types.Reference{Name: s.Name, Block: typ}
	describeReference(r, &q)
	return c.Types.NewReference(r)
}
