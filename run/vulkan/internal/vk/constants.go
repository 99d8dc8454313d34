package vk

// Versions, as an API version holds them.
const (
	Version12 = 1<<22 | 2<<12
	Version13 = 1<<22 | 3<<12
)

// Flags and enumerants, each named for its VK_ constant.
const (
	InstanceEnumeratePortability = 1
	QueueGraphics, QueueCompute  = 1, 2

	MemoryDeviceLocal, MemoryHostVisible, MemoryHostCoherent, MemoryHostCached = 1, 2, 4, 8
	MemoryAllocateDeviceAddress                                                = 2

	UsageTransfer                                      = 3 // source and destination, of a buffer or an image
	BufferUsageUniformTexels, BufferUsageStorageTexels = 4, 8
	BufferUsageUniform, BufferUsageStorage             = 0x10, 0x20
	BufferUsageIndirect                                = 0x100
	BufferUsageDeviceAddress                           = 0x20000

	ImageUsageSampled, ImageUsageStorage, ImageUsageColorAttachment = 4, 8, 0x10
	ImageCreateCubeCompatible                                       = 0x10
	AspectColor, AspectDepth                                        = 1, 2
	LayoutGeneral                                                   = 1
	ViewCube, View1DArray, ViewCubeArray                            = 3, 4, 6
	BorderIntTransparentBlack                                       = 1
	LodClampNone                                                    = 1000

	FormatSampled, FormatStorage              = 1, 2
	FormatColorAttachment, FormatFilterLinear = 0x80, 0x1000

	StageVertex, StageFragment, StageCompute = 1, 0x10, 0x20
	StageRequireFullSubgroups                = 2
	IndependenceAll, IndependenceNone        = 1, 2
	BindGraphics, BindCompute                = 0, 1
	TopologyTriangleList                     = 3
	ColorComponentsAll                       = 0xf
	LoadOpClear, LoadOpDontCare              = 1, 2
	StoreOpDontCare                          = 1

	PipelineHost, PipelineAllCommands                                          = 0x4000, 0x10000
	PipelineIndirect, PipelineCompute                                          = 2, 0x800
	AccessIndirectRead, AccessUniformRead, AccessShaderRead, AccessShaderWrite = 1, 8, 0x20, 0x40
	AccessHostRead, AccessMemoryRead, AccessMemoryWrite                        = 0x2000, 0x8000, 0x10000

	Unused    = 1<<32 - 1 // an attachment or a queue family
	WholeSize = 1<<64 - 1
)
