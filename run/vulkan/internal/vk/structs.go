package vk

import "unsafe"

// The structures, in C's layout. Their names and members are those of the Vulkan specification.
type (
	ApplicationInfo struct {
		Type                      uint32
		Next                      unsafe.Pointer
		ApplicationName           *byte
		ApplicationVersion        uint32
		EngineName                *byte
		EngineVersion, ApiVersion uint32
	}
	InstanceCreateInfo struct {
		Type                  uint32
		Next                  unsafe.Pointer
		Flags                 uint32
		ApplicationInfo       *ApplicationInfo
		EnabledLayerCount     uint32
		EnabledLayerNames     **byte
		EnabledExtensionCount uint32
		EnabledExtensionNames **byte
	}
	ExtensionProperties struct {
		ExtensionName [256]byte
		SpecVersion   uint32
	}
	LayerProperties struct {
		LayerName                          [256]byte
		SpecVersion, ImplementationVersion uint32
		Description                        [256]byte
	}
	QueueFamilyProperties struct {
		QueueFlags, QueueCount, TimestampValidBits uint32
		MinImageTransferGranularity                [3]uint32
	}
	FormatProperties struct {
		LinearTilingFeatures, OptimalTilingFeatures, BufferFeatures uint32
	}
	MemoryType struct {
		PropertyFlags, HeapIndex uint32
	}
	MemoryHeap struct {
		Size  uint64
		Flags uint32
	}
	PhysicalDeviceMemoryProperties struct {
		MemoryTypeCount uint32
		MemoryTypes     [32]MemoryType
		MemoryHeapCount uint32
		MemoryHeaps     [16]MemoryHeap
	}
	PhysicalDeviceSubgroupProperties struct {
		Type                                                                          uint32
		Next                                                                          unsafe.Pointer
		SubgroupSize, SupportedStages, SupportedOperations, QuadOperationsInAllStages uint32
	}
	DeviceQueueCreateInfo struct {
		Type                                uint32
		Next                                unsafe.Pointer
		Flags, QueueFamilyIndex, QueueCount uint32
		QueuePriorities                     *float32
	}
	DeviceCreateInfo struct {
		Type                        uint32
		Next                        unsafe.Pointer
		Flags, QueueCreateInfoCount uint32
		QueueCreateInfos            *DeviceQueueCreateInfo
		EnabledLayerCount           uint32
		EnabledLayerNames           **byte
		EnabledExtensionCount       uint32
		EnabledExtensionNames       **byte
		EnabledFeatures             unsafe.Pointer
	}
	MemoryRequirements struct {
		Size, Alignment uint64
		MemoryTypeBits  uint32
	}
	MemoryAllocateInfo struct {
		Type            uint32
		Next            unsafe.Pointer
		AllocationSize  uint64
		MemoryTypeIndex uint32
	}
	MemoryAllocateFlagsInfo struct {
		Type              uint32
		Next              unsafe.Pointer
		Flags, DeviceMask uint32
	}
	BufferCreateInfo struct {
		Type                                      uint32
		Next                                      unsafe.Pointer
		Flags                                     uint32
		Size                                      uint64
		Usage, SharingMode, QueueFamilyIndexCount uint32
		QueueFamilyIndices                        *uint32
	}
	BufferDeviceAddressInfo struct {
		Type   uint32
		Next   unsafe.Pointer
		Buffer Handle
	}
	BufferViewCreateInfo struct {
		Type          uint32
		Next          unsafe.Pointer
		Flags         uint32
		Buffer        Handle
		Format        uint32
		Offset, Range uint64
	}
	ImageCreateInfo struct {
		Type                                                                               uint32
		Next                                                                               unsafe.Pointer
		Flags, ImageType, Format                                                           uint32
		Extent                                                                             [3]uint32
		MipLevels, ArrayLayers, Samples, Tiling, Usage, SharingMode, QueueFamilyIndexCount uint32
		QueueFamilyIndices                                                                 *uint32
		InitialLayout                                                                      uint32
	}
	ImageSubresourceRange struct {
		AspectMask, BaseMipLevel, LevelCount, BaseArrayLayer, LayerCount uint32
	}
	ImageViewCreateInfo struct {
		Type             uint32
		Next             unsafe.Pointer
		Flags            uint32
		Image            Handle
		ViewType, Format uint32
		Components       [4]uint32
		SubresourceRange ImageSubresourceRange
	}
	SamplerCreateInfo struct {
		Type                                                                              uint32
		Next                                                                              unsafe.Pointer
		Flags, MagFilter, MinFilter, MipmapMode, AddressModeU, AddressModeV, AddressModeW uint32
		MipLodBias                                                                        float32
		AnisotropyEnable                                                                  uint32
		MaxAnisotropy                                                                     float32
		CompareEnable, CompareOp                                                          uint32
		MinLod, MaxLod                                                                    float32
		BorderColor, UnnormalizedCoordinates                                              uint32
	}
	DescriptorSetLayoutBinding struct {
		Binding, DescriptorType, DescriptorCount, StageFlags uint32
		ImmutableSamplers                                    *Handle
	}
	DescriptorSetLayoutCreateInfo struct {
		Type                uint32
		Next                unsafe.Pointer
		Flags, BindingCount uint32
		Bindings            *DescriptorSetLayoutBinding
	}
	DescriptorPoolSize struct {
		Kind, DescriptorCount uint32
	}
	DescriptorPoolCreateInfo struct {
		Type                          uint32
		Next                          unsafe.Pointer
		Flags, MaxSets, PoolSizeCount uint32
		PoolSizes                     *DescriptorPoolSize
	}
	DescriptorSetAllocateInfo struct {
		Type               uint32
		Next               unsafe.Pointer
		DescriptorPool     Handle
		DescriptorSetCount uint32
		SetLayouts         *Handle
	}
	DescriptorImageInfo struct {
		Sampler, ImageView Handle
		ImageLayout        uint32
	}
	DescriptorBufferInfo struct {
		Buffer        Handle
		Offset, Range uint64
	}
	WriteDescriptorSet struct {
		Type                                                         uint32
		Next                                                         unsafe.Pointer
		DstSet                                                       Handle
		DstBinding, DstArrayElement, DescriptorCount, DescriptorType uint32
		ImageInfo                                                    *DescriptorImageInfo
		BufferInfo                                                   *DescriptorBufferInfo
		TexelBufferView                                              *Handle
	}
	PushConstantRange struct {
		StageFlags, Offset, Size uint32
	}
	PipelineLayoutCreateInfo struct {
		Type                   uint32
		Next                   unsafe.Pointer
		Flags, SetLayoutCount  uint32
		SetLayouts             *Handle
		PushConstantRangeCount uint32
		PushConstantRanges     *PushConstantRange
	}
	ShaderModuleCreateInfo struct {
		Type     uint32
		Next     unsafe.Pointer
		Flags    uint32
		CodeSize uintptr
		Code     *byte
	}
	SpecializationMapEntry struct {
		ConstantID, Offset uint32
		Size               uintptr
	}
	SpecializationInfo struct {
		MapEntryCount uint32
		MapEntries    *SpecializationMapEntry
		DataSize      uintptr
		Data          *byte
	}
	PipelineShaderStageCreateInfo struct {
		Type               uint32
		Next               unsafe.Pointer
		Flags, Stage       uint32
		Module             Handle
		Name               *byte
		SpecializationInfo *SpecializationInfo
	}
	ComputePipelineCreateInfo struct {
		Type                       uint32
		Next                       unsafe.Pointer
		Flags                      uint32
		Stage                      PipelineShaderStageCreateInfo
		Layout, BasePipelineHandle Handle
		BasePipelineIndex          int32
	}
	PipelineVertexInputStateCreateInfo struct {
		Type                                 uint32
		Next                                 unsafe.Pointer
		Flags, VertexBindingDescriptionCount uint32
		VertexBindingDescriptions            unsafe.Pointer
		VertexAttributeDescriptionCount      uint32
		VertexAttributeDescriptions          unsafe.Pointer
	}
	PipelineInputAssemblyStateCreateInfo struct {
		Type                                    uint32
		Next                                    unsafe.Pointer
		Flags, Topology, PrimitiveRestartEnable uint32
	}
	Viewport struct {
		X, Y, Width, Height, MinDepth, MaxDepth float32
	}
	PipelineViewportStateCreateInfo struct {
		Type                 uint32
		Next                 unsafe.Pointer
		Flags, ViewportCount uint32
		Viewports            *Viewport
		ScissorCount         uint32
		Scissors             *[4]uint32
	}
	PipelineRasterizationStateCreateInfo struct {
		Type                                                                     uint32
		Next                                                                     unsafe.Pointer
		Flags, DepthClampEnable, RasterizerDiscardEnable, PolygonMode, CullMode  uint32
		FrontFace, DepthBiasEnable                                               uint32
		DepthBiasConstantFactor, DepthBiasClamp, DepthBiasSlopeFactor, LineWidth float32
	}
	PipelineMultisampleStateCreateInfo struct {
		Type                                             uint32
		Next                                             unsafe.Pointer
		Flags, RasterizationSamples, SampleShadingEnable uint32
		MinSampleShading                                 float32
		SampleMask                                       *uint32
		AlphaToCoverageEnable, AlphaToOneEnable          uint32
	}
	PipelineColorBlendAttachmentState struct {
		BlendEnable, SrcColorBlendFactor, DstColorBlendFactor, ColorBlendOp, SrcAlphaBlendFactor uint32
		DstAlphaBlendFactor, AlphaBlendOp, ColorWriteMask                                        uint32
	}
	PipelineColorBlendStateCreateInfo struct {
		Type                                           uint32
		Next                                           unsafe.Pointer
		Flags, LogicOpEnable, LogicOp, AttachmentCount uint32
		Attachments                                    *PipelineColorBlendAttachmentState
		BlendConstants                                 [4]float32
	}
	GraphicsPipelineCreateInfo struct {
		Type               uint32
		Next               unsafe.Pointer
		Flags, StageCount  uint32
		Stages             *PipelineShaderStageCreateInfo
		VertexInputState   *PipelineVertexInputStateCreateInfo
		InputAssemblyState *PipelineInputAssemblyStateCreateInfo
		TessellationState  unsafe.Pointer
		ViewportState      *PipelineViewportStateCreateInfo
		RasterizationState *PipelineRasterizationStateCreateInfo
		MultisampleState   *PipelineMultisampleStateCreateInfo
		DepthStencilState  unsafe.Pointer
		ColorBlendState    *PipelineColorBlendStateCreateInfo
		DynamicState       unsafe.Pointer
		Layout, RenderPass Handle
		Subpass            uint32
		BasePipelineHandle Handle
		BasePipelineIndex  int32
	}
	AttachmentDescription struct {
		Flags, Format, Samples, LoadOp, StoreOp, StencilLoadOp, StencilStoreOp uint32
		InitialLayout, FinalLayout                                             uint32
	}
	AttachmentReference struct {
		Attachment, Layout uint32
	}
	SubpassDescription struct {
		Flags, PipelineBindPoint, InputAttachmentCount               uint32
		InputAttachments                                             *AttachmentReference
		ColorAttachmentCount                                         uint32
		ColorAttachments, ResolveAttachments, DepthStencilAttachment *AttachmentReference
		PreserveAttachmentCount                                      uint32
		PreserveAttachments                                          *uint32
	}
	RenderPassCreateInfo struct {
		Type                   uint32
		Next                   unsafe.Pointer
		Flags, AttachmentCount uint32
		Attachments            *AttachmentDescription
		SubpassCount           uint32
		Subpasses              *SubpassDescription
		DependencyCount        uint32
		Dependencies           unsafe.Pointer
	}
	FramebufferCreateInfo struct {
		Type                  uint32
		Next                  unsafe.Pointer
		Flags                 uint32
		RenderPass            Handle
		AttachmentCount       uint32
		Attachments           *Handle
		Width, Height, Layers uint32
	}
	RenderPassBeginInfo struct {
		Type                    uint32
		Next                    unsafe.Pointer
		RenderPass, Framebuffer Handle
		RenderArea              [4]uint32
		ClearValueCount         uint32
		ClearValues             *[4]uint32
	}
	CommandPoolCreateInfo struct {
		Type                    uint32
		Next                    unsafe.Pointer
		Flags, QueueFamilyIndex uint32
	}
	CommandBufferAllocateInfo struct {
		Type                      uint32
		Next                      unsafe.Pointer
		CommandPool               Handle
		Level, CommandBufferCount uint32
	}
	CommandBufferBeginInfo struct {
		Type            uint32
		Next            unsafe.Pointer
		Flags           uint32
		InheritanceInfo unsafe.Pointer
	}
	MemoryBarrier struct {
		Type                         uint32
		Next                         unsafe.Pointer
		SrcAccessMask, DstAccessMask uint32
	}
	ImageMemoryBarrier struct {
		Type                                                                    uint32
		Next                                                                    unsafe.Pointer
		SrcAccessMask, DstAccessMask, OldLayout, NewLayout, SrcQueueFamilyIndex uint32
		DstQueueFamilyIndex                                                     uint32
		Image                                                                   Handle
		SubresourceRange                                                        ImageSubresourceRange
	}
	BufferCopy struct {
		SrcOffset, DstOffset, Size uint64
	}
	ImageSubresourceLayers struct {
		AspectMask, MipLevel, BaseArrayLayer, LayerCount uint32
	}
	BufferImageCopy struct {
		BufferOffset                       uint64
		BufferRowLength, BufferImageHeight uint32
		ImageSubresource                   ImageSubresourceLayers
		ImageOffset                        [3]int32
		ImageExtent                        [3]uint32
	}
	FenceCreateInfo struct {
		Type  uint32
		Next  unsafe.Pointer
		Flags uint32
	}
	SubmitInfo struct {
		Type                 uint32
		Next                 unsafe.Pointer
		WaitSemaphoreCount   uint32
		WaitSemaphores       *Handle
		WaitDstStageMask     *uint32
		CommandBufferCount   uint32
		CommandBuffers       *Handle
		SignalSemaphoreCount uint32
		SignalSemaphores     *Handle
	}
)

// The values of their Type members.
const (
	TypeApplicationInfo                      = 0
	TypeInstanceCreateInfo                   = 1
	TypePhysicalDeviceSubgroupProperties     = 1000094000
	TypeDeviceQueueCreateInfo                = 2
	TypeDeviceCreateInfo                     = 3
	TypeMemoryAllocateInfo                   = 5
	TypeMemoryAllocateFlagsInfo              = 1000060000
	TypeBufferCreateInfo                     = 12
	TypeBufferDeviceAddressInfo              = 1000244001
	TypeBufferViewCreateInfo                 = 13
	TypeImageCreateInfo                      = 14
	TypeImageViewCreateInfo                  = 15
	TypeSamplerCreateInfo                    = 31
	TypeDescriptorSetLayoutCreateInfo        = 32
	TypeDescriptorPoolCreateInfo             = 33
	TypeDescriptorSetAllocateInfo            = 34
	TypeWriteDescriptorSet                   = 35
	TypePipelineLayoutCreateInfo             = 30
	TypeShaderModuleCreateInfo               = 16
	TypePipelineShaderStageCreateInfo        = 18
	TypeComputePipelineCreateInfo            = 29
	TypePipelineVertexInputStateCreateInfo   = 19
	TypePipelineInputAssemblyStateCreateInfo = 20
	TypePipelineViewportStateCreateInfo      = 22
	TypePipelineRasterizationStateCreateInfo = 23
	TypePipelineMultisampleStateCreateInfo   = 24
	TypePipelineColorBlendStateCreateInfo    = 26
	TypeGraphicsPipelineCreateInfo           = 28
	TypeRenderPassCreateInfo                 = 38
	TypeFramebufferCreateInfo                = 37
	TypeRenderPassBeginInfo                  = 43
	TypeCommandPoolCreateInfo                = 39
	TypeCommandBufferAllocateInfo            = 40
	TypeCommandBufferBeginInfo               = 42
	TypeMemoryBarrier                        = 46
	TypeImageMemoryBarrier                   = 45
	TypeFenceCreateInfo                      = 8
	TypeSubmitInfo                           = 4
)
