package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// imageType is the operands of an OpTypeImage.
type imageType struct {
	id, texel             ir.ID
	dim                   grammar.Dim
	arrayed, multisampled bool
	sampled               ir.Word
	format                grammar.ImageFormat
}

// The values of an image type's Sampled operand, besides zero for either.
const (
	sampledImage = 1
	storageImage = 2
)

// imageOf reads an image type, or the one inside a sampled image type.
func imageOf(c *checker, typ ir.ID) imageType {
	if c.Op(typ) == grammar.OpTypeSampledImage {
		typ = c.Arg(typ, 0)
	}
	args := c.Args(typ)
	return imageType{typ, args[0], grammar.Dim(args[1]), args[3] != 0, args[4] != 0, args[5], grammar.ImageFormat(args[6])}
}

// layer returns how many coordinates choose a layer.
func (i *imageType) layer() int {
	if i.arrayed {
		return 1
	}
	return 0
}

func (i *imageType) hasLevels() bool { return i.dim <= grammar.DimCube }

func checkImageTypeDeclaration(c *checker) {
	i := imageOf(c, c.inst)
	if !c.is(c.wantRole(0, roleType), void) || c.vulkan {
		c.wantTypeOperand(0, numeric|scalar)
	}
	c.require(c.args[2] <= 2 && c.args[3] <= 1 && c.args[4] <= 1 && i.sampled <= storageImage,
		"Depth and Sampled are at most 2, and Arrayed and MS at most 1")
	if c.is(i.texel, integer|bits64) {
		c.need("an image of 64-bit integers", grammar.CapabilityInt64ImageEXT)
	}
	if i.dim == grammar.DimSubpassData || i.dim == grammar.DimTileImageDataEXT {
		c.require(i.sampled == storageImage && i.format == grammar.ImageFormatUnknown, "an attachment has Sampled 2 and the format Unknown")
		c.require(!i.arrayed || !c.vulkan && i.dim == grammar.DimSubpassData, "an attachment cannot be arrayed")
		c.require(c.args[2] == 0 || i.dim == grammar.DimSubpassData, "a tile image has Depth 0")
	} else if i.multisampled && i.sampled == storageImage {
		c.need("a multisampled storage image", grammar.CapabilityStorageImageMultisample)
	}
	if c.vulkan {
		c.require(c.is(i.texel, bits32) || c.is(i.texel, integer|bits64), "in Vulkan, an image holds 32-bit numbers or 64-bit integers")
		c.require(i.sampled != 0, "in Vulkan, Sampled is 1 or 2")
		if w := formatTexel(i.format); !c.is(i.texel, w) {
			c.mismatch("the sampled type does not suit the format "+i.format.String(), w.String(), c.describe(i.texel))
		}
	}
	checkHandleType(c)
}

func formatTexel(format grammar.ImageFormat) want {
	switch {
	case format == grammar.ImageFormatUnknown:
		return anything
	case format < grammar.ImageFormatRgba32i:
		return f32
	case format < grammar.ImageFormatR64ui:
		return i32
	}
	return anInt | bits64
}

func checkSampledImageType(c *checker) {
	i := imageOf(c, c.wantTypeOperand(0, anImage))
	c.require(i.sampled != storageImage, "a storage image cannot be sampled")
	c.require(i.dim != grammar.DimBuffer || c.Version < grammar.V1_6, "from SPIR-V 1.6, a sampled image cannot be a Buffer")
	checkHandleType(c)
}

func checkCombine(c *checker) {
	combined, given := imageOf(c, c.typ), imageOf(c, c.argType(0))
	combined.id = given.id
	c.require(combined == given, "the image's type can differ from that in the result only in Depth")
}

func checkSeparate(c *checker) { c.sameType("the result", imageOf(c, c.argType(0)).id, c.typ) }
