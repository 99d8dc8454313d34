package vulkan

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// transfer is data that goes to or from the device, through one staging buffer.
type transfer struct {
	data             []byte
	offset           uint64 // in the staging buffer
	upload, download bool

	buffer  vk.Handle // or else
	image   vk.Handle
	whole   vk.ImageSubresourceRange
	regions []vk.BufferImageCopy
}

const largestTexel = 16

func (s *session) addTransfer(t transfer) {
	t.offset = s.staged
	for i := range t.regions {
		t.regions[i].BufferOffset += t.offset
	}
	s.transfers, s.staged = append(s.transfers, t), layout.RoundUp(s.staged+uint64(len(t.data)), largestTexel)
}

// allocate picks the first type of memory that has the required properties and most of those preferred.
func (s *session) allocate(needs *vk.MemoryRequirements, required, preferred uint32, addressed bool) vk.Handle {
	best, bestScore := 0, -1
	for i, t := range s.owner.memory.MemoryTypes[:s.owner.memory.MemoryTypeCount] {
		fits := needs.MemoryTypeBits>>i&1 != 0 && t.PropertyFlags&required == required && needs.Size <= s.owner.memory.MemoryHeaps[t.HeapIndex].Size
		if score := bits.OnesCount32(t.PropertyFlags & preferred); fits && score > bestScore {
			best, bestScore = i, score
		}
	}
	if bestScore < 0 {
		s.lack("suitable memory for %d bytes", needs.Size)
	}
	info := vk.MemoryAllocateInfo{Type: vk.TypeMemoryAllocateInfo, AllocationSize: needs.Size, MemoryTypeIndex: uint32(best)}
	if addressed {
		info.Next = unsafe.Pointer(&vk.MemoryAllocateFlagsInfo{Type: vk.TypeMemoryAllocateFlagsInfo, Flags: vk.MemoryAllocateDeviceAddress})
	}
	return create(s, "room for a buffer or an image", s.AllocateMemory, s.FreeMemory, info)
}

func (s *session) newBuffer(size uint64, usage, required, preferred uint32) (buffer, memory vk.Handle) {
	buffer = create(s, "a buffer", s.CreateBuffer, s.DestroyBuffer, vk.BufferCreateInfo{Type: vk.TypeBufferCreateInfo, Size: max(size, 1), Usage: usage | vk.UsageTransfer})
	var needs vk.MemoryRequirements
	s.GetBufferMemoryRequirements(s.device, buffer, &needs)
	memory = s.allocate(&needs, required, preferred, usage&vk.BufferUsageDeviceAddress != 0)
	s.must("bind memory", s.BindBufferMemory(s.device, buffer, memory, 0))
	return buffer, memory
}

// deviceBuffer makes a buffer that will hold data.
func (s *session) deviceBuffer(data []byte, usage uint32, written bool) vk.Handle {
	buffer, _ := s.newBuffer(uint64(len(data)), usage, 0, vk.MemoryDeviceLocal)
	if len(data) > 0 {
		s.addTransfer(transfer{data: data, upload: true, download: written, buffer: buffer})
	}
	return buffer
}

// makeBuffers returns one for each of the job's.
func (s *session) makeBuffers() (buffers []vk.Handle) {
	usage := uint32(vk.BufferUsageUniform | vk.BufferUsageStorage)
	if s.has(deviceAddress) {
		usage |= vk.BufferUsageDeviceAddress
	}
	for i, b := range s.Buffers {
		buffers = append(buffers, s.deviceBuffer(b.Data, usage, b.Writable))
		if s.has(deviceAddress) {
			b.Address = s.GetBufferDeviceAddress(s.device, &vk.BufferDeviceAddressInfo{Type: vk.TypeBufferDeviceAddressInfo, Buffer: buffers[i]})
		}
	}
	s.Relocate()
	return buffers
}

func (s *session) run(ctx context.Context) error {
	work := s.makePipeline(s.makeDescriptors(s.makeBuffers()))
	staging, memory := s.newBuffer(s.staged, 0, vk.MemoryHostVisible|vk.MemoryHostCoherent, vk.MemoryHostCached)
	var start *byte
	s.must("map memory", s.MapMemory(s.device, memory, 0, vk.WholeSize, 0, &start))
	mapped := unsafe.Slice(start, s.staged)
	for _, t := range s.transfers {
		if t.upload {
			copy(mapped[t.offset:], t.data)
		}
	}
	err := s.execute(ctx, func(commands vk.Handle) {
		s.recordUploads(commands, staging)
		work.record(commands)
		s.recordDownloads(commands, staging)
	})
	if err != nil {
		return err
	}
	for _, t := range s.transfers {
		if t.download {
			copy(t.data, mapped[t.offset:])
		}
	}
	if s.Stage == grammar.ExecutionModelFragment {
		s.collectOutputs(work.targets)
	}
	return nil
}

// barrier makes all that has been written visible to all that follows, and to the host.
func (s *session) barrier(commands vk.Handle, images ...vk.ImageMemoryBarrier) {
	memory := &vk.MemoryBarrier{Type: vk.TypeMemoryBarrier, SrcAccessMask: vk.AccessMemoryWrite, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite | vk.AccessHostRead}
	s.CmdPipelineBarrier(commands, vk.PipelineAllCommands, vk.PipelineAllCommands|vk.PipelineHost, 0, 1, memory, 0, 0, vk.Count(images), vk.First(images))
}

func (s *session) recordUploads(commands, staging vk.Handle) {
	var layouts []vk.ImageMemoryBarrier
	for _, t := range s.transfers {
		if t.image != 0 {
			layouts = append(layouts, vk.ImageMemoryBarrier{
				Type: vk.TypeImageMemoryBarrier, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite, NewLayout: vk.LayoutGeneral,
				SrcQueueFamilyIndex: vk.Unused, DstQueueFamilyIndex: vk.Unused, Image: t.image, SubresourceRange: t.whole,
			})
		}
	}
	s.barrier(commands, layouts...)
	for _, t := range s.transfers {
		if t.upload && t.image != 0 {
			s.CmdCopyBufferToImage(commands, staging, t.image, vk.LayoutGeneral, vk.Count(t.regions), vk.First(t.regions))
		} else if t.upload {
			s.CmdCopyBuffer(commands, staging, t.buffer, 1, &vk.BufferCopy{SrcOffset: t.offset, Size: uint64(len(t.data))})
		}
	}
	s.barrier(commands)
}

func (s *session) recordDownloads(commands, staging vk.Handle) {
	s.barrier(commands)
	for _, t := range s.transfers {
		if t.download && t.image != 0 {
			s.CmdCopyImageToBuffer(commands, t.image, vk.LayoutGeneral, staging, vk.Count(t.regions), vk.First(t.regions))
		} else if t.download {
			s.CmdCopyBuffer(commands, t.buffer, staging, 1, &vk.BufferCopy{DstOffset: t.offset, Size: uint64(len(t.data))})
		}
	}
	s.barrier(commands)
}
