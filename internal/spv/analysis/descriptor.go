package analysis

import "github.com/goshade/goshade/internal/spv/grammar"

// Descriptor is a kind of binding. All but DescriptorPushConstants have the value of Vulkan's VkDescriptorType.
type Descriptor uint32

// The kinds of binding. A module does not say whether a buffer is a dynamic one.
const (
	DescriptorSampler               Descriptor = 0
	DescriptorCombinedImage         Descriptor = 1
	DescriptorSampledImage          Descriptor = 2
	DescriptorStorageImage          Descriptor = 3
	DescriptorUniformTexels         Descriptor = 4
	DescriptorStorageTexels         Descriptor = 5
	DescriptorUniformBuffer         Descriptor = 6
	DescriptorStorageBuffer         Descriptor = 7
	DescriptorInputAttachment       Descriptor = 10
	DescriptorAccelerationStructure Descriptor = 1000150000
	DescriptorTensor                Descriptor = 1000460000
	DescriptorPushConstants         Descriptor = 1<<32 - 1
)

// IsBuffer reports whether the resource is a block, and not an image or a sampler.
func (d Descriptor) IsBuffer() bool {
	return d == DescriptorUniformBuffer || d == DescriptorStorageBuffer || d == DescriptorPushConstants
}

// IsStorage reports whether a shader can write to such a resource.
func (d Descriptor) IsStorage() bool {
	return d == DescriptorStorageBuffer || d == DescriptorStorageImage || d == DescriptorStorageTexels
}

// descriptorOf classifies a variable by its class and its type without any arrays.
func (a *Info) descriptorOf(class grammar.StorageClass, t *Type) (d Descriptor, isResource bool) {
	switch {
	case class == grammar.StorageClassPushConstant:
		return DescriptorPushConstants, true
	case class == grammar.StorageClassStorageBuffer, class == grammar.StorageClassUniform && a.Index.Has(t.ID, grammar.DecorationBufferBlock):
		return DescriptorStorageBuffer, true
	case class == grammar.StorageClassUniform:
		return DescriptorUniformBuffer, true
	case class != grammar.StorageClassUniformConstant && class != grammar.StorageClassTileAttachmentQCOM:
		return 0, false
	case t.Kind == Image || t.Kind == SampledImage:
		return imageDescriptor(t), true
	case t.Kind == Sampler:
		return DescriptorSampler, true
	case t.Kind == AccelerationStructure:
		return DescriptorAccelerationStructure, true
	case a.Module.Op(t.ID) == grammar.OpTypeTensorARM:
		return DescriptorTensor, true
	}
	return 0, false
}

func imageDescriptor(t *Type) Descriptor {
	switch image := t.Image; {
	case image.Dim == grammar.DimSubpassData:
		return DescriptorInputAttachment
	case image.Dim == grammar.DimBuffer && image.Storage:
		return DescriptorStorageTexels
	case image.Dim == grammar.DimBuffer:
		return DescriptorUniformTexels
	case t.Kind == SampledImage:
		return DescriptorCombinedImage
	case image.Storage:
		return DescriptorStorageImage
	}
	return DescriptorSampledImage
}
