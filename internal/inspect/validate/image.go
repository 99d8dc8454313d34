package validate

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The variants of access to an image.
const (
	implicitLod variant = 1 << iota
	explicitLod
	projective
	compares
	gathers
	fetches
	reads
	writes
	sparse

	samples = implicitLod | explicitLod
)

// checkImageAccess checks the instructions that sample, fetch, gather, read or write.
func checkImageAccess(c *checker) {
	v, next := c.rule.variant, 2
	if v&(samples|gathers) != 0 {
		c.want(0, aSampledImage)
	} else {
		c.want(0, anImage)
	}
	i := imageOf(c, c.argType(0))
	checkAccessible(c, &i, v)
	checkTexel(c, &i, v)
	checkCoordinate(c, &i, v)
	switch {
	case v&compares != 0:
		c.want(2, f32)
		c.require(!c.vulkan || i.dim != grammar.Dim3D, "in Vulkan, a 3D image has no depth comparison")
		next++
	case v&gathers != 0:
		if c.want(2, i32); c.vulkan {
			c.want(2, constant)
		}
		next++
	case v&writes != 0:
		next++
	}
	checkImageOperands(c, &i, v, next)
}

// checkAccessible checks that the image is of a kind that the instruction can work on.
func checkAccessible(c *checker, i *imageType, v variant) {
	switch {
	case v&(samples|gathers) != 0:
		c.require(!i.multisampled, "a multisampled image cannot be sampled or gathered from")
		c.require(v&gathers == 0 || i.dim == grammar.Dim2D || i.dim == grammar.DimCube || i.dim == grammar.DimRect,
			"a gather needs a 2D, Cube or Rect image")
		c.require(v&projective == 0 || !i.arrayed && (i.dim <= grammar.Dim3D || i.dim == grammar.DimRect),
			"a projection needs a 1D, 2D, 3D or Rect image that is not arrayed")
	case v&fetches != 0:
		c.require(i.dim != grammar.DimCube && i.sampled == sampledImage, "a fetch needs an image that has Sampled 1 and is not a Cube")
	case i.dim == grammar.DimSubpassData:
		c.require(v == reads, "a subpass input can only be read, with OpImageRead")
		c.restrict(&readsSubpass)
	default:
		c.require(i.dim != grammar.DimTileImageDataEXT, "a tile image is read with OpColorAttachmentReadEXT")
		checkStorageAccess(c, i, v)
	}
}

func checkStorageAccess(c *checker, i *imageType, v variant) {
	c.require(i.sampled != sampledImage, "reading or writing needs a storage image")
	if i.sampled == storageImage {
		switch {
		case i.dim == grammar.Dim1D:
			c.need("a 1D storage image", grammar.CapabilityImage1D)
		case i.dim == grammar.DimRect:
			c.need("a Rect storage image", grammar.CapabilityImageRect)
		case i.dim == grammar.DimBuffer:
			c.need("a Buffer storage image", grammar.CapabilityImageBuffer)
		case i.dim == grammar.DimCube && i.arrayed:
			c.need("an arrayed Cube storage image", grammar.CapabilityImageCubeArray)
		case i.multisampled && i.arrayed:
			c.need("an arrayed, multisampled storage image", grammar.CapabilityImageMSArray)
		}
	}
	switch {
	case i.format != grammar.ImageFormatUnknown || !c.vulkan:
	case v&writes != 0:
		c.need("writing an image of unknown format", grammar.CapabilityStorageImageWriteWithoutFormat)
	default:
		c.need("reading an image of unknown format", grammar.CapabilityStorageImageReadWithoutFormat)
	}
}

// checkTexel checks the type of what is read or written.
func checkTexel(c *checker, i *imageType, v variant) {
	n, typ := result, c.typ
	if v&writes != 0 {
		n, typ = 2, c.argType(2)
	} else if v&sparse != 0 {
		var code ir.ID
		code, typ = resultPair(c)
		c.require(c.is(code, anInt), "the result's first member is an integer, the residency code")
	}
	switch {
	case v&compares != 0 && v&gathers == 0:
		c.wantOfType(n, typ, numeric|scalar)
	case v&writes != 0, v&reads != 0 && !c.vulkan:
		c.wantOfType(n, typ, numbers)
	default:
		c.wantOfType(n, typ, numeric|vector|four)
	}
	if !c.is(i.texel, void) || v&compares != 0 {
		c.sameType("the texel's component", i.texel, c.Scalar(typ))
	}
}

func checkCoordinate(c *checker, i *imageType, v variant) {
	needed := i.dim.Coordinates() + i.layer()
	switch {
	case v&(reads|writes|fetches) != 0:
		c.want(1, numbers)
		c.require(v&fetches == 0 || c.is(c.args[1], integer), "the coordinate of a fetch is made of integers")
		if i.dim == grammar.DimCube {
			needed = 3 // the layer and the face share a coordinate
		}
	case v&^sparse == explicitLod && c.has(grammar.CapabilityKernel):
		c.want(1, numbers)
	default:
		c.want(1, floats)
	}
	if c.shader && !c.has(grammar.CapabilityFloat16ImageAMD) {
		c.want(1, bits32)
	}
	if v&projective != 0 {
		needed++
	}
	checkEnoughCoordinates(c, needed)
	if i.dim == grammar.DimSubpassData && c.vulkan {
		c.require(isZero(c, c.args[1]), "in Vulkan, a subpass input is read at the constant (0, 0)")
	}
}

func isZero(c *checker, id ir.ID) bool {
	if c.Op(id) == grammar.OpConstantComposite || c.Op(id) == grammar.OpConstantCompositeReplicateEXT {
		return !slices.ContainsFunc(c.Args(id), func(part ir.ID) bool { return !isZero(c, part) })
	}
	value, known := c.ConstBits(id)
	return known && value == 0 || c.Op(id) == grammar.OpConstantNull
}

func checkEnoughCoordinates(c *checker, needed int) {
	if given := c.Components(c.argType(1)); given < needed {
		c.mismatch("too few components in the coordinate", fmt.Sprint("at least ", needed), fmt.Sprint(given))
	}
}

func checkTexelPointer(c *checker) {
	var (
		n   int // of the image operand
		typ ir.ID
	)
	if c.op == grammar.OpImageTexelPointer {
		c.want(0, pointerTo|anImage)
		typ = c.Pointee(c.argType(0))
	} else {
		n, typ = 1, c.wantTypeOperand(0, anImage)
	}
	i := imageOf(c, typ)
	c.require(c.StorageClass(c.typ) == grammar.StorageClassImage, "the result points to the storage class Image")
	halves := c.has(grammar.CapabilityAtomicFloat16VectorNV) && (i.format == grammar.ImageFormatRg16f || i.format == grammar.ImageFormatRgba16f)
	if texel := c.Pointee(c.typ); texel != 0 && !halves {
		c.sameType("what the result points to", i.texel, texel)
	}
	c.require(i.dim != grammar.DimSubpassData && i.dim != grammar.DimTileImageDataEXT, "an attachment has no texel pointers")
	c.require(!i.arrayed || i.dim == grammar.Dim1D || i.dim == grammar.Dim2D || i.dim == grammar.DimCube, "an arrayed image is 1D, 2D or Cube")
	c.want(n+1, ints|bits32)
	c.equal("components in the coordinate", min(i.dim.Coordinates()+i.layer(), 3), c.Components(c.argType(n+1)))
	c.want(n+2, anInt)
	c.require(i.multisampled || isZero(c, c.args[n+2]), "the sample is the constant 0 unless the image is multisampled")
	switch i.format {
	case grammar.ImageFormatR32f, grammar.ImageFormatR32i, grammar.ImageFormatR32ui, grammar.ImageFormatR64i, grammar.ImageFormatR64ui:
	default:
		c.require(!c.vulkan || halves, "in Vulkan, image atomics need the format R32f, R32i, R32ui, R64i or R64ui")
	}
}

func checkImageQuery(c *checker) {
	i := imageOf(c, c.argType(0))
	switch c.op {
	case grammar.OpImageQuerySamples:
		c.require(i.dim == grammar.Dim2D && i.multisampled, "only a multisampled 2D image has samples")
	case grammar.OpImageQuerySize:
		c.require(i.dim == grammar.DimBuffer || i.dim == grammar.DimRect || i.hasLevels() && (i.multisampled || i.sampled != sampledImage),
			"OpImageQuerySize is for Buffer, Rect, multisampled and storage images")
	default:
		c.require(i.hasLevels(), "only 1D, 2D, 3D and Cube images have levels of detail")
		c.require(!c.vulkan || i.sampled == sampledImage, "in Vulkan, only images with Sampled 1 have levels of detail")
		c.require(!i.multisampled || c.op != grammar.OpImageQuerySizeLod, "a multisampled image has no levels of detail")
	}
	switch c.op {
	case grammar.OpImageQuerySize, grammar.OpImageQuerySizeLod:
		sizes := i.dim.Coordinates()
		if i.dim == grammar.DimCube {
			sizes = 2
		}
		c.equal("components in the result", sizes+i.layer(), c.Components(c.typ))
	case grammar.OpImageQueryLod:
		c.require(c.is(c.args[1], float) || c.has(grammar.CapabilityKernel), "the coordinate is made of floats")
		checkEnoughCoordinates(c, i.dim.Coordinates())
	}
}

func checkColorAttachmentRead(c *checker) {
	i := imageOf(c, c.argType(0))
	c.require(i.dim == grammar.DimTileImageDataEXT, "the attachment is a tile image")
	c.sameType("the texel's component", i.texel, c.Scalar(c.typ))
}

// checkImageProcessing checks that the images of Qualcomm's filters come from variables decorated for that.
func checkImageProcessing(c *checker) {
	if c.op == grammar.OpImageSampleWeightedQCOM {
		checkLoadedFrom(c, 2, 0, decWeightTexture, grammar.DecorationWeightTextureQCOM)
		return
	}
	for n := 0; n <= 2; n += 2 {
		checkLoadedFrom(c, n, 0, decMatchTexture, grammar.DecorationBlockMatchTextureQCOM)
		if c.op == grammar.OpImageBlockMatchWindowSSDQCOM || c.op == grammar.OpImageBlockMatchWindowSADQCOM {
			checkLoadedFrom(c, n, 1, decMatchSampler, grammar.DecorationBlockMatchSamplerQCOM)
		}
	}
}

// checkLoadedFrom checks the variable behind the image (part 0) or the sampler (part 1) of operand n.
func checkLoadedFrom(c *checker, n, part int, bit decorations, decoration grammar.Decoration) {
	load := c.args[n]
	if c.Op(load) == grammar.OpSampledImage {
		load = c.Arg(load, part)
	}
	if c.Op(load) != grammar.OpLoad || !c.attributesOf(c.Arg(load, 0)).has(bit) && !c.attributesOf(rootOf(c, c.Arg(load, 0))).has(bit) {
		c.fail("%s must be loaded from a variable decorated %v", c.operandName(n), decoration)
	}
}
