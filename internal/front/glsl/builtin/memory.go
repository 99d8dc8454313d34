package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// coherenceScopes says how far each qualifier makes an access visible, in the Vulkan memory model.
var coherenceScopes = [...]struct {
	flags types.Flags
	scope grammar.Scope
}{
	{types.Coherent | types.Volatile, grammar.ScopeQueueFamily},
	{types.DeviceCoherent, grammar.ScopeDevice},
	{types.QueueFamilyCoherent, grammar.ScopeQueueFamily},
	{types.WorkgroupCoherent, grammar.ScopeWorkgroup},
	{types.SubgroupCoherent, grammar.ScopeSubgroup},
	{types.ShaderCallCoherent, grammar.ScopeShaderCallKHR},
}

// coherence returns the scope of the access as a constant, or zero if it is not coherent.
func (a Access) coherence(m *ir.Module) ir.ID {
	for _, row := range &coherenceScopes {
		if a.Flags.Has(row.flags) {
			return m.ConstUint(uint32(row.scope))
		}
	}
	return 0
}

func (a Access) nonPrivate() bool {
	return a.Flags.Has(types.NonPrivate | types.AnyCoherent | types.Volatile)
}

// MemoryOperands appends the memory operands of a load or, with write, a store, if it has any.
func MemoryOperands(dst []ir.Word, m *ir.Module, access Access, memoryModel, write bool) []ir.Word {
	var mask grammar.MemoryAccess
	var scope ir.ID
	if access.Align != 0 {
		mask |= grammar.MemoryAccessAligned
	}
	// Without the memory model a decoration says that a variable is volatile, but a reference has none.
	if access.Flags.Has(types.Volatile) && (memoryModel || access.Align != 0) {
		mask |= grammar.MemoryAccessVolatile
	}
	if memoryModel {
		if access.Flags.Has(types.NonTemporal) {
			mask |= grammar.MemoryAccessNontemporal
		}
		if access.nonPrivate() {
			mask |= grammar.MemoryAccessNonPrivatePointer
		}
		if scope = access.coherence(m); scope != 0 && write {
			mask |= grammar.MemoryAccessMakePointerAvailable
		} else if scope != 0 {
			mask |= grammar.MemoryAccessMakePointerVisible
		}
	}
	if mask != 0 {
		dst = append(dst, ir.Word(mask))
	}
	if access.Align != 0 {
		dst = append(dst, ir.Word(access.Align))
	}
	if scope != 0 {
		dst = append(dst, scope)
	}
	return dst
}

// texelOperands returns what the image's type and qualifiers ask of an access. Coherence
// adds the operand visibility, unless that is none.
func (c *Invocation) texelOperands(visibility grammar.ImageOperands) (o build.ImageOperands) {
	if texel := c.overload.Params[0].Type.Scalar(); texel.IsInt() && texel.Bits() == 32 && c.Version >= grammar.V1_4 {
		if texel.IsSigned() {
			o.Add(grammar.ImageOperandsSignExtend)
		} else {
			o.Add(grammar.ImageOperandsZeroExtend)
		}
	}
	if !c.MemoryModel {
		return o
	}
	if c.Access.nonPrivate() {
		o.Add(grammar.ImageOperandsNonPrivateTexel)
	}
	if c.Access.Flags.Has(types.Volatile) {
		o.Add(grammar.ImageOperandsVolatileTexel)
	}
	if c.Access.Flags.Has(types.NonTemporal) && c.Version >= grammar.V1_6 {
		o.Add(grammar.ImageOperandsNontemporal)
	}
	if scope := c.Access.coherence(c.Module); scope != 0 && visibility != grammar.ImageOperandsNone {
		o.Add(visibility, scope)
	}
	return o
}

// deviceScope is how far atomics and barriers reach unless they say otherwise.
func (c *Invocation) deviceScope() ir.ID {
	if c.MemoryModel {
		return c.scope(grammar.ScopeQueueFamily)
	}
	return c.scope(grammar.ScopeDevice)
}
