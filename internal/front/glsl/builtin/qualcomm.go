package builtin

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	tileShading       = need{Extensions: extensions{dialect.QCOM_tile_shading}}
	imageProcessing   = need{Extensions: extensions{dialect.QCOM_image_processing}}
	imageProcessing2  = need{Extensions: extensions{dialect.QCOM_image_processing2}}
	matrixConversions = need{Extensions: extensions{dialect.QCOM_cooperative_matrix_conversion}}
)

const blockMatching = "vec4(sampler2D, uvec2, sampler2D, uvec2, uvec2)"

var qualcommArea = area{
	variables: []variable{
		{"gl_TileOffsetQCOM", "in uvec2", grammar.BuiltInTileOffsetQCOM, fragment | compute, &tileShading},
		{"gl_TileDimensionQCOM", "in uvec3", grammar.BuiltInTileDimensionQCOM, fragment | compute, &tileShading},
		{"gl_TileApronSizeQCOM", "in uvec2", grammar.BuiltInTileApronSizeQCOM, fragment | compute, &tileShading},
	},
	functions: []function{
		{"textureWeightedQCOM", "vec4(sampler2D, vec2, sampler2DArray); vec4(sampler2D, vec2, sampler1DArray)", f32, &imageProcessing, steps(sampleWeighted)},
		{"textureBoxFilterQCOM", "vec4(sampler2D, vec2, vec2)", f32, &imageProcessing, op(grammar.OpImageBoxFilterQCOM)},
		{"textureBlockMatchSADQCOM", blockMatching, f32, &imageProcessing, blockMatch(grammar.OpImageBlockMatchSADQCOM)},
		{"textureBlockMatchSSDQCOM", blockMatching, f32, &imageProcessing, blockMatch(grammar.OpImageBlockMatchSSDQCOM)},
		{"textureBlockMatchWindowSADQCOM", blockMatching, f32, &imageProcessing2, blockMatch(grammar.OpImageBlockMatchWindowSADQCOM)},
		{"textureBlockMatchWindowSSDQCOM", blockMatching, f32, &imageProcessing2, blockMatch(grammar.OpImageBlockMatchWindowSSDQCOM)},
		{"textureBlockMatchGatherSADQCOM", blockMatching, f32, &imageProcessing2, blockMatch(grammar.OpImageBlockMatchGatherSADQCOM)},
		{"textureBlockMatchGatherSSDQCOM", blockMatching, f32, &imageProcessing2, blockMatch(grammar.OpImageBlockMatchGatherSSDQCOM)},

		{"bitcastQCOM", "void(array, out array)", once, &matrixConversions, checked{stored(grammar.OpBitCastArrayQCOM), checkArrayCast}},
		{"extractSubArrayQCOM", "void(array, uint, out array)", once, &matrixConversions, checked{stored(grammar.OpExtractSubArrayQCOM), checkSubArray}},
		{"vectorToCoopmatQCOM", "void(array, out coopmat)", once, &matrixConversions, checked{stored(grammar.OpCompositeConstructCoopMatQCOM), checkMatrixRow}},
		{"coopmatToVectorQCOM", "void(coopmat, out array)", once, &matrixConversions, checked{stored(grammar.OpCompositeExtractCoopMatQCOM), checkMatrixRow}},
	},
}

// decorateSource decorates the variable behind a sampled image's texture (part 0) or sampler (part 1).
func (c *Invocation) decorateSource(value ir.ID, part int, decoration grammar.Decoration) {
	if c.Op(value) == grammar.OpSampledImage {
		value = c.Arg(value, part)
	}
	if c.Op(value) != grammar.OpLoad {
		return
	}
	operands := []ir.Word{c.Arg(value, 0), ir.Word(decoration)}
	if !slices.ContainsFunc(c.Sections[ir.Annotations], func(id ir.ID) bool { return slices.Equal(c.Module.Args(id), operands) }) {
		c.Decorate(operands[0], decoration)
	}
}

func sampleWeighted(c *Invocation) ir.ID {
	c.decorateSource(c.Args[2], 0, grammar.DecorationWeightTextureQCOM)
	return c.do(grammar.OpImageSampleWeightedQCOM, c.Args...)
}

type blockMatch grammar.Op

func (b blockMatch) emit(c *Invocation) ir.ID {
	for _, image := range [...]ir.ID{c.Args[0], c.Args[2]} {
		c.decorateSource(image, 0, grammar.DecorationBlockMatchTextureQCOM)
		if op := grammar.Op(b); op == grammar.OpImageBlockMatchWindowSADQCOM || op == grammar.OpImageBlockMatchWindowSSDQCOM {
			c.decorateSource(image, 1, grammar.DecorationBlockMatchSamplerQCOM)
		}
	}
	return op(b).emit(c)
}

// component returns the type of an array's or a matrix's numbers.
func (in *inspection) component(argument int) eval.Scalar {
	element := in.Types.Element(in.Args[argument].Type)
	in.require(element.IsScalar() && element.Scalar() != eval.Bool, argument, "%s needs an array of numbers", in.Name)
	return element.Scalar()
}

func (in *inspection) requirePlainArray(argument int) {
	element := in.component(argument)
	in.require(element.Bits() == 32 || element == eval.Float16, argument, "this must be an array of int, uint, float or float16_t")
}

func checkArrayCast(in *inspection) {
	for argument := range in.Args {
		in.requirePlainArray(argument)
	}
	from, to := in.Types.Length(in.Args[0].Type), in.Types.Length(in.Args[1].Type)
	from.Value *= uint32(in.component(0).Bits())
	to.Value *= uint32(in.component(1).Bits())
	in.require(agree(from, to), 1, "both arrays must have the same number of bits")
}

func checkSubArray(in *inspection) {
	in.requirePlainArray(0)
	in.require(in.component(0) == in.component(2), 2, "both arrays must have the same type of elements")
}

func checkMatrixRow(in *inspection) {
	array, matrix := 0, 1
	if in.Args[1].Type.IsArray() {
		array, matrix = 1, 0
	}
	element := in.component(array)
	in.require(element == eval.Uint32 || element == in.component(matrix), array, "this must be an array of uint, or of the matrix's components")
	in.require(in.typeParams(matrix)[matrixScope].Value == uint32(grammar.ScopeSubgroup), matrix, "the scope of this matrix must be gl_ScopeSubgroup")
}
