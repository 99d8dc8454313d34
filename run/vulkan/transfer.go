package vulkan

import (
	"context"

	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// transfer is data that goes to or from the device, through a batch's staging buffer.
type transfer struct {
	data             []byte
	upload, download bool
	staged           uint64 // its offset in the staging buffer

	buffer *buffer
	offset int
	image  *image // in place of a buffer
}

const largestTexel = 16

func (b *batch) addTransfer(t transfer) {
	if t.image != nil && t.upload {
		t.image.checkDepths(t.data)
	}
	if len(t.data) > 0 {
		t.staged = b.staged
		b.transfers, b.staged = append(b.transfers, t), layout.RoundUp(b.staged+uint64(len(t.data)), largestTexel)
	}
}

// move carries out a transfer to or from the resident object.
func (o *object) move(ctx context.Context, t transfer) error {
	return o.owner.submit(ctx, nil, func(b *batch) {
		b.hold(o)
		b.addTransfer(t)
	})
}

// initialize gives a new resident object its contents, or closes it.
func (o *object) initialize(ctx context.Context, plan func(b *batch)) error {
	err := o.owner.submit(ctx, nil, func(b *batch) {
		b.hold(o)
		plan(b)
	})
	if err != nil {
		o.Close()
	}
	return err
}

func (b *batch) stageUploads() {
	if b.staged > 0 {
		b.staging = b.newBuffer(int(b.staged), 0, forStaging)
	}
	for _, t := range b.transfers {
		if t.upload {
			copy(b.staging.mapped[t.staged:], t.data)
		}
	}
}

func (b *batch) recordUploads() {
	for _, t := range b.transfers {
		switch {
		case !t.upload:
		case t.image != nil:
			regions := t.image.regions(t.staged, len(t.data))
			b.CmdCopyBufferToImage(b.commands, b.staging.handle, t.image.handle, vk.LayoutGeneral, vk.Count(regions), vk.First(regions))
		default:
			b.CmdCopyBuffer(b.commands, b.staging.handle, t.buffer.handle, 1, &vk.BufferCopy{SrcOffset: t.staged, DstOffset: uint64(t.offset), Size: uint64(len(t.data))})
		}
	}
}

func (b *batch) recordDownloads() {
	for _, t := range b.transfers {
		switch {
		case !t.download:
		case t.image != nil:
			regions := t.image.regions(t.staged, len(t.data))
			b.CmdCopyImageToBuffer(b.commands, t.image.handle, vk.LayoutGeneral, b.staging.handle, vk.Count(regions), vk.First(regions))
		default:
			b.CmdCopyBuffer(b.commands, t.buffer.handle, b.staging.handle, 1, &vk.BufferCopy{SrcOffset: uint64(t.offset), DstOffset: t.staged, Size: uint64(len(t.data))})
		}
	}
}

func (b *batch) collectDownloads() {
	for _, t := range b.transfers {
		if t.download {
			copy(t.data, b.staging.mapped[t.staged:])
		}
	}
}
