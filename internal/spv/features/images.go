package features

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// descriptor is a kind of resource, as far as capabilities tell them apart.
type descriptor uint8

const (
	noDescriptor descriptor = iota
	uniformBuffer
	storageBuffer
	sampledImage
	storageImage
	inputAttachment
	uniformTexelBuffer
	storageTexelBuffer
	storageTensor
)

// indexing leaves out the four dynamic capabilities of Vulkan 1.0. No other compiler declares them,
// so applications do not enable their features, and the validation layer would object.
var indexing = [...]struct{ dynamic, nonUniform grammar.Capability }{
	uniformBuffer:      {noCapability, grammar.CapabilityUniformBufferArrayNonUniformIndexing},
	storageBuffer:      {noCapability, grammar.CapabilityStorageBufferArrayNonUniformIndexing},
	sampledImage:       {noCapability, grammar.CapabilitySampledImageArrayNonUniformIndexing},
	storageImage:       {noCapability, grammar.CapabilityStorageImageArrayNonUniformIndexing},
	inputAttachment:    {grammar.CapabilityInputAttachmentArrayDynamicIndexing, grammar.CapabilityInputAttachmentArrayNonUniformIndexing},
	uniformTexelBuffer: {grammar.CapabilityUniformTexelBufferArrayDynamicIndexing, grammar.CapabilityUniformTexelBufferArrayNonUniformIndexing},
	storageTexelBuffer: {grammar.CapabilityStorageTexelBufferArrayDynamicIndexing, grammar.CapabilityStorageTexelBufferArrayNonUniformIndexing},
	storageTensor:      {grammar.CapabilityStorageTensorArrayDynamicIndexingARM, grammar.CapabilityStorageTensorArrayNonUniformIndexingARM},
}

// The operands of OpTypeImage.
const (
	imageTexel = iota
	imageDim
	_
	imageArrayed
	imageMultisampled
	imageSampled
	imageFormat
	imageAccess
)

func (d *Deriver) opaqueType(id ir.ID) descriptor {
	switch d.m.Op(id) {
	case grammar.OpTypeImage:
		return d.imageType(id)
	case grammar.OpTypeSampledImage:
		return d.properties[d.m.Arg(id, 0)].descriptor
	case grammar.OpTypeTensorARM:
		d.arithmetic(d.properties[d.m.Arg(id, 0)].holds)
		return storageTensor
	}
	return sampledImage
}

func (d *Deriver) imageType(id ir.ID) descriptor {
	m := d.m
	if d.kernel {
		d.need(grammar.CapabilityImageBasic)
		if grammar.AccessQualifier(m.Arg(id, imageAccess)) == grammar.AccessQualifierReadWrite {
			d.need(grammar.CapabilityImageReadWrite)
		}
		return noDescriptor
	}
	if texel := m.Arg(id, imageTexel); m.IsInt(texel) && m.Width(texel) == 64 {
		d.need(grammar.CapabilityInt64ImageEXT)
	} else if d.properties[texel].holds == halfBits {
		d.need(grammar.CapabilityFloat16ImageAMD)
		d.need(grammar.CapabilityFloat16)
	}
	const withoutSampler = 2
	switch dim, arrayed := grammar.Dim(m.Arg(id, imageDim)), m.Arg(id, imageArrayed) != 0; {
	case dim == grammar.DimSubpassData:
		return inputAttachment
	case dim == grammar.DimTileImageDataEXT:
		return noDescriptor
	case m.Arg(id, imageSampled) == withoutSampler:
		return d.storageImageType(dim, arrayed, m.Arg(id, imageMultisampled) != 0)
	case dim == grammar.DimBuffer:
		return uniformTexelBuffer
	case dim == grammar.DimCube && arrayed:
		d.need(grammar.CapabilitySampledCubeArray)
	}
	return sampledImage
}

func (d *Deriver) storageImageType(dim grammar.Dim, arrayed, multisampled bool) descriptor {
	switch {
	case dim == grammar.DimBuffer:
		d.need(grammar.CapabilityImageBuffer)
		return storageTexelBuffer
	case dim == grammar.Dim1D:
		d.need(grammar.CapabilityImage1D)
	case dim == grammar.DimRect:
		d.need(grammar.CapabilityImageRect)
	case dim == grammar.DimCube && arrayed:
		d.need(grammar.CapabilityImageCubeArray)
	case multisampled:
		d.need(grammar.CapabilityStorageImageMultisample)
		if arrayed {
			d.need(grammar.CapabilityImageMSArray)
		}
	}
	return storageImage
}

func (d *Deriver) imageOperands(id ir.ID) grammar.ImageOperands {
	for i, kind := range d.m.Kinds(id) {
		if kind == grammar.KindImageOperands {
			return grammar.ImageOperands(d.m.Arg(id, i))
		}
	}
	return 0
}

func (d *Deriver) imageReadOrWrite(id ir.ID, withoutFormat grammar.Capability) {
	image := d.m.Type(d.m.Arg(id, 0))
	switch hasLod := d.imageOperands(id)&grammar.ImageOperandsLod != 0; {
	case hasLod && d.kernel:
		d.need(grammar.CapabilityImageMipmap)
	case hasLod:
		d.need(grammar.CapabilityImageReadWriteLodAMD)
	}
	kind := d.properties[image].descriptor
	if (kind == storageImage || kind == storageTexelBuffer) && grammar.ImageFormat(d.m.Arg(image, imageFormat)) == grammar.ImageFormatUnknown {
		d.need(withoutFormat)
	}
}

func (d *Deriver) gather(id ir.ID) {
	if d.imageOperands(id)&(grammar.ImageOperandsBias|grammar.ImageOperandsLod) != 0 {
		d.need(grammar.CapabilityImageGatherBiasLodAMD)
	}
}

// pickDescriptor looks at the indexes of an access chain that select from arrays of descriptors.
func (d *Deriver) pickDescriptor(id ir.ID, kind descriptor) {
	m, f := d.m, &d.properties[id]
	args := m.Args(id)
	typ := m.Pointee(m.Type(args[0]))
	for _, index := range args[1:] {
		if op := m.Op(typ); op != grammar.OpTypeArray && op != grammar.OpTypeRuntimeArray {
			return
		}
		switch op := m.Op(index); {
		case ir.IsConstant(op) || ir.IsSpecConstant(op):
		case (d.flags[id]|d.flags[index])&nonUniform != 0:
			d.need(indexing[kind].nonUniform)
		default:
			if indexing[kind].dynamic != noCapability {
				d.need(indexing[kind].dynamic)
			}
			d.flags[id], f.descriptor = d.flags[id]|picked, kind
		}
		typ = m.Arg(typ, 0)
	}
}

// followDescriptor finds a NonUniform that is not on the access chain, but on what is made from it.
func (d *Deriver) followDescriptor(id, operand ir.ID) {
	f, kind := &d.properties[id], d.properties[operand].descriptor
	typ := d.m.Type(id)
	if d.properties[typ].descriptor == noDescriptor && d.m.Op(typ) != grammar.OpTypePointer {
		return
	}
	if d.flags[id]&nonUniform != 0 {
		d.need(indexing[kind].nonUniform)
	} else {
		d.flags[id], f.descriptor = d.flags[id]|picked, kind
	}
}
