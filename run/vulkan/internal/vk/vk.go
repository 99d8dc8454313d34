// Package vk calls the part of Vulkan that running shaders takes, without cgo.
package vk

import (
	"bytes"
	"reflect"
	"strconv"
	"unsafe"
)

// Handle is any Vulkan object. On the 64-bit platforms that are supported, all are the same size.
type Handle uintptr

// Result is a VkResult. A negative one is an error.
type Result int32

// The results that need telling apart.
const (
	Success             Result = 0
	Timeout             Result = 2
	ErrorDeviceLost     Result = -4
	ErrorTooManyObjects Result = -10
)

func (r Result) Error() string {
	names := [...]string{1: "out of host memory", "out of device memory", "initialization failed", "the device was lost", "mapping memory failed",
		"a layer is missing", "an extension is missing", "a feature is missing", "no compatible driver", "too many objects", "the format is not supported"}
	if r < 0 && r > -Result(len(names)) {
		return names[-r]
	}
	return "VkResult " + strconv.Itoa(int(r))
}

// Create and Destroy are the shapes of most functions. The allocator is always zero.
type (
	Create[Info any] func(device Handle, info *Info, allocator uintptr, made *Handle) Result
	Destroy          func(device, object Handle, allocator uintptr)
)

// Global holds the functions that need no instance. Each field is named for its function.
type Global struct {
	EnumerateInstanceExtensionProperties func(layer *byte, count *uint32, list *ExtensionProperties) Result
	CreateInstance                       func(info *InstanceCreateInfo, allocator uintptr, made *Handle) Result
}

// API holds the functions of an instance. Each field is named for its function.
type API struct {
	DestroyInstance, DestroyDevice         func(object Handle, allocator uintptr)
	EnumeratePhysicalDevices               func(instance Handle, count *uint32, list *Handle) Result
	EnumerateDeviceExtensionProperties     func(physical Handle, layer *byte, count *uint32, list *ExtensionProperties) Result
	EnumerateDeviceLayerProperties         func(physical Handle, count *uint32, list *LayerProperties) Result
	GetPhysicalDeviceProperties2           func(physical Handle, to *Properties)
	GetPhysicalDeviceFeatures2             func(physical Handle, to *Features)
	GetPhysicalDeviceMemoryProperties      func(physical Handle, to *PhysicalDeviceMemoryProperties)
	GetPhysicalDeviceFormatProperties      func(physical Handle, format uint32, to *FormatProperties)
	GetPhysicalDeviceQueueFamilyProperties func(physical Handle, count *uint32, list *QueueFamilyProperties)
	GetPhysicalDeviceImageFormatProperties func(physical Handle, format, imageType, tiling, usage, flags uint32, to *ImageFormatProperties) Result
	CreateDevice                           Create[DeviceCreateInfo]
	GetDeviceQueue                         func(device Handle, family, index uint32, queue *Handle)

	AllocateMemory            Create[MemoryAllocateInfo]
	CreateBuffer              Create[BufferCreateInfo]
	CreateBufferView          Create[BufferViewCreateInfo]
	CreateImage               Create[ImageCreateInfo]
	CreateImageView           Create[ImageViewCreateInfo]
	CreateSampler             Create[SamplerCreateInfo]
	CreateDescriptorSetLayout Create[DescriptorSetLayoutCreateInfo]
	CreateDescriptorPool      Create[DescriptorPoolCreateInfo]
	CreatePipelineLayout      Create[PipelineLayoutCreateInfo]
	CreateShaderModule        Create[ShaderModuleCreateInfo]
	CreateRenderPass          Create[RenderPassCreateInfo]
	CreateFramebuffer         Create[FramebufferCreateInfo]
	CreateCommandPool         Create[CommandPoolCreateInfo]
	CreateFence               Create[FenceCreateInfo]
	CreateComputePipelines    func(device, cache Handle, count uint32, info *ComputePipelineCreateInfo, allocator uintptr, made *Handle) Result
	CreateGraphicsPipelines   func(device, cache Handle, count uint32, info *GraphicsPipelineCreateInfo, allocator uintptr, made *Handle) Result

	FreeMemory, DestroyBuffer, DestroyBufferView, DestroyImage, DestroyImageView, DestroySampler  Destroy
	DestroyDescriptorSetLayout, DestroyDescriptorPool, DestroyPipelineLayout, DestroyShaderModule Destroy
	DestroyRenderPass, DestroyFramebuffer, DestroyCommandPool, DestroyFence, DestroyPipeline      Destroy

	GetBufferMemoryRequirements, GetImageMemoryRequirements func(device, object Handle, to *MemoryRequirements)
	BindBufferMemory, BindImageMemory                       func(device, object, memory Handle, offset uint64) Result
	MapMemory                                               func(device, memory Handle, offset, size uint64, flags uint32, data **byte) Result
	GetBufferDeviceAddress                                  func(device Handle, info *BufferDeviceAddressInfo) uint64
	AllocateDescriptorSets                                  func(device Handle, info *DescriptorSetAllocateInfo, sets *Handle) Result
	UpdateDescriptorSets                                    func(device Handle, count uint32, writes *WriteDescriptorSet, copyCount uint32, copies uintptr)
	AllocateCommandBuffers                                  func(device Handle, info *CommandBufferAllocateInfo, made *Handle) Result
	BeginCommandBuffer                                      func(commands Handle, info *CommandBufferBeginInfo) Result
	EndCommandBuffer                                        func(commands Handle) Result
	QueueSubmit                                             func(queue Handle, count uint32, info *SubmitInfo, fence Handle) Result
	WaitForFences                                           func(device Handle, count uint32, fences *Handle, all uint32, nanoseconds uint64) Result

	CmdPipelineBarrier    func(commands Handle, from, to, flags, memoryCount uint32, memory *MemoryBarrier, bufferCount uint32, buffers uintptr, imageCount uint32, images *ImageMemoryBarrier)
	CmdCopyBuffer         func(commands, from, to Handle, count uint32, region *BufferCopy)
	CmdCopyBufferToImage  func(commands, buffer, image Handle, layout, count uint32, regions *BufferImageCopy)
	CmdCopyImageToBuffer  func(commands, image Handle, layout uint32, buffer Handle, count uint32, regions *BufferImageCopy)
	CmdBindPipeline       func(commands Handle, point uint32, pipeline Handle)
	CmdBindDescriptorSets func(commands Handle, point uint32, layout Handle, first, count uint32, sets *Handle, offsetCount uint32, offsets uintptr)
	CmdPushConstants      func(commands, layout Handle, stages, offset, size uint32, data *byte)
	CmdDispatch           func(commands Handle, x, y, z uint32)
	CmdDispatchIndirect   func(commands, buffer Handle, offset uint64)
	CmdFillBuffer         func(commands, buffer Handle, offset, size uint64, word uint32)
	CmdBeginRenderPass    func(commands Handle, info *RenderPassBeginInfo, contents uint32)
	CmdDraw               func(commands Handle, vertices, instances, firstVertex, firstInstance uint32)
	CmdEndRenderPass      func(commands Handle)
}

// Loader is the system's Vulkan library.
type Loader struct {
	Global
	find func(instance Handle, name string) uintptr
}

// Load opens the library, which then stays open.
func Load() (*Loader, error) {
	entry, err := findEntry()
	if err != nil {
		return nil, err
	}
	l := new(Loader)
	register(&l.find, entry)
	return l, l.fill(0, &l.Global)
}

// API looks up the functions of an instance.
func (l *Loader) API(instance Handle) (*API, error) {
	api := new(API)
	return api, l.fill(instance, api)
}

type missingFunction string

func (m missingFunction) Error() string { return "it lacks " + string(m) }

func (l *Loader) fill(instance Handle, table any) error {
	for field, function := range reflect.ValueOf(table).Elem().Fields() {
		address := l.find(instance, "vk"+field.Name)
		if address == 0 {
			return missingFunction("vk" + field.Name)
		}
		register(function.Addr().Interface(), address)
	}
	return nil
}

// Enumerate calls a function twice: for the length of a list, and for the list.
func Enumerate[T any](fill func(count *uint32, list *T)) []T {
	var count uint32
	fill(&count, nil)
	list := make([]T, count)
	fill(&count, First(list))
	return list[:min(int(count), len(list))]
}

// First returns the address of a list, which is nil if it is empty.
func First[T any](list []T) *T {
	if len(list) == 0 {
		return nil
	}
	return unsafe.SliceData(list)
}

// Count returns the length of a list.
func Count[T any](list []T) uint32 { return uint32(len(list)) }

// Text returns a string as C has it.
func Text(s string) *byte { return First([]byte(s + "\x00")) }

// String returns the string in a C array.
func String(array []byte) string {
	text, _, _ := bytes.Cut(array, []byte{0})
	return string(text)
}
