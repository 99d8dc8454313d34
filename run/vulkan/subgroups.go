package vulkan

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// subgroupControl is what a pipeline must ask of its subgroups.
type subgroupControl struct {
	size int // zero for any
	full bool
}

func (s subgroupControl) apply(stage *vk.PipelineShaderStageCreateInfo) {
	if s.full {
		stage.Flags |= vk.StageRequireFullSubgroups
	}
	if s.size != 0 {
		stage.Next = unsafe.Pointer(&vk.RequiredSubgroupSize{Type: vk.TypeRequiredSubgroupSize, Size: uint32(s.size)})
	}
}

// checkSubgroups settles on the size that a job wants, which may be zero.
func (c checker) checkSubgroups(wanted int) (control subgroupControl) {
	sizes, varies := &c.subgroupSizes, c.Module.Version >= grammar.V1_6 && c.subgroupSizes.Min != c.subgroupSizes.Max
	switch {
	case wanted == 0 || wanted == c.SubgroupSize && !varies:
	case c.has(sizeControl) && c.Stage == grammar.ExecutionModelGLCompute && sizes.RequiredStages&vk.StageCompute != 0 &&
		wanted&(wanted-1) == 0 && wanted >= int(sizes.Min) && wanted <= int(sizes.Max):
		c.limit("maxComputeWorkgroupSubgroups", sizes.MaxComputeWorkgroupSubgroups, (c.Invocations()+wanted-1)/wanted)
		control.size = wanted
	default:
		c.lack("subgroups of %d: its own have %d invocations", wanted, c.SubgroupSize)
	}
	if !slices.ContainsFunc(c.Module.Sections[ir.Globals], func(id ir.ID) bool { return c.Module.Op(id) == grammar.OpTypeCooperativeMatrixKHR }) {
		return control
	}
	size := cmp.Or(control.size, c.SubgroupSize)
	if varies && control.size == 0 {
		size = int(sizes.Max)
	}
	if c.Stage != grammar.ExecutionModelGLCompute || c.LocalSize[0]%size != 0 {
		panic(failure{job.Unsupportedf("cooperative matrices need full subgroups, so on %s they need a compute shader whose workgroup's width is a multiple of %d", c.Name, size)})
	}
	c.require(fullSubgroups)
	control.full = true
	return control
}
