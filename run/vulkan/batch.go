package vulkan

import (
	"context"
	"time"

	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// batch is one submission: uploads, then steps, then downloads. It is planned in full before
// anything is recorded, and it owns what the work needs until the device has finished with it.
type batch struct {
	*object
	commands vk.Handle

	transfers []transfer
	staged    uint64 // bytes that the transfers need
	staging   *buffer
	layouts   []vk.ImageMemoryBarrier // for new images

	descriptors descriptorCache
	steps       []func() // that record commands
	finishes    []func() // to run on the host afterwards
}

// submit runs what plan puts in a batch, and waits until that ends or ctx does.
func (d *device) submit(ctx context.Context, report func(done, total int), plan func(b *batch)) (err error) {
	o, err := d.begin()
	if err != nil {
		return err
	}
	release := o.release
	defer func() { release() }()
	defer catch(&err)
	b := &batch{object: o}
	plan(b)
	b.descriptors.allocate(o)
	b.stageUploads()
	b.record()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	fence := b.start()
	for !b.wait(fence) {
		if ctx.Err() != nil {
			release = func() { go b.abandon(fence) }
			return context.Cause(ctx)
		} else if report != nil {
			release = func() { go b.abandon(fence) } // in case it panics
			report(0, 0)
			release = o.release
		}
	}
	b.collectDownloads()
	for _, finish := range b.finishes {
		finish()
	}
	return nil
}

func (b *batch) record() {
	pool := create(b.object, "make a command pool", b.CreateCommandPool, b.DestroyCommandPool, vk.CommandPoolCreateInfo{Type: vk.TypeCommandPoolCreateInfo, QueueFamilyIndex: b.family})
	b.must("make a command buffer", b.AllocateCommandBuffers(b.device, &vk.CommandBufferAllocateInfo{Type: vk.TypeCommandBufferAllocateInfo, CommandPool: pool, CommandBufferCount: 1}, &b.commands))
	b.must("record commands", b.BeginCommandBuffer(b.commands, &vk.CommandBufferBeginInfo{Type: vk.TypeCommandBufferBeginInfo}))
	b.barrier(b.layouts...) // it also orders this batch after those before it
	b.recordUploads()
	b.barrier()
	for _, step := range b.steps {
		step()
	}
	b.barrier()
	b.recordDownloads()
	b.barrier()
	b.must("record commands", b.EndCommandBuffer(b.commands))
}

// barrier makes all that has been written visible to all that follows, and to the host.
func (b *batch) barrier(images ...vk.ImageMemoryBarrier) {
	memory := &vk.MemoryBarrier{Type: vk.TypeMemoryBarrier, SrcAccessMask: vk.AccessMemoryWrite, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite | vk.AccessHostRead}
	b.CmdPipelineBarrier(b.commands, vk.PipelineAllCommands, vk.PipelineAllCommands|vk.PipelineHost, 0, 1, memory, 0, 0, vk.Count(images), vk.First(images))
}

func (b *batch) start() (fence vk.Handle) {
	fence = create(b.object, "make a fence", b.CreateFence, b.DestroyFence, vk.FenceCreateInfo{Type: vk.TypeFenceCreateInfo})
	b.queueMutex.Lock()
	result := b.QueueSubmit(b.queue, 1, &vk.SubmitInfo{Type: vk.TypeSubmitInfo, CommandBufferCount: 1, CommandBuffers: &b.commands}, fence)
	b.queueMutex.Unlock()
	b.must("take the job", result)
	return fence
}

// wait reports whether the work has ended, within a short while.
func (b *batch) wait(fence vk.Handle) bool {
	result := b.WaitForFences(b.device, 1, &fence, 1, uint64(100*time.Millisecond))
	b.must("run the shader", result)
	return result != vk.Timeout
}

// abandon frees a batch when its work ends, since Vulkan cannot stop a shader.
func (b *batch) abandon(fence vk.Handle) {
	defer b.release()
	defer catch(new(error)) // nobody waits for it
	for !b.wait(fence) {
	}
}
