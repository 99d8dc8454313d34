package types

import (
	"fmt"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// Family is a kind of texture without its template arguments, such as texture_2d: an index of Families.
type Family uint8

// TextureFamily describes a Family.
type TextureFamily struct {
	Name   string // after "texture_"
	Dim    grammar.Dim
	Traits Traits
}

// Traits tell families of textures apart.
type Traits uint8

// The traits.
const (
	Arrayed Traits = 1 << iota
	Multisampled
	Depth
	Stored   // a storage texture
	External // a frame of video
)

// Families holds every kind of texture.
var Families = [...]TextureFamily{
	{"1d", grammar.Dim1D, 0},
	{"2d", grammar.Dim2D, 0},
	{"2d_array", grammar.Dim2D, Arrayed},
	{"3d", grammar.Dim3D, 0},
	{"cube", grammar.DimCube, 0},
	{"cube_array", grammar.DimCube, Arrayed},
	{"multisampled_2d", grammar.Dim2D, Multisampled},
	{"depth_2d", grammar.Dim2D, Depth},
	{"depth_2d_array", grammar.Dim2D, Depth | Arrayed},
	{"depth_cube", grammar.DimCube, Depth},
	{"depth_cube_array", grammar.DimCube, Depth | Arrayed},
	{"depth_multisampled_2d", grammar.Dim2D, Depth | Multisampled},
	{"external", grammar.Dim2D, External},
	{"storage_1d", grammar.Dim1D, Stored},
	{"storage_2d", grammar.Dim2D, Stored},
	{"storage_2d_array", grammar.Dim2D, Stored | Arrayed},
	{"storage_3d", grammar.Dim3D, Stored},
}

// FindFamily reads the part of a name after "texture_".
func FindFamily(name string) (Family, bool) {
	for f := range Families {
		if Families[f].Name == name {
			return Family(f), true
		}
	}
	return 0, false
}

// Is reports whether the family has any of the traits.
func (f Family) Is(traits Traits) bool { return Families[f].Traits&traits != 0 }

// Dim returns the family's dimensionality.
func (f Family) Dim() grammar.Dim { return Families[f].Dim }

// Coordinates returns how many numbers choose a place in one layer.
func (f Family) Coordinates() int { return min(int(f.Dim()-grammar.Dim1D)+1, 3) }

// Extents returns how many numbers give the size of one layer.
func (f Family) Extents() int {
	if f.Dim() == grammar.DimCube {
		return 2
	}
	return f.Coordinates()
}

// Texture is the parts of a texture type.
type Texture struct {
	Family Family
	Texel  Type   // the scalar that a lookup gives
	Format Format // of a storage texture
	Access Access // likewise
}

// Type returns the texture's type.
func (x Texture) Type() Type {
	return Type(Textures)<<kindShift | Type(x.Family)<<16 | Type(x.Format)<<8 | Type(x.Access)<<4 | x.Texel
}

// Texture returns the parts of a texture type.
func (t Type) Texture() Texture {
	return Texture{Family(t >> 16), t & fieldMask, Format(t >> 8), Access(t>>4) & ReadWrite}
}

func (x Texture) String() string {
	switch name := "texture_" + Families[x.Family].Name; {
	case x.Family.Is(Stored):
		return fmt.Sprintf("%s<%s, %s>", name, Formats[x.Format].Name, x.Access)
	case x.Family.Is(Depth | External):
		return name
	default:
		return fmt.Sprintf("%s<%s>", name, x.Texel)
	}
}

// Format is a texel format: an index of Formats.
type Format uint8

// TexelFormat describes a Format.
type TexelFormat struct {
	Name  string
	Texel Type
	SPIRV grammar.ImageFormat
}

// Formats holds every texel format.
var Formats = [...]TexelFormat{
	{"rgba8unorm", F32, grammar.ImageFormatRgba8},
	{"rgba8snorm", F32, grammar.ImageFormatRgba8Snorm},
	{"rgba8uint", U32, grammar.ImageFormatRgba8ui},
	{"rgba8sint", I32, grammar.ImageFormatRgba8i},
	{"rgba16unorm", F32, grammar.ImageFormatRgba16},
	{"rgba16snorm", F32, grammar.ImageFormatRgba16Snorm},
	{"rgba16uint", U32, grammar.ImageFormatRgba16ui},
	{"rgba16sint", I32, grammar.ImageFormatRgba16i},
	{"rgba16float", F32, grammar.ImageFormatRgba16f},
	{"rg8unorm", F32, grammar.ImageFormatRg8},
	{"rg8snorm", F32, grammar.ImageFormatRg8Snorm},
	{"rg8uint", U32, grammar.ImageFormatRg8ui},
	{"rg8sint", I32, grammar.ImageFormatRg8i},
	{"rg16unorm", F32, grammar.ImageFormatRg16},
	{"rg16snorm", F32, grammar.ImageFormatRg16Snorm},
	{"rg16uint", U32, grammar.ImageFormatRg16ui},
	{"rg16sint", I32, grammar.ImageFormatRg16i},
	{"rg16float", F32, grammar.ImageFormatRg16f},
	{"r32uint", U32, grammar.ImageFormatR32ui},
	{"r32sint", I32, grammar.ImageFormatR32i},
	{"r32float", F32, grammar.ImageFormatR32f},
	{"rg32uint", U32, grammar.ImageFormatRg32ui},
	{"rg32sint", I32, grammar.ImageFormatRg32i},
	{"rg32float", F32, grammar.ImageFormatRg32f},
	{"rgba32uint", U32, grammar.ImageFormatRgba32ui},
	{"rgba32sint", I32, grammar.ImageFormatRgba32i},
	{"rgba32float", F32, grammar.ImageFormatRgba32f},
	{"bgra8unorm", F32, grammar.ImageFormatUnknown}, // SPIR-V has no such format
	{"r8unorm", F32, grammar.ImageFormatR8},
	{"r8snorm", F32, grammar.ImageFormatR8Snorm},
	{"r8uint", U32, grammar.ImageFormatR8ui},
	{"r8sint", I32, grammar.ImageFormatR8i},
	{"r16unorm", F32, grammar.ImageFormatR16},
	{"r16snorm", F32, grammar.ImageFormatR16Snorm},
	{"r16uint", U32, grammar.ImageFormatR16ui},
	{"r16sint", I32, grammar.ImageFormatR16i},
	{"r16float", F32, grammar.ImageFormatR16f},
	{"rgb10a2unorm", F32, grammar.ImageFormatRgb10A2},
	{"rgb10a2uint", U32, grammar.ImageFormatRgb10a2ui},
	{"rg11b10ufloat", F32, grammar.ImageFormatR11fG11fB10f},
}
