package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const imageTexels = texels | i64 | u64

var (
	imageSizes     = need{Desktop: 430, ES: 310, Extensions: extensions{dialect.ARB_shader_image_size}}
	imageLods      = need{Extensions: extensions{dialect.AMD_shader_image_load_store_lod}}
	tileImageReads = need{Stages: fragment, And: &tileImages}
)

var imageArea = area{functions: []function{
	{"imageSize", "highp size(gimage)", imageTexels, &imageSizes, op(grammar.OpImageQuerySize)},
	{"imageSamples", "highp int(gimage)", imageTexels | multisampled, &sampleQueries, op(grammar.OpImageQuerySamples)},
	{"imageLoad", "S4(reads gimage, position, sample)", imageTexels, &images, steps(loadTexel)},
	{"imageStore", "void(writes gimage, position, sample, S4)", imageTexels, &images, steps(storeTexel)},
	{"sparseImageLoadARB", "highp int(reads gimage, position, sample, out S4)", imageTexels | mayBeSparse, &sparseTextures, steps(loadSparseTexel)},
	{"imageLoadLodAMD", "S4(reads gimage, position, level)", imageTexels | mipmapped, &imageLods, steps(loadTexel)},
	{"imageStoreLodAMD", "void(writes gimage, position, level, S4)", imageTexels | mipmapped, &imageLods, steps(storeTexel)},
	{"sparseImageLoadLodAMD", "highp int(reads gimage, position, level, out S4)", imageTexels | mipmapped | mayBeSparse, &imageLods, steps(loadSparseTexel)},

	{"subpassLoad", "S4(subpassInput); S4(subpassInputMS, int)", texels, &need{Stages: fragment, Rules: dialect.UnderVulkan}, steps(loadSubpass)},
	{"colorAttachmentReadEXT", "S4(attachmentEXT); S4(attachmentEXT, int)", f32 | i32 | u32, &tileImageReads, op(grammar.OpColorAttachmentReadEXT)},
	{"depthAttachmentReadEXT", "highp float(); highp float(int)", once, &tileImageReads, op(grammar.OpDepthAttachmentReadEXT)},
	{"stencilAttachmentReadEXT", "highp uint(); highp uint(int)", once, &tileImageReads, op(grammar.OpStencilAttachmentReadEXT)},
}}

// accessOperands appends the image operands of an access. further holds its sample or its level, if it has one.
func (c *Invocation) accessOperands(words []ir.Word, visibility grammar.ImageOperands, further []ir.ID) []ir.Word {
	operands := c.texelOperands(visibility)
	if len(further) > 0 && c.overload.Params[0].Type.Is(types.Multisampled) {
		operands.Add(grammar.ImageOperandsSample, further[0])
	} else if len(further) > 0 {
		operands.Add(grammar.ImageOperandsLod, further[0])
	}
	return operands.AppendTo(words)
}

func (c *Invocation) readOperands(room []ir.Word, position ir.ID, further []ir.ID) []ir.Word {
	return c.accessOperands(append(room, c.Args[0], position), grammar.ImageOperandsMakeTexelVisible, further)
}

func loadTexel(c *Invocation) ir.ID {
	var room [8]ir.Word
	return c.do(grammar.OpImageRead, c.readOperands(room[:0], c.Args[1], c.Args[2:])...)
}

func loadSubpass(c *Invocation) ir.ID {
	var room [8]ir.Word
	return c.do(grammar.OpImageRead, c.readOperands(room[:0], c.origin(), c.Args[1:])...)
}

func loadSparseTexel(c *Invocation) ir.ID {
	last := len(c.Args) - 1
	return c.residency(c.Args[last], grammar.OpImageSparseRead, c.readOperands(nil, c.Args[1], c.Args[2:last]))
}

func storeTexel(c *Invocation) ir.ID {
	last := len(c.Args) - 1
	words := append(make([]ir.Word, 0, 8), c.Args[0], c.Args[1], c.Args[last])
	return c.do(grammar.OpImageWrite, c.accessOperands(words, grammar.ImageOperandsMakeTexelAvailable, c.Args[2:last])...)
}
