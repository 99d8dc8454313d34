package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
)

const (
	anyOffset     = grammar.ImageOperandsOffset | grammar.ImageOperandsConstOffset | grammar.ImageOperandsConstOffsets | grammar.ImageOperandsOffsets
	levelOperands = grammar.ImageOperandsBias | grammar.ImageOperandsLod | grammar.ImageOperandsGrad
	withoutValue  = grammar.ImageOperandsNonPrivateTexel | grammar.ImageOperandsVolatileTexel | grammar.ImageOperandsSignExtend |
		grammar.ImageOperandsZeroExtend | grammar.ImageOperandsNontemporal
)

// allowedOperands returns the image operands that an instruction can take.
func allowedOperands(c *checker, v variant) grammar.ImageOperands {
	allowed := withoutValue | grammar.ImageOperandsOffset | grammar.ImageOperandsConstOffset
	switch {
	case v&implicitLod != 0:
		return allowed | grammar.ImageOperandsBias | grammar.ImageOperandsMinLod
	case v&explicitLod != 0:
		return allowed | grammar.ImageOperandsLod | grammar.ImageOperandsGrad | grammar.ImageOperandsMinLod
	case v&gathers != 0 && v&compares == 0 && c.has(grammar.CapabilityImageGatherBiasLodAMD):
		return allowed | anyOffset | grammar.ImageOperandsBias | grammar.ImageOperandsLod
	case v&gathers != 0:
		return allowed | anyOffset
	case v&fetches != 0 || c.hasAny(grammar.CapabilityImageReadWriteLodAMD, grammar.CapabilityImageMipmap):
		allowed |= grammar.ImageOperandsLod
	}
	if v&writes != 0 {
		allowed |= grammar.ImageOperandsMakeTexelAvailable
	} else if v&reads != 0 {
		allowed |= grammar.ImageOperandsMakeTexelVisible
	}
	return allowed | grammar.ImageOperandsSample
}

// checkImageOperands checks the optional mask at operand n, and its parameters.
func checkImageOperands(c *checker, i *imageType, v variant, n int) {
	var mask grammar.ImageOperands
	if n < len(c.args) {
		mask = grammar.ImageOperands(c.args[n])
	}
	c.require(i.multisampled == (mask&grammar.ImageOperandsSample != 0), "the Sample operand is for a multisampled image, which needs it")
	c.require(v&explicitLod == 0 || mask&levelOperands != 0, "an explicit level of detail needs the Lod or Grad operand")
	checkTexelSign(c, i, v, mask)
	if mask == 0 {
		return
	}
	if extra := mask &^ allowedOperands(c, v); extra != 0 {
		c.fail("%v cannot have the image operand %v", c.op, extra)
	}
	c.require(bits.OnesCount32(uint32(mask&anyOffset)) <= 1, "there is at most one kind of offset")
	c.require(bits.OnesCount32(uint32(mask&levelOperands)) <= 1, "Bias, Lod and Grad exclude each other")
	c.require(mask&anyOffset == 0 || i.dim != grammar.DimCube, "a Cube image takes no offset")
	c.require(mask&(grammar.ImageOperandsBias|grammar.ImageOperandsLod|grammar.ImageOperandsMinLod) == 0 || i.hasLevels() && !i.multisampled,
		"only 1D, 2D, 3D and Cube images that are not multisampled have levels of detail")
	c.require(mask&grammar.ImageOperandsMinLod == 0 || mask&grammar.ImageOperandsLod == 0, "MinLod needs an implicit level of detail, or Grad")
	for rest := mask &^ withoutValue; rest != 0; rest &= rest - 1 {
		n++
		switch rest & -rest {
		case grammar.ImageOperandsBias, grammar.ImageOperandsMinLod:
			c.want(n, f32)
		case grammar.ImageOperandsLod:
			if v&(explicitLod|gathers) != 0 {
				c.want(n, f32)
			} else {
				c.want(n, i32)
			}
		case grammar.ImageOperandsGrad:
			checkPerAxis(c, i, n, floats|bits32)
			n++
			checkPerAxis(c, i, n, floats|bits32)
		case grammar.ImageOperandsConstOffset:
			checkPerAxis(c, i, n, ints|bits32|constant)
		case grammar.ImageOperandsOffset:
			checkPerAxis(c, i, n, ints|bits32)
			c.require(!c.vulkan || v&gathers != 0 || c.options.AllowOffsetTextureOperand,
				"in Vulkan, only a gather takes an offset that is not constant, without an optional feature")
		case grammar.ImageOperandsConstOffsets:
			c.want(n, anArray|constant)
			length, _ := c.length(c.argType(n))
			c.require(length == 4 && c.is(c.Arg(c.argType(n), 0), ivec2), "ConstOffsets is an array of four vectors of two 32-bit integers")
		case grammar.ImageOperandsSample:
			c.want(n, i32)
		case grammar.ImageOperandsMakeTexelAvailable, grammar.ImageOperandsMakeTexelVisible:
			c.require(mask&grammar.ImageOperandsNonPrivateTexel != 0, "MakeTexelAvailable and MakeTexelVisible need NonPrivateTexel")
			checkMemoryScope(c, n)
		}
	}
}

// checkPerAxis checks an operand with one component for each axis of the image.
func checkPerAxis(c *checker, i *imageType, n int, w want) {
	c.want(n, w)
	c.equal("components in an offset or a gradient", i.dim.Coordinates(), c.Components(c.argType(n)))
}

// checkTexelSign checks how an integer texel is extended.
func checkTexelSign(c *checker, i *imageType, v variant, mask grammar.ImageOperands) {
	const both = grammar.ImageOperandsSignExtend | grammar.ImageOperandsZeroExtend
	c.require(mask&both != both, "SignExtend and ZeroExtend exclude each other")
	if mask&both != 0 && v&(writes|sparse) == 0 {
		c.require(c.is(c.typ, integer) && (mask&grammar.ImageOperandsZeroExtend == 0 || c.is(c.typ, unsigned)),
			"SignExtend is for integers, and ZeroExtend for unsigned ones")
	}
	if c.vulkan && i.format >= grammar.ImageFormatRgba32i {
		signed := mask&grammar.ImageOperandsSignExtend != 0 || mask&grammar.ImageOperandsZeroExtend == 0 && c.IsSigned(i.texel)
		c.require(signed == (i.format < grammar.ImageFormatRgba32ui || i.format == grammar.ImageFormatR64i),
			"the signedness of the access differs from that of the image's format")
	}
}
