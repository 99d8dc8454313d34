package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/layout"
)

// feedbackBuffer is what the shader has said of one transform feedback buffer.
type feedbackBuffer struct {
	captured   [][2]uint64 // the start and end of each output
	end, align uint64
	stride     uint32
	stridePos  diag.Pos // zero unless the stride is given
}

// inheritFeedback gives an output the current buffer and stream, unless it names its own.
func (c *Checker) inheritFeedback(q *types.Qualifiers) {
	for _, id := range [...]types.LayoutID{types.XfbBuffer, types.Stream} {
		if value, found := c.defaults[types.Output].Get(id); found && !q.Layout.Has(id) {
			q.Layout = q.Layout.With(id, value)
		}
	}
}

// noteFeedback records the stride and the range that an output's qualifiers give.
func (c *Checker) noteFeedback(q *types.Qualifiers, typ types.Type, pos diag.Pos) {
	offset, hasOffset := q.Layout.Get(types.XfbOffset)
	stride, hasStride := q.Layout.Get(types.XfbStride)
	if !hasOffset && !hasStride && !q.Layout.Has(types.XfbBuffer) {
		return
	}
	number := int(q.Layout.Value(types.XfbBuffer))
	for len(c.feedback) <= number {
		c.feedback = append(c.feedback, feedbackBuffer{align: 1})
	}
	b := &c.feedback[number]
	if hasStride {
		if b.stridePos != 0 && b.stride != stride {
			c.errorf(pos, "xfb_buffer %d already has the stride %d", number, b.stride)
		}
		b.stride, b.stridePos = stride, pos
	}
	if hasOffset && typ != types.Invalid {
		c.capture(b, uint64(offset), typ, pos)
	}
}

func (c *Checker) capture(b *feedbackBuffer, start uint64, typ types.Type, pos diag.Pos) {
	extent := c.Types.Captured(typ)
	end := start + extent.Size
	switch {
	case c.Types.Holds(typ, types.HoldsUnsized):
		c.errorf(pos, "an array with no size cannot be captured")
	case start%extent.Align != 0:
		c.errorf(pos, "the xfb_offset of %s must be a multiple of %d", c.typeName(typ), extent.Align)
	}
	for _, other := range b.captured {
		if other[0] < end && start < other[1] {
			c.errorf(pos, "this output overlaps another in its xfb_buffer, at offset %d", max(start, other[0]))
			break
		}
	}
	b.captured, b.end, b.align = append(b.captured, [2]uint64{start, end}), max(b.end, end), max(b.align, extent.Align)
}

// captureMembers gives the members of an output block their offsets.
func (c *Checker) captureMembers(block *types.Struct, q *types.Qualifiers) {
	offset, capturesAll := q.Layout.Get(types.XfbOffset)
	next := uint64(offset)
	for i := range block.Members {
		member := &block.Members[i]
		for _, id := range [...]types.LayoutID{types.XfbBuffer, types.Stream} {
			if value, found := member.Layout.Get(id); found && value != q.Layout.Value(id) {
				c.errorf(member.Pos, "a member's %s must be that of its block", layoutName(id))
			}
		}
		extent := c.Types.Captured(member.Type)
		if own, found := member.Layout.Get(types.XfbOffset); found {
			next = uint64(own)
		} else if capturesAll {
			if i > 0 {
				next = layout.RoundUp(next, extent.Align)
			}
			member.Layout = member.Layout.With(types.XfbOffset, uint32(next))
		}
		next += extent.Size
		if member.Layout.Has(types.XfbOffset) || member.Layout.Has(types.XfbStride) {
			inBuffer := types.Qualifiers{Layout: member.Layout.With(types.XfbBuffer, q.Layout.Value(types.XfbBuffer))}
			c.noteFeedback(&inBuffer, member.Type, member.Pos)
		}
	}
	c.noteFeedback(q, types.Invalid, block.Pos)
	if capturesAll && block.Content&holds64Bits != 0 && offset%8 != 0 && c.Rules == dialect.OpenGL {
		c.errorf(block.Pos, "the xfb_offset of a block with 64-bit members must be a multiple of 8")
	}
}

// finishFeedback settles each buffer's stride.
func (c *Checker) finishFeedback() {
	for number, b := range c.feedback {
		align := b.align
		if len(b.captured) == 0 {
			align = 4
		}
		switch stride := uint64(b.stride); {
		case b.stridePos == 0:
			b.stride = uint32(layout.RoundUp(b.end, align))
		case stride < b.end:
			c.errorf(b.stridePos, "xfb_buffer %d needs %d bytes, and its stride is %d", number, b.end, stride)
		case stride%align != 0:
			c.errorf(b.stridePos, "the stride of xfb_buffer %d must be a multiple of %d", number, align)
		case stride > 4*uint64(c.limit("gl_MaxTransformFeedbackInterleavedComponents", 0)):
			c.errorf(b.stridePos, "the stride of xfb_buffer %d is beyond gl_MaxTransformFeedbackInterleavedComponents", number)
		}
		c.Strides = append(c.Strides, b.stride)
	}
}
