package vulkan

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// image is a VkImage with its memory, always in the general layout. One that is resident is a job.Memory.
type image struct {
	*object
	handle vk.Handle
	shape  job.Image // without data
	whole  vk.ImageSubresourceRange
}

func (l *logical) formatFeatures(format job.Format) vk.FormatProperties {
	var properties vk.FormatProperties
	l.GetPhysicalDeviceFormatProperties(l.handle, format.Vulkan(), &properties)
	return properties
}

func (l *logical) requireFormat(m *job.Image, use uint32, purpose string) {
	properties := l.formatFeatures(m.Format)
	features := properties.OptimalTilingFeatures
	if m.Dim == grammar.DimBuffer {
		features = properties.BufferFeatures
	}
	if features&use == 0 {
		l.lack("the format %v for %s, which %s needs", m.Format, purpose, m.Name)
	}
}

func (b *batch) makeTexelBuffer(m *job.Image, storage bool) vk.Handle {
	// The bit for a format's feature is the one after that for the usage.
	usage := uint32(vk.BufferUsageUniformTexels)
	if storage {
		usage = vk.BufferUsageStorageTexels
	}
	b.requireFormat(m, usage<<1, "texel buffers")
	b.limit("maxTexelBufferElements", b.limits.MaxTexelBufferElements, m.Size[0])
	texels := b.newBuffer(len(m.Data), usage, forBuffer)
	b.addTransfer(transfer{buffer: texels, data: m.Data, upload: true, download: storage})
	return create(b.object, "make a texel buffer", b.CreateBufferView, b.DestroyBufferView, vk.BufferViewCreateInfo{
		Type: vk.TypeBufferViewCreateInfo, Buffer: texels.handle, Format: m.Format.Vulkan(), Range: uint64(len(m.Data)),
	})
}

func (l *logical) checkImage(m *job.Image, declared analysis.ImageType, usage uint32) {
	if declared.Multisampled {
		refuse("a shader with a multisampled image")
	}
	switch usage {
	case vk.ImageUsageSampled:
		l.requireFormat(m, vk.FormatSampled, "textures")
	case vk.ImageUsageStorage:
		l.requireFormat(m, vk.FormatStorage, "storage images")
	default:
		l.requireFormat(m, vk.FormatColorAttachment, "outputs")
	}
	l.checkSize(m, declared.Dim)
}

func (l *logical) checkSize(m *job.Image, dim grammar.Dim) {
	limits, side := &l.limits, slices.Max(m.Size[:])
	l.limit("maxImageArrayLayers", limits.MaxImageArrayLayers, m.Layers)
	switch dim {
	case grammar.Dim1D:
		l.limit("maxImageDimension1D", limits.MaxImageDimension1D, side)
	case grammar.Dim3D:
		l.limit("maxImageDimension3D", limits.MaxImageDimension3D, side)
	case grammar.DimCube:
		l.limit("maxImageDimensionCube", limits.MaxImageDimensionCube, side)
	default:
		l.limit("maxImageDimension2D", limits.MaxImageDimension2D, side)
	}
}

func extent(size [3]int) [3]uint32 {
	return [3]uint32{uint32(size[0]), uint32(size[1]), uint32(size[2])}
}

func (o *object) newImage(m *job.Image, usage uint32, cube bool) *image {
	info := vk.ImageCreateInfo{
		Type: vk.TypeImageCreateInfo, ImageType: uint32(analysis.ImageType{Dim: m.Dim}.Axes() - 1), Format: m.Format.Vulkan(), Extent: extent(m.Size),
		MipLevels: uint32(m.Levels), ArrayLayers: uint32(m.Layers), Samples: 1, Usage: usage | vk.UsageTransfer,
	}
	if cube {
		info.Flags = vk.ImageCreateCubeCompatible
	}
	var most vk.ImageFormatProperties
	result := o.GetPhysicalDeviceImageFormatProperties(o.handle, info.Format, info.ImageType, info.Tiling, info.Usage, info.Flags, &most)
	if result != vk.Success || info.MipLevels > most.MaxMipLevels || info.ArrayLayers > most.MaxArrayLayers {
		o.lack("%v images of the format %v with %d levels and %d layers, which %s needs", m.Dim, m.Format, m.Levels, m.Layers, m.Name)
	}
	made := &image{
		object: o, shape: *m, handle: create(o, "make an image", o.CreateImage, o.DestroyImage, info),
		whole: vk.ImageSubresourceRange{AspectMask: vk.AspectColor, LevelCount: info.MipLevels, LayerCount: info.ArrayLayers},
	}
	if made.shape.Data = nil; m.Format == job.Depth {
		made.whole.AspectMask = vk.AspectDepth
	}
	var needs vk.MemoryRequirements
	o.GetImageMemoryRequirements(o.device, made.handle, &needs)
	memory := o.allocate(&needs, forImage)
	o.must("bind memory", o.BindImageMemory(o.device, made.handle, memory.handle, memory.start))
	return made
}

// adopt gives a new image its layout at the start of the batch.
func (b *batch) adopt(m *image) {
	b.layouts = append(b.layouts, vk.ImageMemoryBarrier{
		Type: vk.TypeImageMemoryBarrier, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite, NewLayout: vk.LayoutGeneral,
		SrcQueueFamilyIndex: vk.Unused, DstQueueFamilyIndex: vk.Unused, Image: m.handle, SubresourceRange: m.whole,
	})
}

// placeImage makes an image that holds m for the length of the batch.
func (b *batch) placeImage(m *job.Image, usage uint32, written bool) *image {
	placed := b.newImage(m, usage, m.Dim == grammar.DimCube)
	b.adopt(placed)
	b.addTransfer(transfer{image: placed, data: m.Data, upload: usage != vk.ImageUsageColorAttachment, download: written})
	return placed
}

// NewImage makes a resident image, for every use that its format and shape allow.
func (d *device) NewImage(ctx context.Context, m *job.Image) (job.Memory, error) {
	var made *image
	err := d.build(func(o *object) {
		o.checkSize(m, m.Dim)
		o.requireFormat(m, vk.FormatSampled|vk.FormatStorage, "images")
		// The bits for those two usages are the features', two places up.
		usage := o.formatFeatures(m.Format).OptimalTilingFeatures & (vk.FormatSampled | vk.FormatStorage) << 2
		made = o.newImage(m, usage, m.Dim == grammar.Dim2D && m.Size[0] == m.Size[1] && m.Layers%6 == 0 && m.Size[0] <= int(o.limits.MaxImageDimensionCube))
	})
	if err != nil {
		return nil, err
	}
	return made, made.initialize(ctx, func(b *batch) {
		b.adopt(made)
		b.addTransfer(transfer{image: made, data: m.Data, upload: true})
	})
}

func (m *image) Read(ctx context.Context, _ int, into []byte) error {
	return m.move(ctx, transfer{image: m, data: into, download: true})
}

func (m *image) Write(ctx context.Context, _ int, data []byte) error {
	return m.move(ctx, transfer{image: m, data: data, upload: true})
}

// regions describes the levels that take so many bytes, at an offset in a staging buffer.
func (m *image) regions(offset uint64, bytes int) (regions []vk.BufferImageCopy) {
	for level := range m.shape.Levels {
		if size, first := m.shape.Level(level); first*m.shape.Format.Bytes() < bytes {
			part := vk.ImageSubresourceLayers{AspectMask: m.whole.AspectMask, MipLevel: uint32(level), LayerCount: m.whole.LayerCount}
			regions = append(regions, vk.BufferImageCopy{BufferOffset: offset + uint64(first*m.shape.Format.Bytes()), ImageSubresource: part, ImageExtent: extent(size)})
		}
	}
	return regions
}

// checkDepths keeps from the driver what Vulkan does not let a depth image hold.
func (m *image) checkDepths(data []byte) {
	for at := 0; m.shape.Format == job.Depth && at < len(data); at += 4 {
		if depth := eval.Float32.ToFloat(job.Get(data[at:], 4)); !(depth >= 0 && depth <= 1) {
			panic(failure{job.Unsupportedf("%s has the depth %g, but on a Vulkan device depths lie from 0 to 1", m.shape.Name, depth)})
		}
	}
}

// view returns a view of an image's first levels, as a shader declares it.
func (b *batch) view(m *image, declared analysis.ImageType, levels int) vk.Handle {
	info := vk.ImageViewCreateInfo{
		Type: vk.TypeImageViewCreateInfo, Image: m.handle, ViewType: uint32(declared.Axes() - 1), Format: m.shape.Format.Vulkan(), SubresourceRange: m.whole,
	}
	switch info.SubresourceRange.LevelCount = uint32(levels); {
	case declared.Dim == grammar.DimCube && declared.Arrayed:
		info.ViewType = vk.ViewCubeArray
	case declared.Dim == grammar.DimCube:
		info.ViewType = vk.ViewCube
	case declared.Arrayed:
		info.ViewType += vk.View1DArray
	}
	return cached(&b.descriptors.views, info, func() vk.Handle {
		return create(b.object, "make an image view", b.CreateImageView, b.DestroyImageView, info)
	})
}
