package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	matrices     = need{Extensions: extensions{dialect.KHR_cooperative_matrix}}
	matricesNV   = need{Extensions: extensions{dialect.NV_cooperative_matrix}}
	integersNV   = need{Extensions: extensions{dialect.NV_integer_cooperative_matrix}}
	matrices2    = need{Extensions: extensions{dialect.NV_cooperative_matrix2}}
	longMatrices = need{And: &matrices, Extensions: extensions{dialect.EXT_shader_64bit_indexing}}
)

// The parameters of a cooperative matrix type, after its components. NV's have no use.
const (
	matrixScope = iota
	matrixRows
	matrixColumns
	matrixUse
)

// matrixArea has the cooperative matrices.
var matrixArea = area{
	typeNames: []TypeName{
		{Name: "coopmat", Type: types.Type(types.KindCoopMatrix), Need: &matrices},
	},
	derive: deriveMatrixTypes,
	constants: []constants{
		{types.Int, &need{Extensions: extensions{dialect.KHR_cooperative_matrix}, Or: &compiled450}, []constant{
			{"gl_MatrixUseA gl_CooperativeMatrixLayoutRowMajor", value{0}},
			{"gl_MatrixUseB gl_CooperativeMatrixLayoutColumnMajor", value{1}},
			{"gl_MatrixUseAccumulator", value{2}},
			{"gl_MatrixOperandsSaturatingAccumulation", value{int32(grammar.CooperativeMatrixOperandsSaturatingAccumulationKHR)}},
			{"gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", value{int32(grammar.CooperativeMatrixLayoutRowBlockedInterleavedARM)}},
			{"gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", value{int32(grammar.CooperativeMatrixLayoutColumnBlockedInterleavedARM)}},
		}},
		{types.Int, &matrices2, []constant{
			{"gl_CooperativeMatrixReduceRowNV", value{1}},
			{"gl_CooperativeMatrixReduceColumnNV", value{2}},
			{"gl_CooperativeMatrixReduceRowAndColumnNV", value{3}},
			{"gl_CooperativeMatrixReduce2x2NV", value{4}},
		}},
	},
	functions: []function{
		{"coopMatLoad", "void(out coopmat, reads buffer array, uint, uint, spec int)", once, &matrices,
			checked{matrixAccess(grammar.OpCooperativeMatrixLoadKHR), checkStorage}},
		{"coopMatLoad", "void(out coopmat, reads buffer array, uint64_t, uint, spec int)", once, &longMatrices,
			checked{matrixAccess(grammar.OpCooperativeMatrixLoadKHR), checkStorage}},
		{"coopMatStore", "void(coopmat, writes buffer array, uint, uint, spec int)", once, &matrices,
			checked{matrixAccess(grammar.OpCooperativeMatrixStoreKHR), checkStorage}},
		{"coopMatStore", "void(coopmat, writes buffer array, uint64_t, uint, spec int)", once, &longMatrices,
			checked{matrixAccess(grammar.OpCooperativeMatrixStoreKHR), checkStorage}},
		{"coopMatMulAdd", "coopmat(coopmat, coopmat, coopmat); coopmat(coopmat, coopmat, coopmat, literal int)", once, &matrices,
			checked{steps(multiplyAdd), checkMultiplyAdd}},

		{"coopMatLoadNV", "void(out coopmatNV, reads buffer array, uint, uint, spec bool)", once, &matricesNV,
			checked{matrixAccess(grammar.OpCooperativeMatrixLoadNV), checkStorage}},
		{"coopMatStoreNV", "void(coopmatNV, writes buffer array, uint, uint, spec bool)", once, &matricesNV,
			checked{matrixAccess(grammar.OpCooperativeMatrixStoreNV), checkStorage}},
		{"coopMatMulAddNV", "coopmatNV(coopmatNV, coopmatNV, coopmatNV)", once, &matricesNV, checked{op(grammar.OpCooperativeMatrixMulAddNV), checkMultiplyAdd}},

		{"coopMatTransposeNV", "void(out coopmat, coopmat)", once, &matrices2, checked{storedFirst(grammar.OpCooperativeMatrixTransposeNV), checkTranspose}},
		{"coopMatReduceNV", "void(out coopmat, coopmat, literal int, function)", once, &matrices2,
			checked{storedFirst(grammar.OpCooperativeMatrixReduceNV), checkReduce}},
		{"coopMatPerElementNV", "void(out coopmat, coopmat, function, ...)", once, &matrices2,
			checked{storedFirst(grammar.OpCooperativeMatrixPerElementOpNV), checkPerElement}},
	},
}

// deriveMatrixTypes declares NV's types, whose pattern gives the class of their components.
func deriveMatrixTypes(c *collector) {
	if c.wants("fcoopmatNV") {
		c.typeName(types.Any(types.KindCoopMatrixNV, eval.Float32), &matricesNV, nil)
	}
	if c.wants("icoopmatNV") {
		c.typeName(types.Any(types.KindCoopMatrixNV, eval.Int32), &integersNV, nil)
	}
	if c.wants("ucoopmatNV") {
		c.typeName(types.Any(types.KindCoopMatrixNV, eval.Uint32), &integersNV, nil)
	}
}

// storedFirst is an instruction whose result goes to the first argument.
type storedFirst grammar.Op

func (b storedFirst) emit(c *Invocation) ir.ID {
	return c.into(c.Args[0], grammar.Op(b), c.Args[1:]...)
}

// element returns the pointer to an element of an array.
func (c *Invocation) element(array, index ir.ID) ir.ID {
	typ := c.Pointer(c.StorageClass(c.Type(array)), c.Element(c.pointee(array), 0))
	return c.Emit(grammar.OpAccessChain, typ, array, index)
}

// transfer appends a load into the first argument, or a store of it, given the other operands.
func (c *Invocation) transfer(op grammar.Op, pointer ir.ID, operands ...ir.Word) ir.ID {
	if op.Info().HasResult {
		return c.into(c.Args[0], op, c.memoryOperands(append([]ir.Word{pointer}, operands...), false)...)
	}
	return c.do(op, c.memoryOperands(append([]ir.Word{pointer, c.Args[0]}, operands...), true)...)
}

func (c *Invocation) memoryOperands(words []ir.Word, write bool) []ir.Word {
	return MemoryOperands(words, c.Module, c.Access, c.MemoryModel, write)
}

// matrixAccess loads or stores a matrix. Its arguments are that, an array, an index, a stride and a layout.
type matrixAccess grammar.Op

func (b matrixAccess) emit(c *Invocation) ir.ID {
	pointer, stride, layout := c.element(c.Args[1], c.Args[2]), c.Args[3], c.Args[4]
	if c.overload.Params[0].Type.Kind() == types.KindCoopMatrixNV {
		return c.transfer(grammar.Op(b), pointer, stride, layout)
	}
	return c.transfer(grammar.Op(b), pointer, layout, stride)
}

// signedIf returns the operand's bit if a matrix or vector type has signed components.
func (c *Invocation) signedIf(typ ir.ID, bit grammar.CooperativeMatrixOperands) ir.Word {
	if c.IsSigned(c.Element(typ, 0)) {
		return ir.Word(bit)
	}
	return 0
}

func multiplyAdd(c *Invocation) ir.ID {
	operands := c.signedIf(c.Type(c.Args[0]), grammar.CooperativeMatrixOperandsMatrixASignedComponentsKHR) |
		c.signedIf(c.Type(c.Args[1]), grammar.CooperativeMatrixOperandsMatrixBSignedComponentsKHR) |
		c.signedIf(c.Result, grammar.CooperativeMatrixOperandsMatrixCSignedComponentsKHR|grammar.CooperativeMatrixOperandsMatrixResultSignedComponentsKHR)
	if len(c.Args) > 3 {
		operands |= c.Args[3]
	}
	if operands == 0 {
		return c.do(grammar.OpCooperativeMatrixMulAddKHR, c.Args[:3]...)
	}
	return c.do(grammar.OpCooperativeMatrixMulAddKHR, c.Args[0], c.Args[1], c.Args[2], operands)
}

// checkStorage checks that the arrays that a function reads or writes hold numbers.
func checkStorage(in *inspection) {
	for i := range in.Params {
		if in.Params[i].Mode == Buffer {
			element := in.Types.Element(in.Args[i].Type)
			in.require(element.IsNumeric() && !element.IsMatrix() && element.Scalar() != eval.Bool, i,
				"%s needs an array of numbers or of vectors of them", in.Name)
			in.requireBuffer(i)
		}
	}
}

func (in *inspection) requireBuffer(argument int) {
	in.require(in.Args[argument].Storage != types.Uniform, argument, "the array of %s must be in a buffer or in shared memory", in.Name)
}

func (in *inspection) requireUse(argument int, use grammar.CooperativeMatrixUse) {
	names := [...]string{"gl_MatrixUseA", "gl_MatrixUseB", "gl_MatrixUseAccumulator"}
	params := in.typeParams(argument)
	in.require(len(params) <= matrixUse || agree(params[matrixUse], types.Size{Value: uint32(use)}), argument, "the use of this matrix must be %s", names[use])
}

func (in *inspection) typeParams(argument int) []types.Size {
	return in.Types.Generic(in.Args[argument].Type).Params
}

// agree reports whether two sizes may be equal, once they are specialized.
func agree(a, b types.Size) bool { return a.Value == b.Value || a.Spec != 0 || b.Spec != 0 }

func checkMultiplyAdd(in *inspection) {
	in.result = in.Args[2].Type
	a, b, sum := in.typeParams(0), in.typeParams(1), in.typeParams(2)
	in.require(agree(a[matrixColumns], b[matrixRows]), 1,
		"a matrix with %d columns cannot be multiplied by one with %d rows", a[matrixColumns].Value, b[matrixRows].Value)
	in.require(agree(a[matrixRows], sum[matrixRows]) && agree(b[matrixColumns], sum[matrixColumns]), 2,
		"this matrix must have the size of the product, %d by %d", a[matrixRows].Value, b[matrixColumns].Value)
	for i := range 3 {
		in.requireUse(i, grammar.CooperativeMatrixUse(i))
		in.require(agree(in.typeParams(i)[matrixScope], sum[matrixScope]), i, "the three matrices must have the same scope")
	}
	if len(in.Args) > 3 {
		in.require(in.number(3) < 2*uint32(grammar.CooperativeMatrixOperandsSaturatingAccumulationKHR), 3,
			"this is not a combination of the operands of %s", in.Name)
	}
}

func (in *inspection) requireOneScope() {
	in.require(agree(in.typeParams(0)[matrixScope], in.typeParams(1)[matrixScope]), 0, "both matrices must have the same scope")
}

func checkTranspose(in *inspection) {
	to, from := in.typeParams(0), in.typeParams(1)
	in.requireOneScope()
	in.requireUse(0, grammar.CooperativeMatrixUseMatrixBKHR)
	in.requireUse(1, grammar.CooperativeMatrixUseMatrixAccumulatorKHR)
	in.require(agree(to[matrixRows], from[matrixColumns]) && agree(to[matrixColumns], from[matrixRows]), 0,
		"this matrix must have the size of the transpose, %d by %d", from[matrixColumns].Value, from[matrixRows].Value)
}

func checkReduce(in *inspection) {
	component, combine := types.Scalar(in.Args[1].Type.Scalar()), &in.Args[3]
	in.requireUse(0, grammar.CooperativeMatrixUseMatrixAccumulatorKHR)
	in.requireUse(1, grammar.CooperativeMatrixUseMatrixAccumulatorKHR)
	in.requireOneScope()
	in.requireRange(2, "reduction", 1, 4)
	in.require(in.Args[0].Type.Scalar() == component.Scalar(), 0, "both matrices must have the same type of components")
	in.require(len(combine.Params) == 2 && combine.Params[0] == component && combine.Params[1] == component && combine.Result == component, 3,
		"this function must take two of the matrix's components and return one")
}

func checkPerElement(in *inspection) {
	component, each := types.Scalar(in.Args[1].Type.Scalar()), &in.Args[2]
	in.require(in.Args[0].Type == in.Args[1].Type, 0, "both matrices must have the same type")
	in.require(each.Result == component, 2, "this function must return one of the matrix's components")
	if !in.require(len(each.Params) == len(in.Args) && each.Params[0] == types.Uint && each.Params[1] == types.Uint && each.Params[2] == component, 2,
		"this function must take a row and a column as uint, a component, and then each further argument") {
		return
	}
	for i := 3; i < len(in.Args); i++ {
		typ := in.Args[i].Type
		if typ.Kind() == types.KindCoopMatrix {
			typ = types.Scalar(typ.Scalar())
		}
		in.require(each.Params[i] == typ, i, "this argument does not have the type of the function's parameter")
	}
}
