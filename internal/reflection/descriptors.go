package reflection

import (
	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
)

// DescriptorType has the values of Vulkan's VkDescriptorType.
type DescriptorType uint32

// The types of descriptor. A module does not say whether a buffer is a dynamic one.
const (
	DescriptorSampler               DescriptorType = 0
	DescriptorCombinedImageSampler  DescriptorType = 1
	DescriptorSampledImage          DescriptorType = 2
	DescriptorStorageImage          DescriptorType = 3
	DescriptorUniformTexelBuffer    DescriptorType = 4
	DescriptorStorageTexelBuffer    DescriptorType = 5
	DescriptorUniformBuffer         DescriptorType = 6
	DescriptorStorageBuffer         DescriptorType = 7
	DescriptorInputAttachment       DescriptorType = 10
	DescriptorAccelerationStructure DescriptorType = 1000150000
	DescriptorTensor                DescriptorType = 1000460000
)

// resource files a global variable under what it is to the host, if anything.
func (r *reflector) resource(id ir.ID) {
	switch class := grammar.StorageClass(r.m.Arg(id, 0)); class {
	case grammar.StorageClassPushConstant:
		r.PushConstants = append(r.PushConstants, r.variable(id))
	case grammar.StorageClassShaderRecordBufferKHR:
		r.ShaderRecords = append(r.ShaderRecords, r.variable(id))
	case grammar.StorageClassAtomicCounter:
		r.Uniforms = append(r.Uniforms, r.variable(id))
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassTileAttachmentQCOM:
		v := r.variable(id)
		kind, ok := r.descriptorType(class, v.Type.innermost())
		switch {
		case ok:
			v.Descriptor, v.Count, v.Type = kind, count(v.Type), v.Type.innermost()
			r.Descriptors = append(r.Descriptors, v)
		case v.Location.Set:
			r.Uniforms = append(r.Uniforms, v)
		}
	}
}

func count(t *Type) Extent {
	switch {
	case t.Kind != Array:
		return Extent{Value: 1}
	case t.Elem.Kind != Array:
		return t.Len
	}
	inner := count(t.Elem)
	return Extent{Value: t.Len.Value * inner.Value, Specialized: t.Len.Specialized || inner.Specialized}
}

func (r *reflector) descriptorType(class grammar.StorageClass, t *Type) (_ DescriptorType, ok bool) {
	switch {
	case class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassUniform && r.index.Has(t.ID, grammar.DecorationBufferBlock):
		return DescriptorStorageBuffer, true
	case class == grammar.StorageClassUniform:
		return DescriptorUniformBuffer, true
	case t.Kind == Sampler:
		return DescriptorSampler, true
	case t.Kind == AccelerationStructure:
		return DescriptorAccelerationStructure, true
	case r.m.Op(t.ID) == grammar.OpTypeTensorARM:
		return DescriptorTensor, true
	case t.Kind != Image && t.Kind != SampledImage:
		return 0, false
	case t.Image.Dim == grammar.DimSubpassData:
		return DescriptorInputAttachment, true
	case t.Image.Dim == grammar.DimBuffer && t.Image.Storage:
		return DescriptorStorageTexelBuffer, true
	case t.Image.Dim == grammar.DimBuffer:
		return DescriptorUniformTexelBuffer, true
	case t.Kind == SampledImage:
		return DescriptorCombinedImageSampler, true
	case t.Image.Storage:
		return DescriptorStorageImage, true
	}
	return DescriptorSampledImage, true
}
