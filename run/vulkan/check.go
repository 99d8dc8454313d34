package vulkan

import (
	"fmt"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
	"github.com/goshade/goshade/spirv"
)

func (s *session) require(f feature) {
	if !s.has(f) {
		s.lack("the feature %s", f.name)
	}
}

func (s *session) refuse(what string) {
	panic(failure{job.Unsupportedf("%s can be run only by the interpreter", what)})
}

// checkShader keeps from the driver what it need not cope with.
func (s *session) checkShader() {
	switch {
	case s.Stage == grammar.ExecutionModelVertex:
		s.refuse("vertex shaders")
	case s.Stage == grammar.ExecutionModelFragment && !s.owner.draws:
		s.lack("a queue for graphics")
	case s.SubgroupSize != 0 && s.SubgroupSize != s.owner.SubgroupSize:
		s.lack("subgroups of %d: its own have %d invocations", s.SubgroupSize, s.owner.SubgroupSize)
	}
	for _, id := range s.Module.Sections[ir.Capabilities] {
		s.checkCapability(grammar.Capability(s.Module.Arg(id, 0)))
	}
	options := &spirv.ValidateOptions{
		TargetEnv: "vulkan1.2", ScalarBlockLayout: s.has(scalarLayout), UniformBufferStandardLayout: s.has(uniformStd430),
		WorkgroupScalarBlockLayout: s.has(sharedScalarLayout), AllowLocalSizeID: s.has(maintenance4),
	}
	if s.owner.version >= vk.Version13 {
		options.TargetEnv = "vulkan1.3"
	}
	if err := (*spirv.Module)(s.Module.Handle()).Validate(options); err != nil {
		panic(failure{fmt.Errorf("the module is not valid for %s: %w", s.owner.Name(), err)})
	}
}

func (s *session) checkCapability(capability grammar.Capability) {
	// The device has a bit for each of the subgroup capabilities, in their order.
	if bit := capability - grammar.CapabilityGroupNonUniform; bit <= grammar.CapabilityGroupNonUniformQuad-grammar.CapabilityGroupNonUniform {
		if subgroups := &s.owner.subgroups; subgroups.SupportedOperations>>bit&1 == 0 || subgroups.SupportedStages&s.stage() == 0 {
			s.lack("%v in %v shaders", capability, s.Stage)
		}
	}
	for _, row := range capabilities {
		if row.capability == capability {
			s.require(row.feature)
		}
	}
}

func (s *session) limit(name string, limit uint32, need int) {
	if int64(need) > int64(limit) {
		panic(failure{job.Unsupportedf("%s has a %s of %d, but the job needs %d", s.owner.Name(), name, limit, need)})
	}
}

func (s *session) checkLimits() {
	limits := &s.owner.limits
	s.limit("maxComputeWorkGroupInvocations", limits.MaxComputeWorkGroupInvocations, s.Invocations())
	for axis := range s.Groups {
		s.limit("maxComputeWorkGroupSize", limits.MaxComputeWorkGroupSize[axis], s.LocalSize[axis])
		s.limit("maxComputeWorkGroupCount", limits.MaxComputeWorkGroupCount[axis], s.Groups[axis])
	}
	s.limit("maxFramebufferWidth", limits.MaxFramebufferWidth, s.Width)
	s.limit("maxFramebufferHeight", limits.MaxFramebufferHeight, s.Height)
	s.limit("maxMemoryAllocationCount", limits.MaxMemoryAllocationCount, len(s.Buffers)+len(s.Images)+1)
	s.checkVariables()
	s.checkDescriptors()
}

func (s *session) checkVariables() {
	limits, shared := &s.owner.limits, 0
	for _, v := range s.Variables {
		switch {
		case !v.Used || v.IsBuiltIn():
		case v.Class == grammar.StorageClassInput:
			first, _ := s.Index.Value(v.ID, grammar.DecorationLocation)
			s.limit("maxFragmentInputComponents", limits.MaxFragmentInputComponents, 4*s.endLocation(v.Type, int(first)))
		case v.Class != grammar.StorageClassWorkgroup:
		case s.Index.Has(v.Type.ID, grammar.DecorationBlock): // blocks overlap
			shared = max(shared, v.Type.Size)
		default:
			shared += v.Type.Size
		}
	}
	s.limit("maxComputeSharedMemorySize", limits.MaxComputeSharedMemorySize, shared)
}

// endLocation returns the location after all that an input of the type takes.
func (s *session) endLocation(t *analysis.Type, first int) int {
	const locationBytes = 16
	switch t.Kind {
	case analysis.Array, analysis.Matrix:
		return first + t.Len*s.endLocation(t.Elem, 0)
	case analysis.Struct:
		end, next := first, first
		for i, member := range t.Members {
			if own, placed := s.Index.MemberValue(t.ID, i, grammar.DecorationLocation); placed {
				next = int(own)
			}
			next = s.endLocation(member.Type, next)
			end = max(end, next)
		}
		return end
	}
	return first + (t.Size+locationBytes-1)/locationBytes
}

func (s *session) checkDescriptors() {
	var counts [analysis.DescriptorStorageBuffer + 1]int
	limits := &s.owner.limits
	for _, binding := range s.descriptorBindings() {
		if binding.Kind == analysis.DescriptorInputAttachment {
			s.refuse("a shader with an input attachment")
		}
		if s.Stage == grammar.ExecutionModelFragment && binding.Written() {
			s.require(fragmentStores)
		}
		counts[binding.Kind] += s.Bound[binding.Index].Count
		s.limit("maxBoundDescriptorSets", limits.MaxBoundDescriptorSets, int(binding.Set)+1)
	}
	s.limit("maxPerStageDescriptorSamplers", limits.MaxPerStageDescriptorSamplers, counts[analysis.DescriptorSampler]+counts[analysis.DescriptorCombinedImage])
	s.limit("maxPerStageDescriptorSampledImages", limits.MaxPerStageDescriptorSampledImages, counts[analysis.DescriptorCombinedImage]+counts[analysis.DescriptorSampledImage]+counts[analysis.DescriptorUniformTexels])
	s.limit("maxPerStageDescriptorStorageImages", limits.MaxPerStageDescriptorStorageImages, counts[analysis.DescriptorStorageImage]+counts[analysis.DescriptorStorageTexels])
	s.limit("maxPerStageDescriptorUniformBuffers", limits.MaxPerStageDescriptorUniformBuffers, counts[analysis.DescriptorUniformBuffer])
	s.limit("maxPerStageDescriptorStorageBuffers", limits.MaxPerStageDescriptorStorageBuffers, counts[analysis.DescriptorStorageBuffer])
}
