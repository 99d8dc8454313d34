package vulkan

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	needs "github.com/goshade/goshade/internal/inspect/device"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
	"github.com/goshade/goshade/spirv"
)

// checker keeps from the driver what it need not cope with.
type checker struct {
	*logical
	*job.Shader
}

func (c checker) stage() uint32 {
	if c.Stage == grammar.ExecutionModelFragment {
		return vk.StageFragment
	}
	return vk.StageCompute
}

func (c checker) checkShader() {
	switch {
	case c.Stage == grammar.ExecutionModelVertex:
		refuse("vertex shaders")
	case c.Stage == grammar.ExecutionModelFragment && !c.draws:
		c.lack("a queue for graphics")
	}
	for _, id := range c.Module.Sections[ir.Extensions] {
		c.checkExtension(c.Module.Text(id, 0))
	}
	for _, id := range c.Module.Sections[ir.Capabilities] {
		c.checkCapability(grammar.Capability(c.Module.Arg(id, 0)))
	}
	options := &spirv.ValidateOptions{
		TargetEnv: "vulkan1.2", ScalarBlockLayout: c.has(scalarLayout), UniformBufferStandardLayout: c.has(uniformStd430),
		WorkgroupScalarBlockLayout: c.has(sharedScalarLayout), AllowLocalSizeID: c.has(maintenance4),
	}
	if c.version >= vk.Version13 {
		options.TargetEnv = "vulkan1.3"
	}
	if err := (*spirv.Module)(c.Module.Handle()).Validate(options); err != nil {
		panic(failure{fmt.Errorf("the module is not valid for %s: %w", c.Name, err)})
	}
	c.limit("maxComputeWorkGroupInvocations", c.limits.MaxComputeWorkGroupInvocations, c.Invocations())
	for axis, size := range c.LocalSize {
		c.limit("maxComputeWorkGroupSize", c.limits.MaxComputeWorkGroupSize[axis], size)
	}
	c.checkFloatControls()
	c.checkVariables()
	for _, f := range c.Reached {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				c.checkInstruction(id)
			}
		}
	}
}

func (c checker) checkCapability(capability grammar.Capability) {
	// The device has a bit for each of the subgroup capabilities, in their order.
	if bit := capability - grammar.CapabilityGroupNonUniform; bit <= grammar.CapabilityGroupNonUniformQuad-grammar.CapabilityGroupNonUniform {
		if c.subgroups.SupportedOperations>>bit&1 == 0 || c.subgroups.SupportedStages&c.stage() == 0 {
			c.lack("%v in %v shaders", capability, c.Stage)
		}
	}
	if capability == grammar.CapabilityInterpolationFunction {
		c.requireOfSubset(interpolationFunctions)
	}
	// An alternative that is a version or an extension is checked with the module's.
	c.require(slices.DeleteFunc(slices.Clone(features.VulkanFor(capability)), func(name string) bool { return !isKnown(name) })...)
}

// checkInstruction requires the feature that depends on an instruction's operands, and not only on its capability.
func (c checker) checkInstruction(id ir.ID) {
	if needed := needs.FeatureFor(c.Info, id); needed != "" {
		c.require(needed)
	}
}

// floatModes are in the order of the device's properties.
var floatModes = [...]grammar.ExecutionMode{
	grammar.ExecutionModeSignedZeroInfNanPreserve, grammar.ExecutionModeDenormPreserve, grammar.ExecutionModeDenormFlushToZero,
	grammar.ExecutionModeRoundingModeRTE, grammar.ExecutionModeRoundingModeRTZ,
}

func (c checker) checkFloatControls() {
	var denormals, rounding [3]grammar.ExecutionMode // for 16, 32 and 64 bits
	for _, id := range c.Module.Sections[ir.ExecutionModes] {
		mode, bits := grammar.ExecutionMode(c.Module.Arg(id, 1)), c.Module.Arg(id, 2)
		row, width := slices.Index(floatModes[:], mode), slices.Index([]ir.Word{16, 32, 64}, bits)
		switch {
		case row < 0 || c.Module.Arg(id, 0) != c.Entry.Function:
		case width < 0 || c.floatControls.Has[row][width] == 0:
			c.lack("the execution mode %v for floats of %d bits", mode, bits)
		case mode >= grammar.ExecutionModeRoundingModeRTE:
			rounding[width] = mode
		case mode != grammar.ExecutionModeSignedZeroInfNanPreserve:
			denormals[width] = mode
		}
	}
	differ := func(a, b grammar.ExecutionMode) bool { return a != 0 && b != 0 && a != b }
	check := func(what string, independence uint32, modes [3]grammar.ExecutionMode) {
		if independence != vk.IndependenceAll && differ(modes[0], modes[2]) ||
			independence == vk.IndependenceNone && (differ(modes[0], modes[1]) || differ(modes[1], modes[2])) {
			c.lack("different %s modes for floats of different widths", what)
		}
	}
	check("denormal", c.floatControls.DenormBehaviorIndependence, denormals)
	check("rounding", c.floatControls.RoundingModeIndependence, rounding)
}

func (c checker) checkVariables() {
	shared := 0
	for _, v := range c.Variables {
		switch {
		case !v.Used || v.IsBuiltIn():
		case v.Class == grammar.StorageClassInput:
			c.limit("maxFragmentInputComponents", c.limits.MaxFragmentInputComponents, 4*endLocation(v.Type, int(v.Location.Value)))
		case v.Class == grammar.StorageClassWorkgroup:
			c.checkInstruction(v.ID)
			if c.Index.Has(v.Type.ID, grammar.DecorationBlock) { // blocks overlap
				shared = max(shared, v.Type.Size)
			} else {
				shared += v.Type.Size
			}
		case v.Binding != nil && v.Binding.Kind == analysis.DescriptorInputAttachment:
			refuse("a shader with an input attachment")
		case v.Writable() && c.Stage == grammar.ExecutionModelFragment:
			c.require(fragmentStores)
		}
	}
	c.limit("maxComputeSharedMemorySize", c.limits.MaxComputeSharedMemorySize, shared)
}

// endLocation returns the location after all that an input of the type takes.
func endLocation(t *analysis.Type, first int) int {
	const locationBytes = 16
	switch t.Kind {
	case analysis.Array, analysis.Matrix:
		return first + t.Len*endLocation(t.Elem, 0)
	case analysis.Struct:
		end, next := first, first
		for _, member := range t.Members {
			if member.Location.Set {
				next = int(member.Location.Value)
			}
			next = endLocation(member.Type, next)
			end = max(end, next)
		}
		return end
	}
	return first + (t.Size+locationBytes-1)/locationBytes
}

func (c checker) checkDescriptors(slots []slot) {
	var counts [analysis.DescriptorStorageBuffer + 1]int
	limits := &c.limits
	for _, s := range slots {
		counts[s.DescriptorType] += int(s.DescriptorCount)
		c.limit("maxBoundDescriptorSets", limits.MaxBoundDescriptorSets, int(s.set)+1)
	}
	c.limit("maxPerStageDescriptorSamplers", limits.MaxPerStageDescriptorSamplers, counts[analysis.DescriptorSampler]+counts[analysis.DescriptorCombinedImage])
	c.limit("maxPerStageDescriptorSampledImages", limits.MaxPerStageDescriptorSampledImages, counts[analysis.DescriptorCombinedImage]+counts[analysis.DescriptorSampledImage]+counts[analysis.DescriptorUniformTexels])
	c.limit("maxPerStageDescriptorStorageImages", limits.MaxPerStageDescriptorStorageImages, counts[analysis.DescriptorStorageImage]+counts[analysis.DescriptorStorageTexels])
	c.limit("maxPerStageDescriptorUniformBuffers", limits.MaxPerStageDescriptorUniformBuffers, counts[analysis.DescriptorUniformBuffer])
	c.limit("maxPerStageDescriptorStorageBuffers", limits.MaxPerStageDescriptorStorageBuffers, counts[analysis.DescriptorStorageBuffer])
}
