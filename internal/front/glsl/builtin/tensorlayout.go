package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	longTensors   = need{Extensions: extensions{dialect.EXT_shader_64bit_indexing}, And: &matrices2}
	vectorDecodes = need{Extensions: extensions{dialect.NV_cooperative_matrix_decode_vector}}
)

// tensorLayoutArea has the addressing of GL_NV_cooperative_matrix2.
var tensorLayoutArea = area{
	derive: deriveTensorFunctions,
	typeNames: []TypeName{
		{Name: "tensorLayoutNV", Type: types.Type(types.KindTensorLayout), Need: &matrices2},
		{Name: "tensorViewNV", Type: types.Type(types.KindTensorView), Need: &matrices2},
	},
	constants: []constants{{types.Int, &matrices2, []constant{
		{"gl_CooperativeMatrixClampModeUndefinedNV", value{0}},
		{"gl_CooperativeMatrixClampModeConstantNV", value{1}},
		{"gl_CooperativeMatrixClampModeClampToEdgeNV", value{2}},
		{"gl_CooperativeMatrixClampModeRepeatNV", value{3}},
		{"gl_CooperativeMatrixClampModeMirrorRepeatNV", value{4}},
	}}},
	functions: []function{
		// The arguments become parameters of the type, so they are not converted.
		{"createTensorLayoutNV", "tensorLayout(spec any); tensorLayout(spec any, spec any)", once, &matrices2,
			checked{creation(grammar.OpCreateTensorLayoutNV), checkCreation}},
		{"createTensorViewNV", "tensorView(spec any, ...)", once, &matrices2, checked{creation(grammar.OpCreateTensorViewNV), checkCreation}},
		{"setTensorLayoutClampValueNV", "tensorLayout(tensorLayout, uint)", once, &matrices2, checked{op(grammar.OpTensorLayoutSetClampValueNV), keepType}},
		{"setTensorViewClipNV", "tensorView(tensorView, uint, uint, uint, uint)", once, &matrices2, checked{op(grammar.OpTensorViewSetClipNV), keepType}},
	},
}

// tensorSetters take a layout or a view, and then the same parameters for each of its dimensions.
var tensorSetters = [...]struct {
	name, typ, each string
	op              grammar.Op
}{
	{"setTensorLayoutBlockSizeNV", "tensorLayout", ", uint", grammar.OpTensorLayoutSetBlockSizeNV},
	{"setTensorLayoutDimensionNV", "tensorLayout", ", uint", grammar.OpTensorLayoutSetDimensionNV},
	{"setTensorLayoutStrideNV", "tensorLayout", ", uint", grammar.OpTensorLayoutSetStrideNV},
	{"sliceTensorLayoutNV", "tensorLayout", ", uint, uint", grammar.OpTensorLayoutSliceNV},
	{"setTensorViewDimensionsNV", "tensorView", ", uint", grammar.OpTensorViewSetDimensionNV},
	{"setTensorViewStrideNV", "tensorView", ", uint", grammar.OpTensorViewSetStrideNV},
}

func deriveTensorFunctions(c *collector) {
	for _, row := range &tensorSetters {
		if !c.wants(row.name) {
			continue
		}
		for dimensions := range uint32(types.MaxTensorDimensions) {
			signature := row.typ + "(" + row.typ + strings.Repeat(row.each, int(dimensions+1)) + ")"
			c.function(&function{"", signature, once, &matrices2, checked{op(row.op), func(in *inspection) {
				keepType(in)
				have := in.typeParams(0)[0]
				in.require(agree(have, types.Size{Value: dimensions + 1}), 0, "%s needs arguments for each of %d dimensions", in.Name, have.Value)
			}}})
		}
	}
	if c.wants("coopMatLoadTensorNV") {
		c.tensorAccess("void(inout coopmat, reads buffer array, ", grammar.OpCooperativeMatrixLoadTensorNV, 2)
	}
	if c.wants("coopMatStoreTensorNV") {
		c.tensorAccess("void(coopmat, writes buffer array, ", grammar.OpCooperativeMatrixStoreTensorNV, 0)
	}
}

// tensorAccess adds the overloads for each type of index, with and without a view, and with up to that many decoders.
func (c *collector) tensorAccess(head string, instruction grammar.Op, decoders int) {
	for index, n := range [...]*need{&matrices2, &longTensors} {
		for _, view := range [...]string{"", ", tensorView"} {
			for count := range decoders + 1 {
				row := function{"", head + [...]string{"uint", "uint64_t"}[index] + ", tensorLayout" + view + strings.Repeat(", function", count) + ")",
					once, n, checked{tensorAccess(instruction), checkDecoders}}
				if count > 1 {
					row.need = both(&vectorDecodes, n)
				}
				c.function(&row)
			}
		}
	}
}

func keepType(in *inspection) { in.result = in.Args[0].Type }

// creation is an instruction with no operands: its type says it all.
type creation grammar.Op

func (b creation) emit(c *Invocation) ir.ID { return c.do(grammar.Op(b)) }

func checkCreation(in *inspection) {
	g := types.Generic{Kind: in.Result.Kind()}
	for i, arg := range in.Args {
		in.require(arg.Constness != NotConstant && arg.Type.IsScalar() && !arg.Type.Scalar().IsFloat(), i, "the arguments of %s must be constant integers", in.Name)
		g.Params = append(g.Params, types.Size{Value: in.number(i), Spec: arg.Spec})
	}
	in.require(len(in.Args) <= 2+types.MaxTensorDimensions, 0, "%s has too many arguments", in.Name)
	if param, problem := g.CompleteTensor(); !in.require(problem == "", param, "%s", problem) {
		return
	}
	for i, arg := range in.Args {
		in.require(arg.Spec == 0 || arg.Type == types.Int || arg.Type == types.Uint, i, "a specialization constant here must be an int or a uint")
	}
	in.result = in.Types.GenericOf(g)
}

func checkDecoders(in *inspection) {
	in.requireBuffer(1)
	component, decoders := in.Args[0].Type.Scalar(), 0
	for i := range in.Args {
		f := &in.Args[i]
		if f.Type != types.Function {
			continue
		}
		in.require(len(f.Params) == 3 && f.Params[0].Kind() == types.KindReference && !in.Types.Reference(f.Params[0]).Descriptor && f.Params[1] == f.Params[2] &&
			f.Params[1].IsArray() && in.Types.Element(f.Params[1]) == types.Uint && agree(in.Types.Length(f.Params[1]), in.typeParams(3)[0]), i,
			"this function must take a buffer reference and two arrays with a uint for each of the tensor's dimensions")
		if decoders++; decoders == 1 {
			in.require(f.Result == types.Scalar(component), i, "this function must return one of the matrix's components")
			continue
		}
		length := in.Types.Length(f.Result)
		in.require(in.Types.Element(f.Result) == types.Scalar(component) && !f.Result.IsArray() &&
			(length.Spec != 0 || length.Value == 2 || length.Value == 4 || length.Value == 8), i,
			"this function must return a vector of 2, 4 or 8 of the matrix's components")
	}
}

// tensorAccess loads or stores a matrix through a layout. A second decoder only gives
// several of the first one's results at once, so it is left out.
type tensorAccess grammar.Op

func (b tensorAccess) emit(c *Invocation) ir.ID {
	isLoad := grammar.Op(b) == grammar.OpCooperativeMatrixLoadTensorNV
	words := []ir.Word{c.element(c.Args[1], c.Args[2]), c.Args[0], c.Args[3]}
	if isLoad {
		words[1] = c.Load(c.Args[0])
	}
	if words = c.memoryOperands(words, !isLoad); len(words) == 3 {
		words = append(words, ir.Word(grammar.MemoryAccessNone))
	}
	mask := len(words)
	words = append(words, ir.Word(grammar.TensorAddressingOperandsNone))
	for i, arg := range c.Args[4:] {
		operand := ir.Word(grammar.TensorAddressingOperandsTensorView)
		if c.overload.Params[4+i].Type == types.Function {
			operand = ir.Word(grammar.TensorAddressingOperandsDecodeFunc)
		}
		if words[mask]&operand == 0 {
			words[mask] |= operand
			words = append(words, arg)
		}
	}
	if isLoad {
		return c.into(c.Args[0], grammar.Op(b), words...)
	}
	return c.do(grammar.Op(b), words...)
}
