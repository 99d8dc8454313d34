package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
)

const workgroups = dialect.InWorkgroups

var variableGroupSizes = need{Extensions: extensions{dialect.ARB_compute_variable_group_size}}

var computeArea = area{
	variables: []variable{
		{"gl_WorkGroupSize", "const uvec3", grammar.BuiltInWorkgroupSize, workgroups, nil},
		{"gl_NumWorkGroups", "in uvec3", grammar.BuiltInNumWorkgroups, workgroups, nil},
		{"gl_WorkGroupID", "in uvec3", grammar.BuiltInWorkgroupId, workgroups, nil},
		{"gl_LocalInvocationID", "in uvec3", grammar.BuiltInLocalInvocationId, workgroups, nil},
		{"gl_GlobalInvocationID", "in uvec3", grammar.BuiltInGlobalInvocationId, workgroups, nil},
		{"gl_LocalInvocationIndex", "in uint", grammar.BuiltInLocalInvocationIndex, workgroups, nil},
		{"gl_LocalGroupSizeARB", "in uvec3", undecorated, compute, &variableGroupSizes},
	},
}
