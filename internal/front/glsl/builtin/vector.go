package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	longVectors        = need{Extensions: extensions{dialect.EXT_long_vector}}
	cooperativeVectors = need{Extensions: extensions{dialect.NV_cooperative_vector}}
	longOffsets        = need{Extensions: extensions{dialect.EXT_shader_64bit_indexing}, And: &cooperativeVectors}
)

// cooperativeVectorArea has the vectors of any length. Their arithmetic is that of the Lanewise overloads.
var cooperativeVectorArea = area{
	derive: deriveVectorFunctions,
	typeNames: []TypeName{
		{Name: "vector", Type: types.Type(types.KindLongVector), Need: &longVectors},
		{Name: "coopvecNV", Type: types.Type(types.KindCoopVector), Need: &cooperativeVectors},
	},
	constants: []constants{{types.Int, &need{Extensions: extensions{dialect.NV_cooperative_vector}, Or: &compiled450}, []constant{
		{"gl_CooperativeVectorMatrixLayoutRowMajorNV gl_ComponentTypeFloat16NV", value{0}},
		{"gl_CooperativeVectorMatrixLayoutColumnMajorNV gl_ComponentTypeFloat32NV", value{1}},
		{"gl_CooperativeVectorMatrixLayoutInferencingOptimalNV gl_ComponentTypeFloat64NV", value{2}},
		{"gl_CooperativeVectorMatrixLayoutTrainingOptimalNV gl_ComponentTypeSignedInt8NV", value{3}},
		{"gl_ComponentTypeSignedInt16NV", value{4}},
		{"gl_ComponentTypeSignedInt32NV", value{5}},
		{"gl_ComponentTypeSignedInt64NV", value{6}},
		{"gl_ComponentTypeUnsignedInt8NV", value{7}},
		{"gl_ComponentTypeUnsignedInt16NV", value{8}},
		{"gl_ComponentTypeUnsignedInt32NV", value{9}},
		{"gl_ComponentTypeUnsignedInt64NV", value{10}},
		{"gl_ComponentTypeSignedInt8PackedNV", value{1000491000}},
		{"gl_ComponentTypeUnsignedInt8PackedNV", value{1000491001}},
		{"gl_ComponentTypeFloatE4M3NV", value{1000491002}},
		{"gl_ComponentTypeFloatE5M2NV", value{1000491003}},
	}}},
}

const (
	vectorTimes    = "void(out coopvec, coopvec, spec int, " + vectorOperand
	vectorOperand  = "reads buffer array, offset, spec int, "
	vectorMatrixIs = "spec uint, spec uint, spec int, spec bool, uint)"
)

// vectorFunctions take byte offsets of 32 or 64 bits.
var vectorFunctions = [...]struct {
	name, signature string
	body            body
}{
	{"coopVecLoadNV", "void(out coopvec, reads buffer array, offset)", steps(loadVector)},
	{"coopVecStoreNV", "void(coopvec, writes buffer array, offset)", steps(storeVector)},
	{"coopVecMatMulNV", vectorTimes + vectorMatrixIs, vectorProduct(grammar.OpCooperativeVectorMatrixMulNV)},
	{"coopVecMatMulAddNV", vectorTimes + vectorOperand + vectorMatrixIs, vectorProduct(grammar.OpCooperativeVectorMatrixMulAddNV)},
	{"coopVecOuterProductAccumulateNV", "void(coopvec, coopvec, writes buffer array, offset, uint, spec int, spec int)", steps(accumulateProduct)},
	{"coopVecReduceSumAccumulateNV", "void(coopvec, writes buffer array, offset)", steps(accumulateSum)},
}

func deriveVectorFunctions(c *collector) {
	for _, row := range &vectorFunctions {
		if c.wants(row.name) {
			body := checked{row.body, checkStorage}
			if _, isProduct := row.body.(vectorProduct); isProduct {
				body.rule = checkVectorProduct
			}
			c.function(&function{"", strings.ReplaceAll(row.signature, "offset", "uint"), once, &cooperativeVectors, body})
			c.function(&function{"", strings.ReplaceAll(row.signature, "offset", "uint64_t"), once, &longOffsets, body})
		}
	}
}

// vectorAlignment is what the extension requires of the address of a vector.
const vectorAlignment = 16

func (c *Invocation) vectorOperands(words []ir.Word, write bool) []ir.Word {
	if c.Access.Align != 0 {
		c.Access.Align = vectorAlignment
	}
	return c.memoryOperands(words, write)
}

func loadVector(c *Invocation) ir.ID {
	return c.into(c.Args[0], grammar.OpCooperativeVectorLoadNV, c.vectorOperands([]ir.Word{c.Args[1], c.Args[2]}, false)...)
}

func storeVector(c *Invocation) ir.ID {
	return c.do(grammar.OpCooperativeVectorStoreNV, c.vectorOperands([]ir.Word{c.Args[1], c.Args[2], c.Args[0]}, true)...)
}

func checkVectorProduct(in *inspection) {
	checkStorage(in)
	rows := len(in.Args) - 5
	length := in.Types.Length(in.Args[0].Type)
	in.require(agree(length, types.Size{Value: in.number(rows), Spec: in.Args[rows].Spec}), rows,
		"the matrix must have a row for each of the result's %d components", length.Value)
}

type vectorProduct grammar.Op

func (b vectorProduct) emit(c *Invocation) ir.ID {
	words := append([]ir.Word(nil), c.Args[1:]...)
	signs := c.signedIf(c.Type(c.Args[1]), grammar.CooperativeMatrixOperandsMatrixBSignedComponentsKHR) |
		c.signedIf(c.pointee(c.Args[0]), grammar.CooperativeMatrixOperandsMatrixResultSignedComponentsKHR)
	if signs != 0 {
		words = append(words, signs)
	}
	return c.into(c.Args[0], grammar.Op(b), words...)
}

func accumulateProduct(c *Invocation) ir.ID {
	a, b, array, offset, stride, layout, interpretation := c.Args[0], c.Args[1], c.Args[2], c.Args[3], c.Args[4], c.Args[5], c.Args[6]
	return c.do(grammar.OpCooperativeVectorOuterProductAccumulateNV, array, offset, a, b, layout, interpretation, stride)
}

func accumulateSum(c *Invocation) ir.ID {
	return c.do(grammar.OpCooperativeVectorReduceSumAccumulateNV, c.Args[1], c.Args[2], c.Args[0])
}
