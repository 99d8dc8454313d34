package job

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Texel is red, green, blue and alpha, each as the bits of its format's Component.
type Texel [4]uint64

// Format is the way that an image stores a texel.
type Format uint8

type encoding uint8

const (
	floating encoding = iota
	unorm
	snorm
	signed
	unsigned
)

type formatInfo struct {
	name     string // as GLSL spells it
	spirv    grammar.ImageFormat
	vulkan   uint32
	encoding encoding
	bits     [4]uint8 // of each channel, from the lowest
}

var formats = [...]formatInfo{
	{"rgba8", grammar.ImageFormatRgba8, 37, unorm, [4]uint8{8, 8, 8, 8}},
	{"rgba32f", grammar.ImageFormatRgba32f, 109, floating, [4]uint8{32, 32, 32, 32}},
	{"rg32f", grammar.ImageFormatRg32f, 103, floating, [4]uint8{32, 32}},
	{"r32f", grammar.ImageFormatR32f, 100, floating, [4]uint8{32}},
	{"rgba16f", grammar.ImageFormatRgba16f, 97, floating, [4]uint8{16, 16, 16, 16}},
	{"rg16f", grammar.ImageFormatRg16f, 83, floating, [4]uint8{16, 16}},
	{"r16f", grammar.ImageFormatR16f, 76, floating, [4]uint8{16}},
	{"rgba16", grammar.ImageFormatRgba16, 91, unorm, [4]uint8{16, 16, 16, 16}},
	{"rg16", grammar.ImageFormatRg16, 77, unorm, [4]uint8{16, 16}},
	{"r16", grammar.ImageFormatR16, 70, unorm, [4]uint8{16}},
	{"rg8", grammar.ImageFormatRg8, 16, unorm, [4]uint8{8, 8}},
	{"r8", grammar.ImageFormatR8, 9, unorm, [4]uint8{8}},
	{"rgba16_snorm", grammar.ImageFormatRgba16Snorm, 92, snorm, [4]uint8{16, 16, 16, 16}},
	{"rg16_snorm", grammar.ImageFormatRg16Snorm, 78, snorm, [4]uint8{16, 16}},
	{"r16_snorm", grammar.ImageFormatR16Snorm, 71, snorm, [4]uint8{16}},
	{"rgba8_snorm", grammar.ImageFormatRgba8Snorm, 38, snorm, [4]uint8{8, 8, 8, 8}},
	{"rg8_snorm", grammar.ImageFormatRg8Snorm, 17, snorm, [4]uint8{8, 8}},
	{"r8_snorm", grammar.ImageFormatR8Snorm, 10, snorm, [4]uint8{8}},
	{"rgba32i", grammar.ImageFormatRgba32i, 108, signed, [4]uint8{32, 32, 32, 32}},
	{"rg32i", grammar.ImageFormatRg32i, 102, signed, [4]uint8{32, 32}},
	{"r32i", grammar.ImageFormatR32i, 99, signed, [4]uint8{32}},
	{"rgba16i", grammar.ImageFormatRgba16i, 96, signed, [4]uint8{16, 16, 16, 16}},
	{"rg16i", grammar.ImageFormatRg16i, 82, signed, [4]uint8{16, 16}},
	{"r16i", grammar.ImageFormatR16i, 75, signed, [4]uint8{16}},
	{"rgba8i", grammar.ImageFormatRgba8i, 42, signed, [4]uint8{8, 8, 8, 8}},
	{"rg8i", grammar.ImageFormatRg8i, 21, signed, [4]uint8{8, 8}},
	{"r8i", grammar.ImageFormatR8i, 14, signed, [4]uint8{8}},
	{"rgba32ui", grammar.ImageFormatRgba32ui, 107, unsigned, [4]uint8{32, 32, 32, 32}},
	{"rg32ui", grammar.ImageFormatRg32ui, 101, unsigned, [4]uint8{32, 32}},
	{"r32ui", grammar.ImageFormatR32ui, 98, unsigned, [4]uint8{32}},
	{"rgba16ui", grammar.ImageFormatRgba16ui, 95, unsigned, [4]uint8{16, 16, 16, 16}},
	{"rg16ui", grammar.ImageFormatRg16ui, 81, unsigned, [4]uint8{16, 16}},
	{"r16ui", grammar.ImageFormatR16ui, 74, unsigned, [4]uint8{16}},
	{"rgba8ui", grammar.ImageFormatRgba8ui, 41, unsigned, [4]uint8{8, 8, 8, 8}},
	{"rg8ui", grammar.ImageFormatRg8ui, 20, unsigned, [4]uint8{8, 8}},
	{"r8ui", grammar.ImageFormatR8ui, 13, unsigned, [4]uint8{8}},
	{"r64i", grammar.ImageFormatR64i, 111, signed, [4]uint8{64}},
	{"r64ui", grammar.ImageFormatR64ui, 110, unsigned, [4]uint8{64}},
	{"rgb10_a2", grammar.ImageFormatRgb10A2, 64, unorm, [4]uint8{10, 10, 10, 2}},
	{"rgb10_a2ui", grammar.ImageFormatRgb10a2ui, 68, unsigned, [4]uint8{10, 10, 10, 2}},
	{"r11f_g11f_b10f", grammar.ImageFormatR11fG11fB10f, 122, floating, [4]uint8{11, 11, 10}},
	{"d32f", grammar.ImageFormatUnknown, 126, floating, [4]uint8{32}},
}

// The formats that are treated specially.
const (
	RGBA8   Format = 0
	RGBA32F Format = 1
	Depth          = Format(len(formats) - 1) // of images that are compared with
)

// FormatNamed finds a format by its name in GLSL, or "d32f".
func FormatNamed(name string) (Format, bool) {
	i := slices.IndexFunc(formats[:], func(f formatInfo) bool { return f.name == name })
	return Format(i), i >= 0
}

// FormatOf finds the format that a shader declares, if it does.
func FormatOf(declared grammar.ImageFormat) (Format, bool) {
	i := slices.IndexFunc(formats[:Depth], func(f formatInfo) bool { return f.spirv == declared })
	return Format(i), i >= 0
}

// WidestFormat returns a format that holds any texel with such components.
func WidestFormat(component eval.Scalar) Format {
	declared := grammar.ImageFormatRgba32ui
	switch {
	case component.IsFloat():
		declared = grammar.ImageFormatRgba32f
	case component == eval.Int64:
		declared = grammar.ImageFormatR64i
	case component == eval.Uint64:
		declared = grammar.ImageFormatR64ui
	case component.IsSigned():
		declared = grammar.ImageFormatRgba32i
	}
	format, _ := FormatOf(declared)
	return format
}

func (f Format) String() string { return formats[f].name }

// Vulkan returns the format's VkFormat.
func (f Format) Vulkan() uint32 { return formats[f].vulkan }

// Bytes returns the size of a texel.
func (f Format) Bytes() int {
	bits := &formats[f].bits
	return int(bits[0]+bits[1]+bits[2]+bits[3]) / 8
}

// Channels returns the number of components that a texel stores.
func (f Format) Channels() int { return len(f.widths()) }

// ChannelBits returns the width of the first channel.
func (f Format) ChannelBits() int { return int(formats[f].bits[0]) }

// Greatest returns the greatest number that a channel of an integer format holds.
func (f Format) Greatest(channel int) uint64 {
	greatest := uint64(1)<<formats[f].bits[channel] - 1
	if formats[f].encoding == signed {
		greatest >>= 1
	}
	return greatest
}

func (f Format) widths() []uint8 {
	if n := slices.Index(formats[f].bits[:], 0); n >= 0 {
		return formats[f].bits[:n]
	}
	return formats[f].bits[:]
}

// Component returns the type that a shader sees.
func (f Format) Component() eval.Scalar {
	switch info := &formats[f]; {
	case info.encoding < signed:
		return eval.Float32
	case info.encoding == signed && info.bits[0] == 64:
		return eval.Int64
	case info.encoding == signed:
		return eval.Int32
	case info.bits[0] == 64:
		return eval.Uint64
	}
	return eval.Uint32
}

// Blank returns a texel whose channels are zero. An alpha that the format lacks is one.
func (f Format) Blank() (texel Texel) {
	if formats[f].bits[3] == 0 {
		if texel[3] = 1; formats[f].encoding < signed {
			texel[3] = eval.Float32.FromFloat(1)
		}
	}
	return texel
}

// No channel crosses a multiple of eight bytes, so a texel is one or two words.
const wordBytes = 8

func (f Format) decode(data []byte) Texel {
	texel, at, size := f.Blank(), 0, min(f.Bytes(), wordBytes)
	for c, width := range f.widths() {
		field := Get(data[at/64*wordBytes:], size) >> (at % 64) & (1<<width - 1)
		texel[c], at = formats[f].encoding.decode(field, width)&f.Component().Mask(), at+int(width)
	}
	return texel
}

func (f Format) encode(data []byte, texel Texel) {
	var words [2]uint64
	at := 0
	for c, width := range f.widths() {
		words[at/64] |= formats[f].encoding.encode(texel[c], width) & (1<<width - 1) << (at % 64)
		at += int(width)
	}
	for i := 0; i < f.Bytes(); i += wordBytes {
		Put(data[i:], min(f.Bytes(), wordBytes), words[i/wordBytes])
	}
}

// Floats narrower than a half are halves with no sign and a shorter fraction.
const halfMagnitudeBits = 15

func (e encoding) decode(field uint64, width uint8) uint64 {
	extended := int64(field<<(64-width)) >> (64 - width)
	switch {
	case e == signed:
		return uint64(extended)
	case e == unorm:
		return eval.Float32.FromFloat(float64(field) / float64(uint64(1)<<width-1))
	case e == snorm:
		return eval.Float32.FromFloat(max(float64(extended)/float64(uint64(1)<<(width-1)-1), -1))
	case e == floating && width < 32:
		return eval.Float32.FromFloat(eval.Float16.ToFloat(field << (halfMagnitudeBits - min(width, halfMagnitudeBits))))
	}
	return field
}

func (e encoding) encode(bits uint64, width uint8) uint64 {
	switch v := eval.Float32.ToFloat(bits); {
	case e >= signed || width == 32:
		return bits
	case width == 16 && e == floating:
		return eval.Float16.FromFloat(v)
	case e == floating:
		return eval.Float16.FromFloat(max(v, 0)) >> (halfMagnitudeBits - width)
	case math.IsNaN(v):
		return 0
	case e == unorm:
		return uint64(math.RoundToEven(min(max(v, 0), 1) * float64(uint64(1)<<width-1)))
	default:
		return uint64(int64(math.RoundToEven(min(max(v, -1), 1) * float64(uint64(1)<<(width-1)-1))))
	}
}
