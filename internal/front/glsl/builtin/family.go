package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// family says what a row's signatures range over: a bit for each scalar type, and some options.
type family uint32

const (
	once family = 0 // for a signature that names all its types

	bools family = 1 << eval.Bool
	i8    family = 1 << eval.Int8
	u8    family = 1 << eval.Uint8
	i16   family = 1 << eval.Int16
	u16   family = 1 << eval.Uint16
	i32   family = 1 << eval.Int32
	u32   family = 1 << eval.Uint32
	i64   family = 1 << eval.Int64
	u64   family = 1 << eval.Uint64
	f16   family = 1 << eval.Float16
	f32   family = 1 << eval.Float32
	f64   family = 1 << eval.Float64
	bf16  family = 1 << eval.BFloat16
	e5m2  family = 1 << eval.FloatE5M2
	e4m3  family = 1 << eval.FloatE4M3

	floats   = f16 | f32 | f64
	signed   = i8 | i16 | i32 | i64
	unsigned = u8 | u16 | u32 | u64
	integers = signed | unsigned
	numbers  = floats | integers
	texels   = f32 | i32 | u32 | f16
	scalars  = 1<<20 - 1
)

const (
	shortOnly       family = (scalars + 1) << iota // long vectors are not among the arguments
	acrossSubgroups                                // types of other widths need the extended types too

	// An image's shape must have those of these that the row has.
	mipmapped
	multisampled
	mayBeSparse
	shapeOptions = mipmapped | multisampled | mayBeSparse
)

// scalarOrder puts the overloads that are called most first.
var scalarOrder = [...]eval.Scalar{
	eval.Float32, eval.Int32, eval.Uint32, eval.Bool, eval.Float64, eval.Float16, eval.Int64, eval.Uint64,
	eval.Int16, eval.Uint16, eval.Int8, eval.Uint8, eval.BFloat16, eval.FloatE5M2, eval.FloatE4M3,
}

func (f family) has(s eval.Scalar) bool { return f>>s&1 != 0 }

// instance is one choice for all that varies in a signature.
type instance struct {
	scalar        eval.Scalar
	rows, columns int
	image         types.Type
}

// A placeholder is a word of a signature that stands for a type of each instance.
type placeholder struct {
	word    string
	ranges  ranges
	resolve func(in *instance) types.Type // types.Void leaves the parameter out
}

// ranges says what a placeholder makes its signature range over, besides the scalar types.
type ranges uint8

const (
	overSizes   ranges = 1 << iota // one to four components
	overVectors                    // two to four
	overColumns                    // two to four columns
	overSamplers
	overTextures
	overImages

	overImageShapes = overSamplers | overTextures | overImages
)

var placeholders = [...]placeholder{
	{"T", overSizes, genType},
	{"V", overVectors, genType},
	{"S", 0, func(in *instance) types.Type { return types.Scalar(in.scalar) }},
	{"S3", 0, func(in *instance) types.Type { return types.Vector(in.scalar, 3) }},
	{"S2", 0, func(in *instance) types.Type { return types.Vector(in.scalar, 2) }},
	{"S4", 0, func(in *instance) types.Type { return types.Vector(in.scalar, 4) }},
	{"unsignedT", 0, func(in *instance) types.Type { return types.Vector(unsignedOf(in.scalar), in.rows) }},
	{"signedT", 0, func(in *instance) types.Type {
		return types.Vector(signedOf(in.scalar), in.rows)
	}},
	{"signedS", 0, func(in *instance) types.Type { return types.Scalar(signedOf(in.scalar)) }},
	{"wideS", 0, func(in *instance) types.Type { return types.Scalar(widened(in.scalar)) }},

	{"matCxR", overVectors | overColumns, func(in *instance) types.Type { return types.Matrix(in.scalar, in.columns, in.rows) }},
	{"matRxC", 0, func(in *instance) types.Type { return types.Matrix(in.scalar, in.rows, in.columns) }},
	{"matRxR", overVectors, func(in *instance) types.Type { return types.Matrix(in.scalar, in.rows, in.rows) }},
	{"vecC", 0, func(in *instance) types.Type { return types.Vector(in.scalar, in.columns) }},

	{"gsampler", overSamplers, theImage},
	{"gtexture", overTextures, theImage},
	{"gimage", overImages, theImage},
	{"size", 0, func(in *instance) types.Type { return types.Vector(eval.Int32, sizeComponents(in.image)) }},
	{"position", 0, func(in *instance) types.Type { return types.Vector(eval.Int32, positionComponents(in.image)) }},
	{"direction", 0, func(in *instance) types.Type { return types.Vector(eval.Float32, axes(in.image)) }},
	{"level", 0, func(in *instance) types.Type { return intIf(hasLevels(in.image)) }},
	{"sample", 0, func(in *instance) types.Type { return intIf(in.image.Is(types.Multisampled)) }},
}

func genType(in *instance) types.Type  { return types.Vector(in.scalar, in.rows) }
func theImage(in *instance) types.Type { return in.image }

func intIf(present bool) types.Type {
	if present {
		return types.Int
	}
	return types.Void
}

func unsignedOf(s eval.Scalar) eval.Scalar {
	if s.IsSigned() {
		return s + eval.Uint8 - eval.Int8
	}
	return s
}

func signedOf(s eval.Scalar) eval.Scalar { return unsignedOf(s) - eval.Uint8 + eval.Int8 }

// widened returns an integer type of the same signedness and at least 32 bits.
func widened(s eval.Scalar) eval.Scalar {
	for s.Bits() < 32 {
		s += eval.Int16 - eval.Int8
	}
	return s
}

// appendInstances appends what a signature ranges over for one scalar type.
func (r ranges) appendInstances(list []instance, s eval.Scalar, over family) []instance {
	if r&overImageShapes != 0 {
		for i := range imageShapes {
			image := imageShapes[i].of(r.imageKind(), s)
			if image != types.Invalid && over&shapeOptions&^optionsOf(image) == 0 {
				list = append(list, instance{scalar: s, image: image})
			}
		}
		return list
	}
	firstRow, lastRow, firstColumn, lastColumn := 1, 1, 1, 1
	if r&overVectors != 0 {
		firstRow = 2
	}
	if r&(overVectors|overSizes) != 0 {
		lastRow = 4
	}
	if r&overColumns != 0 {
		firstColumn, lastColumn = 2, 4
	}
	for columns := firstColumn; columns <= lastColumn; columns++ {
		for rows := firstRow; rows <= lastRow; rows++ {
			list = append(list, instance{scalar: s, rows: rows, columns: columns})
		}
	}
	return list
}

func (r ranges) imageKind() types.Kind {
	switch {
	case r&overSamplers != 0:
		return types.KindSampledImage
	case r&overTextures != 0:
		return types.KindTexture
	}
	return types.KindImage
}
