// Package descriptor tells what a host must bind to a module's variable.
package descriptor

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Kind is a kind of binding. All but PushConstants have the value of Vulkan's VkDescriptorType.
type Kind uint32

// The kinds of binding. A module does not say whether a buffer is a dynamic one.
const (
	Sampler               Kind = 0
	CombinedImage         Kind = 1
	SampledImage          Kind = 2
	StorageImage          Kind = 3
	UniformTexels         Kind = 4
	StorageTexels         Kind = 5
	UniformBuffer         Kind = 6
	StorageBuffer         Kind = 7
	InputAttachment       Kind = 10
	AccelerationStructure Kind = 1000150000
	Tensor                Kind = 1000460000
	PushConstants         Kind = 1<<32 - 1
)

// IsBuffer reports whether the resource is a block, and not an image or a sampler.
func (k Kind) IsBuffer() bool { return k == UniformBuffer || k == StorageBuffer || k == PushConstants }

// Of returns the kind of a resource variable, given its class and its type without any arrays.
// It reports false for what takes no binding, such as OpenGL's uniforms outside blocks.
func Of(m *ir.Module, index *ir.Index, class grammar.StorageClass, typ ir.ID) (Kind, bool) {
	switch {
	case class == grammar.StorageClassPushConstant:
		return PushConstants, true
	case class == grammar.StorageClassStorageBuffer, class == grammar.StorageClassUniform && index.Has(typ, grammar.DecorationBufferBlock):
		return StorageBuffer, true
	case class == grammar.StorageClassUniform:
		return UniformBuffer, true
	}
	return ofOpaque(m, typ)
}

func ofOpaque(m *ir.Module, typ ir.ID) (Kind, bool) {
	switch m.Op(typ) {
	case grammar.OpTypeSampler:
		return Sampler, true
	case grammar.OpTypeAccelerationStructureKHR:
		return AccelerationStructure, true
	case grammar.OpTypeTensorARM:
		return Tensor, true
	case grammar.OpTypeImage:
		return ofImage(m, typ, false), true
	case grammar.OpTypeSampledImage:
		if image := m.Arg(typ, 0); m.Op(image) == grammar.OpTypeImage { // reflection takes invalid modules too
			return ofImage(m, image, true), true
		}
	}
	return 0, false
}

func ofImage(m *ir.Module, image ir.ID, combined bool) Kind {
	const dimOperand, sampledOperand, withoutSampler = 1, 5, 2
	switch dim, storage := grammar.Dim(m.Arg(image, dimOperand)), m.Arg(image, sampledOperand) == withoutSampler; {
	case dim == grammar.DimSubpassData:
		return InputAttachment
	case dim == grammar.DimBuffer && storage:
		return StorageTexels
	case dim == grammar.DimBuffer:
		return UniformTexels
	case combined:
		return CombinedImage
	case storage:
		return StorageImage
	}
	return SampledImage
}
