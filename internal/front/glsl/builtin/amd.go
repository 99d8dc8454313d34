package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// AMD's extended instruction sets.
const (
	setGCN     = "SPV_AMD_gcn_shader"
	setBallot  = "SPV_AMD_shader_ballot"
	setVertex  = "SPV_AMD_shader_explicit_vertex_parameter"
	setTrinary = "SPV_AMD_shader_trinary_minmax"
)

const (
	words32 = f32 | i32 | u32 | shortOnly
	trinary = words32 | f16 | i16 | u16
)

var (
	gcn              = need{Extensions: extensions{dialect.AMD_gcn_shader}}
	ballotsAMD       = need{Extensions: extensions{dialect.AMD_shader_ballot}}
	explicitVertices = need{Extensions: extensions{dialect.AMD_shader_explicit_vertex_parameter}}
	trinaries        = need{Extensions: extensions{dialect.AMD_shader_trinary_minmax}}
)

var amdArea = area{
	derive: deriveGroupFunctions,
	variables: []variable{
		{"gl_SIMDGroupSizeAMD", "in int", grammar.BuiltInSubgroupSize, anyStage, &gcn},
		{"gl_BaryCoordNoPerspAMD", "in vec2", grammar.BuiltInBaryCoordNoPerspAMD, fragment, &explicitVertices},
		{"gl_BaryCoordNoPerspCentroidAMD", "in vec2", grammar.BuiltInBaryCoordNoPerspCentroidAMD, fragment, &explicitVertices},
		{"gl_BaryCoordNoPerspSampleAMD", "in vec2", grammar.BuiltInBaryCoordNoPerspSampleAMD, fragment, &explicitVertices},
		{"gl_BaryCoordSmoothAMD", "in vec2", grammar.BuiltInBaryCoordSmoothAMD, fragment, &explicitVertices},
		{"gl_BaryCoordSmoothCentroidAMD", "in vec2", grammar.BuiltInBaryCoordSmoothCentroidAMD, fragment, &explicitVertices},
		{"gl_BaryCoordSmoothSampleAMD", "in vec2", grammar.BuiltInBaryCoordSmoothSampleAMD, fragment, &explicitVertices},
		{"gl_BaryCoordPullModelAMD", "in vec3", grammar.BuiltInBaryCoordPullModelAMD, fragment, &explicitVertices},
	},
	functions: []function{
		{"cubeFaceIndexAMD", "float(vec3)", once, &gcn, extended{setGCN, 1}},
		{"cubeFaceCoordAMD", "vec2(vec3)", once, &gcn, extended{setGCN, 2}},
		{"timeAMD", "uint64_t()", once, &gcn, extended{setGCN, 3}},
		{"swizzleInvocationsAMD", "T(T, const uvec4)", words32, &ballotsAMD, checked{extended{setBallot, 1}, checkSwizzle}},
		{"swizzleInvocationsMaskedAMD", "T(T, const uvec3)", words32, &ballotsAMD, checked{extended{setBallot, 2}, checkSwizzleMask}},
		{"writeInvocationAMD", "T(T, T, uint)", words32, &ballotsAMD, extended{setBallot, 3}},
		{"mbcntAMD", "highp uint(uint64_t)", once, &ballotsAMD, extended{setBallot, 4}},
		{"interpolateAtVertexAMD", "T(interpolant T, const uint)", words32 | f16, &need{Stages: fragment, And: &explicitVertices},
			checked{extended{setVertex, 1}, checkVertex}},
		{"min3", "T(T, T, T)", trinary, &trinaries, &byScalar{extended{setTrinary, 1}, extended{setTrinary, 3}, extended{setTrinary, 2}, nil}},
		{"max3", "T(T, T, T)", trinary, &trinaries, &byScalar{extended{setTrinary, 4}, extended{setTrinary, 6}, extended{setTrinary, 5}, nil}},
		{"mid3", "T(T, T, T)", trinary, &trinaries, &byScalar{extended{setTrinary, 7}, extended{setTrinary, 9}, extended{setTrinary, 8}, nil}},
	},
}

func checkSwizzle(in *inspection)     { in.requireRange(1, "offset", 0, 3) }
func checkSwizzleMask(in *inspection) { in.requireRange(1, "mask", 0, 31) }

func checkVertex(in *inspection) {
	in.require(in.Args[0].Flags.Has(types.ExplicitInterpolation), 0, "the input of %s must be declared __explicitInterpAMD", in.Name)
	in.requireRange(1, "vertex", 0, 2)
}

// groupOperator is an operation that a group can apply across its invocations.
type groupOperator struct {
	name                    string
	float, signed, unsigned grammar.Op
}

func (g *groupOperator) body(operation grammar.GroupOperation) body {
	return &byScalar{scan{g.float, operation}, scan{g.signed, operation}, scan{g.unsigned, operation}, nil}
}

// groupOperators are for all invocations, and then for the active ones only.
var groupOperators = [...][3]groupOperator{{
	{name: "add", float: grammar.OpGroupFAdd, signed: grammar.OpGroupIAdd, unsigned: grammar.OpGroupIAdd},
	{name: "min", float: grammar.OpGroupFMin, signed: grammar.OpGroupSMin, unsigned: grammar.OpGroupUMin},
	{name: "max", float: grammar.OpGroupFMax, signed: grammar.OpGroupSMax, unsigned: grammar.OpGroupUMax},
}, {
	{name: "add", float: grammar.OpGroupFAddNonUniformAMD, signed: grammar.OpGroupIAddNonUniformAMD, unsigned: grammar.OpGroupIAddNonUniformAMD},
	{name: "min", float: grammar.OpGroupFMinNonUniformAMD, signed: grammar.OpGroupSMinNonUniformAMD, unsigned: grammar.OpGroupUMinNonUniformAMD},
	{name: "max", float: grammar.OpGroupFMaxNonUniformAMD, signed: grammar.OpGroupSMaxNonUniformAMD, unsigned: grammar.OpGroupUMaxNonUniformAMD},
}}

func deriveGroupFunctions(c *collector) {
	scans := [...]string{grammar.GroupOperationInclusiveScan: "InclusiveScan", grammar.GroupOperationExclusiveScan: "ExclusiveScan"}
	for set, suffix := range [...]string{"AMD", "NonUniformAMD"} {
		for i := range groupOperators[set] {
			for operation, scan := range scans {
				if g := &groupOperators[set][i]; c.wants(g.name, "Invocations", scan, suffix) {
					c.function(&function{"", "T(T)", numbers&^(i8|u8) | shortOnly, &ballotsAMD, perComponent{g.body(grammar.GroupOperation(operation))}})
				}
			}
		}
	}
}
