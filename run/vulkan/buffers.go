package vulkan

import (
	"context"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// buffer is a VkBuffer with its memory. One that is resident is a job.Memory.
type buffer struct {
	*object
	handle vk.Handle
	size   int
	mapped []byte // for staging
}

func (o *object) newBuffer(size int, usage uint32, u use) *buffer {
	const word = 4 // what vkCmdFillBuffer fills
	b := &buffer{object: o, size: size, handle: create(o, "make a buffer", o.CreateBuffer, o.DestroyBuffer, vk.BufferCreateInfo{
		Type: vk.TypeBufferCreateInfo, Size: layout.RoundUp(uint64(max(size, 1)), word), Usage: usage | vk.UsageTransfer,
	})}
	var needs vk.MemoryRequirements
	o.GetBufferMemoryRequirements(o.device, b.handle, &needs)
	memory := o.allocate(&needs, u)
	o.must("bind memory", o.BindBufferMemory(o.device, b.handle, memory.handle, memory.start))
	if u == forStaging {
		b.mapped = memory.mapped[memory.start:memory.end]
	}
	return b
}

// newBlock makes a buffer that can back any block.
func (o *object) newBlock(size int) *buffer {
	usage := uint32(vk.BufferUsageUniform | vk.BufferUsageStorage | vk.BufferUsageIndirect)
	if o.has(deviceAddress) {
		usage |= vk.BufferUsageDeviceAddress
	}
	return o.newBuffer(size, usage, forBuffer)
}

// NewBuffer makes a resident buffer.
func (d *device) NewBuffer(ctx context.Context, size int, data []byte) (job.Memory, error) {
	var made *buffer
	if err := d.build(func(o *object) { made = o.newBlock(size) }); err != nil {
		return nil, err
	}
	return made, made.initialize(ctx, func(b *batch) {
		if data != nil {
			b.addTransfer(transfer{buffer: made, data: data, upload: true})
		} else {
			b.steps = append(b.steps, func() { b.CmdFillBuffer(b.commands, made.handle, 0, vk.WholeSize, 0) })
		}
	})
}

func (b *buffer) Read(ctx context.Context, offset int, into []byte) error {
	return b.move(ctx, transfer{buffer: b, offset: offset, data: into, download: true})
}

func (b *buffer) Write(ctx context.Context, offset int, data []byte) error {
	return b.move(ctx, transfer{buffer: b, offset: offset, data: data, upload: true})
}
