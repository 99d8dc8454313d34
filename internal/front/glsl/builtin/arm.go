package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	cores   = need{Extensions: extensions{dialect.ARM_shader_core_builtins}}
	tensors = need{Extensions: extensions{dialect.ARM_tensors}}
)

var armArea = area{
	typeNames: []TypeName{{Name: "tensorARM", Type: types.Type(types.KindTensor), Need: &tensors}},
	variables: []variable{
		{"gl_CoreIDARM", "in uint", grammar.BuiltInCoreIDARM, anyStage, &cores},
		{"gl_CoreCountARM", "in uint", grammar.BuiltInCoreCountARM, anyStage, &cores},
		{"gl_CoreMaxIDARM", "in uint", grammar.BuiltInCoreMaxIDARM, anyStage, &cores},
		{"gl_WarpIDARM", "in uint", grammar.BuiltInWarpIDARM, anyStage, &cores},
		{"gl_WarpMaxIDARM", "in uint", grammar.BuiltInWarpMaxIDARM, anyStage, &cores},
	},
	constants: []constants{{types.Uint, &tensors, []constant{
		{"gl_TensorOperandsNonTemporalARM", value{int32(grammar.TensorOperandsNontemporalARM)}},
		{"gl_TensorOperandsOutOfBoundsValueARM", value{outOfBoundsValue}},
	}}},
	functions: []function{
		{"tensorReadARM", "void(reads tensor, array, out any); void(reads tensor, array, out any, literal uint, ...)", once, &tensors,
			checked{steps(readTensor), checkTensorAccess}},
		{"tensorWriteARM", "void(writes tensor, array, any); void(writes tensor, array, any, literal uint, ...)", once, &tensors,
			checked{steps(writeTensor), checkTensorAccess}},
		{"tensorSizeARM", "highp uint(tensor, const uint)", once, &tensors, checked{op(grammar.OpTensorQuerySizeARM), checkTensorSize}},
	},
}

const outOfBoundsValue = int32(grammar.TensorOperandsOutOfBoundsValueARM)

func checkTensorSize(in *inspection) {
	in.requireRange(1, "dimension", 0, int32(in.typeParams(0)[0].Value)-1)
}

func checkTensorAccess(in *inspection) {
	rank, element := in.typeParams(0)[0], types.Scalar(in.Args[0].Type.Scalar())
	coordinates, data := in.Args[1].Type, in.Args[2].Type
	in.require(in.Types.Element(coordinates) == types.Uint && agree(in.Types.Length(coordinates), rank), 1,
		"the coordinates must be an array of %d uint", rank.Value)
	in.require(data == element || data.IsArray() && in.Types.Element(data) == element, 2, "the data must be an element of the tensor, or an array of them")
	if len(in.Args) == 3 {
		return
	}
	in.requireRange(3, "operands", 0, 3)
	if int32(in.number(3))&outOfBoundsValue == 0 {
		in.require(len(in.Args) == 4, len(in.Args)-1, "these operands of %s take no value", in.Name)
		return
	}
	in.require(in.Params[2].Mode == Out, 3, "only tensorReadARM takes a value for what is out of bounds")
	in.require(len(in.Args) == 5 && in.Args[4].Type == element && in.Args[4].Constness != NotConstant, len(in.Args)-1,
		"gl_TensorOperandsOutOfBoundsValueARM must be followed by a constant of the tensor's element type")
}

// tensorOperands returns the arguments from the optional operands on, unless those are none.
func (c *Invocation) tensorOperands() []ir.Word {
	if len(c.Args) > 3 && c.Args[3] != 0 {
		return c.Args[3:]
	}
	return nil
}

func readTensor(c *Invocation) ir.ID {
	return c.into(c.Args[2], grammar.OpTensorReadARM, append(c.Args[:2:2], c.tensorOperands()...)...)
}

func writeTensor(c *Invocation) ir.ID {
	return c.do(grammar.OpTensorWriteARM, append(c.Args[:3:3], c.tensorOperands()...)...)
}
