package vk

import "unsafe"

// Limits is VkPhysicalDeviceLimits, with names for the members that are needed.
type Limits struct {
	_                                   [0]uint64 // it is aligned as its widest member
	MaxImageDimension1D                 uint32
	MaxImageDimension2D                 uint32
	MaxImageDimension3D                 uint32
	MaxImageDimensionCube               uint32
	MaxImageArrayLayers                 uint32
	MaxTexelBufferElements              uint32
	MaxUniformBufferRange               uint32
	MaxStorageBufferRange               uint32
	MaxPushConstantsSize                uint32
	MaxMemoryAllocationCount            uint32
	MaxSamplerAllocationCount           uint32
	_                                   [5]uint32
	MaxBoundDescriptorSets              uint32
	MaxPerStageDescriptorSamplers       uint32
	MaxPerStageDescriptorUniformBuffers uint32
	MaxPerStageDescriptorStorageBuffers uint32
	MaxPerStageDescriptorSampledImages  uint32
	MaxPerStageDescriptorStorageImages  uint32
	_                                   [28]uint32
	MaxFragmentInputComponents          uint32
	MaxFragmentOutputAttachments        uint32
	_                                   [2]uint32
	MaxComputeSharedMemorySize          uint32
	MaxComputeWorkGroupCount            [3]uint32
	MaxComputeWorkGroupInvocations      uint32
	MaxComputeWorkGroupSize             [3]uint32
	_                                   [29]uint32
	MaxFramebufferWidth                 uint32
	MaxFramebufferHeight                uint32
	_                                   [33]uint32
}

// Properties is VkPhysicalDeviceProperties2, flattened.
type Properties struct {
	Type                                                      uint32
	Next                                                      unsafe.Pointer
	APIVersion, DriverVersion, VendorID, DeviceID, DeviceType uint32
	Name                                                      [256]byte
	_                                                         [16]byte
	Limits
	_ [6]uint32
}

// FloatControlsProperties is VkPhysicalDeviceFloatControlsProperties.
type FloatControlsProperties struct {
	Type                                                 uint32
	Next                                                 unsafe.Pointer
	DenormBehaviorIndependence, RoundingModeIndependence uint32
	// Has says, for 16, 32 and 64 bits, whether the device can preserve signed zeros, infinities
	// and NaNs; preserve denormals; flush them; round to even; and round to zero.
	Has [5][3]uint32
}

// SubgroupSizeControlProperties is VkPhysicalDeviceSubgroupSizeControlProperties.
type SubgroupSizeControlProperties struct {
	Type                                                   uint32
	Next                                                   unsafe.Pointer
	Min, Max, MaxComputeWorkgroupSubgroups, RequiredStages uint32
}

// RequiredSubgroupSize is VkPipelineShaderStageRequiredSubgroupSizeCreateInfo.
type RequiredSubgroupSize struct {
	Type uint32
	Next unsafe.Pointer
	Size uint32
}

// ImageFormatProperties is VkImageFormatProperties.
type ImageFormatProperties struct {
	MaxExtent                                  [3]uint32
	MaxMipLevels, MaxArrayLayers, SampleCounts uint32
	MaxResourceSize                            uint64
}

// Features has room for VkPhysicalDeviceFeatures2, or any structure of features that extends it.
type Features struct {
	Type uint32
	Next *Features
	Has  [64]uint32
}

// The values of their Type members.
const (
	TypeProperties                    = 1000059001
	TypeFloatControlsProperties       = 1000197000
	TypeSubgroupSizeControlProperties = 1000225000
	TypeRequiredSubgroupSize          = 1000225001
	TypeFeatures10                    = 1000059000
	TypeFeatures11                    = 49
	TypeFeatures12                    = 51
	TypeFeatures13                    = 53
)
