package build

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ImageType is the operands of an OpTypeImage.
type ImageType struct {
	Texel                        ir.ID // the type of a component
	Dim                          grammar.Dim
	Depth, Arrayed, Multisampled bool
	Storage                      bool // it is read and written, not sampled
	Format                       grammar.ImageFormat
}

// ID returns the type in a module.
func (t ImageType) ID(m *ir.Module) ir.ID {
	return m.Intern(grammar.OpTypeImage, 0, t.Texel, ir.Word(t.Dim), flag(t.Depth), flag(t.Arrayed), flag(t.Multisampled),
		1+flag(t.Storage), ir.Word(t.Format))
}

func flag(set bool) ir.Word {
	if set {
		return 1
	}
	return 0
}

// ImageTypeOf describes an image type, or the image of a sampled image type.
func ImageTypeOf(m *ir.Module, typ ir.ID) ImageType {
	if m.Op(typ) == grammar.OpTypeSampledImage {
		typ = m.Arg(typ, 0)
	}
	args := m.Args(typ)
	return ImageType{args[0], grammar.Dim(args[1]), args[2] == 1, args[3] != 0, args[4] != 0, args[5] != 1, grammar.ImageFormat(args[6])}
}

// HasLevels reports whether such an image has mipmap levels.
func (t ImageType) HasLevels() bool {
	return !t.Storage && !t.Multisampled && t.Dim <= grammar.DimCube
}

// ImageOf returns the image of a sampled image, and any other image itself.
func ImageOf(b *ir.Builder, image ir.ID) ir.ID {
	if typ := b.Type(image); b.Op(typ) == grammar.OpTypeSampledImage {
		return b.Emit(grammar.OpImage, b.Arg(typ, 0), image)
	}
	return image
}

// Combine joins a texture and a sampler. The result must be used in the same block.
func Combine(b *ir.Builder, texture, sampler ir.ID) ir.ID {
	return b.Emit(grammar.OpSampledImage, b.Intern(grammar.OpTypeSampledImage, 0, b.Type(texture)), texture, sampler)
}

// ImageOperands collects the optional operands of an image instruction, in any order.
type ImageOperands struct {
	mask grammar.ImageOperands
	ids  [17][2]ir.ID // by bit
}

// Add sets one operand, with the values that it takes.
func (o *ImageOperands) Add(operand grammar.ImageOperands, ids ...ir.ID) {
	o.mask |= operand
	copy(o.ids[bits.TrailingZeros32(uint32(operand))][:], ids)
}

// Has reports whether any of the operands is set.
func (o *ImageOperands) Has(operands grammar.ImageOperands) bool { return o.mask&operands != 0 }

// AddOffset sets the offset of a lookup: a vector or, for a gather, an array of four.
func (o *ImageOperands) AddOffset(m *ir.Module, offset ir.ID) {
	fixed := ir.IsConstant(m.Op(offset)) || ir.IsSpecConstant(m.Op(offset))
	switch several := m.Op(m.Type(offset)) == grammar.OpTypeArray; {
	case fixed && several:
		o.Add(grammar.ImageOperandsConstOffsets, offset)
	case several:
		o.Add(grammar.ImageOperandsOffsets, offset)
	case fixed:
		o.Add(grammar.ImageOperandsConstOffset, offset)
	default:
		o.Add(grammar.ImageOperandsOffset, offset)
	}
}

// AppendTo appends the mask and the values, if any operand is set.
func (o *ImageOperands) AppendTo(words []ir.Word) []ir.Word {
	if o.mask != 0 {
		words = append(words, ir.Word(o.mask))
	}
	for rest := uint32(o.mask); rest != 0; rest &= rest - 1 {
		for _, id := range o.ids[bits.TrailingZeros32(rest)] {
			if id != 0 {
				words = append(words, id)
			}
		}
	}
	return words
}

// LookupKind says how a lookup gets its texels.
type LookupKind uint8

// The kinds of lookup.
const (
	Sample    LookupKind = iota // filters; the level is implicit unless the operands have Lod or Grad
	Projected                   // likewise, after dividing the coordinates by their last
	Gather                      // takes one component of four texels
	Fetch                       // takes one texel, with no sampler
)

// Lookup is a read of a texture.
type Lookup struct {
	Kind        LookupKind
	Texture     ir.ID // a sampled image; a fetch takes a plain one too
	Coordinates ir.ID // with the layer last, as a number of the same type
	Reference   ir.ID // the depth to compare with, or zero
	Component   ir.ID // of a gather that does not compare
	Operands    ImageOperands
}

// Instruction returns the opcode and appends its operands, for a caller that changes them.
func (l *Lookup) Instruction(b *ir.Builder, words []ir.Word) (grammar.Op, []ir.Word) {
	texture := l.Texture
	if l.Kind == Fetch {
		texture = ImageOf(b, texture)
	}
	if words = append(words, texture, l.Coordinates); l.Reference != 0 {
		words = append(words, l.Reference)
	} else if l.Kind == Gather {
		words = append(words, l.Component)
	}
	op := lookups[l.Kind][flag(l.Reference != 0)]
	if l.Kind < Gather && l.Operands.Has(grammar.ImageOperandsLod|grammar.ImageOperandsGrad) {
		op += grammar.OpImageSampleExplicitLod - grammar.OpImageSampleImplicitLod
	}
	return op, l.Operands.AppendTo(words)
}

// lookups has each kind's instruction without and with a comparison.
var lookups = [...][2]grammar.Op{
	Sample:    {grammar.OpImageSampleImplicitLod, grammar.OpImageSampleDrefImplicitLod},
	Projected: {grammar.OpImageSampleProjImplicitLod, grammar.OpImageSampleProjDrefImplicitLod},
	Gather:    {grammar.OpImageGather, grammar.OpImageDrefGather},
	Fetch:     {grammar.OpImageFetch},
}

// Emit adds the lookup. It gives a vector of four or, for a sample that compares, one number.
func (l *Lookup) Emit(b *ir.Builder) ir.ID {
	result := ImageTypeOf(b.Module, b.Type(l.Texture)).Texel
	if l.Reference == 0 || l.Kind == Gather {
		result = b.Vector(result, 4)
	}
	op, words := l.Instruction(b, make([]ir.Word, 0, 12))
	return b.Emit(op, result, words...)
}

// ImageSize returns the size of any image, followed by its number of layers if it is an array.
// If the image has levels and level is zero, that is the size of the first.
func ImageSize(b *ir.Builder, result, image, level ir.ID) ir.ID {
	image = ImageOf(b, image)
	if !ImageTypeOf(b.Module, b.Type(image)).HasLevels() {
		return b.Emit(grammar.OpImageQuerySize, result, image)
	}
	if level == 0 {
		level = b.ConstInt(0)
	}
	return b.Emit(grammar.OpImageQuerySizeLod, result, image, level)
}

// ReadTexel returns the four components of a texel of a storage image.
func ReadTexel(b *ir.Builder, image, position ir.ID) ir.ID {
	return b.Emit(grammar.OpImageRead, b.Vector(ImageTypeOf(b.Module, b.Type(image)).Texel, 4), image, position)
}

// WriteTexel sets a texel of a storage image.
func WriteTexel(b *ir.Builder, image, position, texel ir.ID) {
	b.Emit(grammar.OpImageWrite, 0, image, position, texel)
}

// TexelPointer returns a pointer for an atomic operation, given the pointer to a storage image.
// The sample is zero unless the image is multisampled.
func TexelPointer(b *ir.Builder, texel, imagePointer, position, sample ir.ID) ir.ID {
	if sample == 0 {
		sample = b.ConstUint(0)
	}
	return b.Emit(grammar.OpImageTexelPointer, b.Pointer(grammar.StorageClassImage, texel), imagePointer, position, sample)
}
