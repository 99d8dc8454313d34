package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

func (s *session) requireFormat(m *job.Image, use uint32, purpose string) {
	var properties vk.FormatProperties
	s.GetPhysicalDeviceFormatProperties(s.owner.handle, m.Format.Vulkan(), &properties)
	if (properties.OptimalTilingFeatures|properties.BufferFeatures)&use == 0 {
		s.lack("the format %v for %s, which %s needs", m.Format, purpose, m.Name)
	}
}

func (s *session) makeTexelBuffer(m *job.Image, storage bool) vk.Handle {
	// The bit for a format's feature is the one after that for the usage.
	usage := uint32(vk.BufferUsageUniformTexels)
	if storage {
		usage = vk.BufferUsageStorageTexels
	}
	s.requireFormat(m, usage<<1, "texel buffers")
	s.limit("maxTexelBufferElements", s.owner.limits.MaxTexelBufferElements, m.Size[0])
	return create(s, "a texel buffer", s.CreateBufferView, s.DestroyBufferView, vk.BufferViewCreateInfo{
		Type: vk.TypeBufferViewCreateInfo, Buffer: s.deviceBuffer(m.Data, usage, storage), Format: m.Format.Vulkan(), Range: vk.WholeSize,
	})
}

func (s *session) checkImage(m *job.Image, declared analysis.ImageType, usage uint32) {
	if declared.Multisampled {
		s.refuse("a shader with a multisampled image")
	}
	switch usage {
	case vk.ImageUsageSampled:
		s.requireFormat(m, vk.FormatSampled, "textures")
	case vk.ImageUsageStorage:
		s.requireFormat(m, vk.FormatStorage, "storage images")
	default:
		s.requireFormat(m, vk.FormatColorAttachment, "outputs")
	}
	limits, side := &s.owner.limits, slices.Max(m.Size[:])
	s.limit("maxImageArrayLayers", limits.MaxImageArrayLayers, m.Layers)
	switch declared.Dim {
	case grammar.Dim1D:
		s.limit("maxImageDimension1D", limits.MaxImageDimension1D, side)
	case grammar.Dim3D:
		s.limit("maxImageDimension3D", limits.MaxImageDimension3D, side)
	case grammar.DimCube:
		s.limit("maxImageDimensionCube", limits.MaxImageDimensionCube, side)
	default:
		s.limit("maxImageDimension2D", limits.MaxImageDimension2D, side)
	}
}

func extent(size [3]int) [3]uint32 {
	return [3]uint32{uint32(size[0]), uint32(size[1]), uint32(size[2])}
}

// makeImage returns a view of a new image that will hold m.
func (s *session) makeImage(m *job.Image, declared analysis.ImageType, usage uint32) vk.Handle {
	s.checkImage(m, declared, usage)
	info := vk.ImageCreateInfo{
		Type: vk.TypeImageCreateInfo, ImageType: uint32(declared.Axes() - 1), Format: m.Format.Vulkan(), Extent: extent(m.Size),
		MipLevels: uint32(m.Levels), ArrayLayers: uint32(m.Layers), Samples: 1, Usage: usage | vk.UsageTransfer,
	}
	viewType := info.ImageType
	if declared.Dim == grammar.DimCube {
		if info.Flags, viewType = vk.ImageCreateCubeCompatible, vk.ViewCube; declared.Arrayed {
			viewType = vk.ViewCubeArray
		}
	} else if declared.Arrayed {
		viewType += vk.View1DArray
	}
	t := transfer{
		data: m.Data, upload: usage != vk.ImageUsageColorAttachment, download: usage != vk.ImageUsageSampled,
		image: create(s, "an image", s.CreateImage, s.DestroyImage, info),
		whole: vk.ImageSubresourceRange{AspectMask: vk.AspectColor, LevelCount: info.MipLevels, LayerCount: info.ArrayLayers},
	}
	if m.Format == job.Depth {
		t.whole.AspectMask = vk.AspectDepth
	}
	for level := range m.Levels {
		size, first := m.Level(level)
		part := vk.ImageSubresourceLayers{AspectMask: t.whole.AspectMask, MipLevel: uint32(level), LayerCount: info.ArrayLayers}
		t.regions = append(t.regions, vk.BufferImageCopy{BufferOffset: uint64(first * m.Format.Bytes()), ImageSubresource: part, ImageExtent: extent(size)})
	}
	s.addTransfer(t)
	var needs vk.MemoryRequirements
	s.GetImageMemoryRequirements(s.device, t.image, &needs)
	s.must("bind memory", s.BindImageMemory(s.device, t.image, s.allocate(&needs, 0, vk.MemoryDeviceLocal, false), 0))
	return create(s, "an image view", s.CreateImageView, s.DestroyImageView, vk.ImageViewCreateInfo{
		Type: vk.TypeImageViewCreateInfo, Image: t.image, ViewType: viewType, Format: info.Format, SubresourceRange: t.whole,
	})
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func (s *session) makeSampler(m *job.Image, compares bool) vk.Handle {
	sampler, combined := m.Sampler, m.Data != nil
	info := vk.SamplerCreateInfo{
		Type: vk.TypeSamplerCreateInfo, CompareEnable: flag(compares), CompareOp: uint32(sampler.Compare), MaxLod: vk.LodClampNone,
		AddressModeU: uint32(sampler.Wrap[0]), AddressModeV: uint32(sampler.Wrap[1]), AddressModeW: uint32(sampler.Wrap[2]),
	}
	if combined && m.Format.Component().IsInt() {
		info.BorderColor = vk.BorderIntTransparentBlack
	} else {
		info.MagFilter, info.MinFilter, info.MipmapMode = flag(sampler.Linear), flag(sampler.Linear), flag(sampler.LinearMipmaps && (!combined || m.Levels > 1))
	}
	if combined && info.MagFilter|info.MipmapMode != 0 {
		s.requireFormat(m, vk.FormatFilterLinear, "linear filtering")
	}
	return create(s, "a sampler", s.CreateSampler, s.DestroySampler, info)
}
