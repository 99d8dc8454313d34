package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// checkUniform checks a uniform that is no block.
func (c *Checker) checkUniform(v *program.Variable) {
	base := c.Types.Base(v.Type)
	isResource := base.IsOpaque() || base.Kind() == types.KindIntrinsic
	switch {
	case v.Flags.Has(types.Subroutine) != (base.Kind() == types.KindSubroutine):
		c.errorf(v.Pos, "a subroutine type is for a 'subroutine uniform', and only for one")
	case c.Rules == dialect.Vulkan && !isResource && !c.Types.Holds(base, types.HoldsOpaque):
		c.errorf(v.Pos, "for Vulkan, the uniform '%s' must be in a block; --relaxed puts it in one", v.Name)
	case c.Rules == dialect.OpenGLSPIRV && !c.Types.Holds(base, types.HoldsOpaque) && !v.Layout.Has(types.Location) && !c.options.AutoLocations:
		c.lacking(v.Pos, "the uniform '%s' needs layout(location = ...), or the flag -fauto-map-locations", v.Name)
	case !c.Types.Holds(base, types.HoldsOpaque) && !isResource && (v.Layout.Has(types.Binding) || v.Layout.Has(types.Set)):
		c.errorf(v.Pos, "only blocks and opaque types have a binding")
	case !isResource && v.Flags.Has(types.Memory):
		c.forbid(v.Flags, types.Memory, v.Pos, "a uniform outside a block")
	case base != types.AtomicCounter && v.Layout.Has(types.Offset):
		c.errorf(v.Pos, "only members of blocks and atomic counters have an offset")
	case v.Layout.Has(types.Bindless) && !base.IsImage():
		c.errorf(v.Pos, "only samplers and images are bound or bindless")
	case base == types.AtomicCounter:
		c.placeCounter(v)
	case c.Types.Holds(base, types.HoldsAtomicCounter):
		c.errorf(v.Pos, "an atomic counter cannot be in a struct")
	default:
		c.checkAttachment(v, base)
		c.checkBinding(v)
	}
	if first, found := v.Layout.Get(types.Location); found && !v.Flags.Has(types.Subroutine) && c.Types.Summary(v.Type).Components <= maxPortComponents {
		c.claim(claim{storage: types.Uniform, first: first, end: first + c.Types.UniformLocations(v.Type), components: allComponents, pos: v.Pos})
	}
}

func (c *Checker) checkAttachment(v *program.Variable, base types.Type) {
	switch isSubpass := base.IsImage() && base.Dim() == types.DimSubpass; {
	case isSubpass && c.Stage != front.Fragment:
		c.errorf(v.Pos, "only a fragment shader has subpass inputs")
	case isSubpass && c.Enabled.Has(dialect.EXT_shader_tile_image):
		c.errorf(v.Pos, "a shader that uses tile images cannot have subpass inputs")
	case isSubpass && !v.Layout.Has(types.InputAttachment) && (!c.Enabled.Has(dialect.EXT_optional_input_attachment_index) || v.Type.IsArray()):
		c.lacking(v.Pos, "a subpass input needs layout(input_attachment_index = ...)")
	case !isSubpass && v.Layout.Has(types.InputAttachment) && !v.Layout.Has(types.TileAttachment):
		c.errorf(v.Pos, "only a subpass input has an input_attachment_index")
	}
}

func (c *Checker) checkBinding(v *program.Variable) {
	binding, found := v.Layout.Get(types.Binding)
	if !found && c.impliesHeap(v) {
		v.Layout = v.Layout.With(types.DescriptorHeap, 1)
	}
	switch base := c.Types.Base(v.Type); {
	case v.Layout.Has(types.DescriptorHeap):
		c.checkHeapVariable(v)
	case v.Layout.Has(types.DescriptorStride):
		c.errorf(v.Pos, "'descriptor_stride' needs 'descriptor_heap'")
	case !c.IsResource(v):
	case !found:
		needed := c.Rules == dialect.Vulkan && (base.IsImage() || base.Kind() == types.KindSampler) || base.IsStruct()
		if needed && c.emitsSPIRV() && c.Rules != dialect.Relaxed && !c.options.AutoBindings && !c.Meets(heaps) {
			c.lacking(v.Pos, "this resource needs layout(binding = ...), or the flag -fauto-bind-uniforms")
		}
	case c.Rules == dialect.OpenGL && base.IsImage():
		limit := "gl_MaxCombinedTextureImageUnits"
		if base.IsStorageImage() {
			limit = "gl_MaxImageUnits"
		}
		if uint64(binding)+uint64(c.Types.Elements(v.Type)) > uint64(c.limit(limit, 0)) {
			c.errorf(v.Pos, "this binding is beyond %s, which is %d", limit, c.limit(limit, 0))
		}
	}
}

const counterBytes = 4

// placeCounter gives an atomic counter its offset. A variable with no type only sets the next one.
func (c *Checker) placeCounter(v *program.Variable) {
	binding, found := v.Layout.Get(types.Binding)
	offset, hasOffset := v.Layout.Get(types.Offset)
	if !hasOffset {
		offset = c.counters[binding]
	}
	end := offset
	if v.Type != types.Invalid {
		end += counterBytes * c.Types.Elements(v.Type)
	}
	switch {
	case c.Rules == dialect.Vulkan:
		c.errorf(v.Pos, "Vulkan has no atomic counters; --relaxed turns them into a buffer")
	case !found && c.Rules != dialect.Relaxed && !c.options.AutoBindings:
		c.lacking(v.Pos, "an atomic counter needs layout(binding = ...)")
	case c.Rules == dialect.OpenGL && binding >= max(c.limit("gl_MaxAtomicCounterBindings", 0), 8):
		c.errorf(v.Pos, "this binding is beyond gl_MaxAtomicCounterBindings")
	case offset%counterBytes != 0:
		c.errorf(v.Pos, "the offset of an atomic counter must be a multiple of %d", counterBytes)
	case c.Types.IsUnsized(v.Type):
		c.errorf(v.Pos, "an array of atomic counters needs a size")
	case end > offset && slices.ContainsFunc(c.Globals, func(other *program.Variable) bool {
		start := other.Layout.Value(types.Offset)
		return c.Types.Base(other.Type) == types.AtomicCounter && other.Layout.Value(types.Binding) == binding &&
			start < end && offset < start+counterBytes*c.Types.Elements(other.Type)
	}):
		c.errorf(v.Pos, "this atomic counter overlaps another")
	}
	if c.counters == nil {
		c.counters = map[uint32]uint32{}
	}
	c.counters[binding], v.Layout = end, v.Layout.With(types.Offset, offset)
}

// checkPayload checks a variable or a block that the stages of ray tracing or mesh shading pass along.
func (c *Checker) checkPayload(v *program.Variable) {
	const single storageSet = 1<<types.RayPayloadIn | 1<<types.CallableDataIn | 1<<types.HitAttribute | 1<<types.TaskPayload
	if single.has(v.Storage) && slices.ContainsFunc(c.Globals, func(other *program.Variable) bool { return other.Storage == v.Storage }) {
		c.errorf(v.Pos, "a shader can have only one %v variable", v.Storage)
	}
	if v.Storage != types.IntrinsicStorage && c.Types.Holds(v.Type, types.HoldsLongVector) {
		c.errorf(v.Pos, "a %v variable cannot hold a vector of more than four components", v.Storage)
	}
	if first, found := v.Layout.Get(types.Location); found && v.Storage != types.IntrinsicStorage {
		storage, count := v.Storage, uint32(1)
		if storage == types.TileImage {
			count = c.Types.Elements(v.Type)
		}
		if storage == types.RayPayloadIn || storage == types.CallableDataIn {
			storage-- // they are numbered with the outgoing ones
		}
		c.claim(claim{storage: storage, first: first, end: first + count, components: allComponents, pos: v.Pos})
	} else if v.Storage == types.TileImage {
		c.lacking(v.Pos, "a tile image needs layout(location = ...)")
	}
}
