package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// resources is what a pipeline is given.
type resources struct {
	layout vk.Handle
	sets   []vk.Handle
	push   []byte
}

func (s *session) stage() uint32 {
	if s.Stage == grammar.ExecutionModelFragment {
		return vk.StageFragment
	}
	return vk.StageCompute
}

func (s *session) descriptorBindings() []*job.Binding {
	return slices.DeleteFunc(slices.Clone(s.Bindings), func(b *job.Binding) bool { return !b.Used || b.Kind == analysis.DescriptorPushConstants })
}

func (s *session) makeDescriptors(buffers []vk.Handle) (r resources) {
	bindings, layouts := s.descriptorBindings(), s.makeSetLayouts()
	info := vk.PipelineLayoutCreateInfo{Type: vk.TypePipelineLayoutCreateInfo, SetLayoutCount: vk.Count(layouts), SetLayouts: vk.First(layouts)}
	for _, binding := range s.Bindings {
		if binding.Used && binding.Kind == analysis.DescriptorPushConstants {
			r.push = make([]byte, layout.RoundUp(uint64(binding.Views[0].Type.Size), 4))
			copy(r.push, s.Buffers[s.Bound[binding.Index].First].Data)
			s.limit("maxPushConstantsSize", s.owner.limits.MaxPushConstantsSize, len(r.push))
			info.PushConstantRangeCount, info.PushConstantRanges = 1, &vk.PushConstantRange{StageFlags: s.stage(), Size: vk.Count(r.push)}
		}
	}
	r.layout = create(s, "a pipeline layout", s.CreatePipelineLayout, s.DestroyPipelineLayout, info)
	if len(bindings) == 0 {
		return r
	}
	var sizes []vk.DescriptorPoolSize
	for _, binding := range bindings {
		sizes = append(sizes, vk.DescriptorPoolSize{Kind: uint32(binding.Kind), DescriptorCount: uint32(s.Bound[binding.Index].Count)})
	}
	pool := create(s, "a descriptor pool", s.CreateDescriptorPool, s.DestroyDescriptorPool, vk.DescriptorPoolCreateInfo{
		Type: vk.TypeDescriptorPoolCreateInfo, MaxSets: vk.Count(layouts), PoolSizeCount: vk.Count(sizes), PoolSizes: vk.First(sizes),
	})
	r.sets = make([]vk.Handle, len(layouts))
	s.must("make descriptor sets", s.AllocateDescriptorSets(s.device, &vk.DescriptorSetAllocateInfo{
		Type: vk.TypeDescriptorSetAllocateInfo, DescriptorPool: pool, DescriptorSetCount: vk.Count(layouts), SetLayouts: vk.First(layouts),
	}, vk.First(r.sets)))
	for _, binding := range bindings {
		for element := range s.Bound[binding.Index].Count {
			write := s.describe(binding, s.Bound[binding.Index].First+element, buffers)
			write.DstSet, write.DstArrayElement = r.sets[binding.Set], uint32(element)
			s.UpdateDescriptorSets(s.device, 1, write, 0, 0)
		}
	}
	return r
}

func (s *session) makeSetLayouts() (layouts []vk.Handle) {
	for rest := s.descriptorBindings(); len(rest) > 0; {
		var set []vk.DescriptorSetLayoutBinding
		for ; len(rest) > 0 && rest[0].Set == vk.Count(layouts); rest = rest[1:] {
			set = append(set, vk.DescriptorSetLayoutBinding{
				Binding: rest[0].Number, DescriptorType: uint32(rest[0].Kind), DescriptorCount: uint32(s.Bound[rest[0].Index].Count), StageFlags: s.stage(),
			})
		}
		layouts = append(layouts, create(s, "a descriptor set layout", s.CreateDescriptorSetLayout, s.DestroyDescriptorSetLayout, vk.DescriptorSetLayoutCreateInfo{
			Type: vk.TypeDescriptorSetLayoutCreateInfo, BindingCount: vk.Count(set), Bindings: vk.First(set),
		}))
	}
	return layouts
}

// describe makes the descriptor for one of the job's buffers or images.
func (s *session) describe(binding *job.Binding, index int, buffers []vk.Handle) *vk.WriteDescriptorSet {
	write := &vk.WriteDescriptorSet{Type: vk.TypeWriteDescriptorSet, DstBinding: binding.Number, DescriptorCount: 1, DescriptorType: uint32(binding.Kind)}
	switch limits := &s.owner.limits; binding.Kind {
	case analysis.DescriptorUniformBuffer:
		s.limit("maxUniformBufferRange", limits.MaxUniformBufferRange, len(s.Buffers[index].Data))
		write.BufferInfo = &vk.DescriptorBufferInfo{Buffer: buffers[index], Range: vk.WholeSize}
	case analysis.DescriptorStorageBuffer:
		s.limit("maxStorageBufferRange", limits.MaxStorageBufferRange, len(s.Buffers[index].Data))
		write.BufferInfo = &vk.DescriptorBufferInfo{Buffer: buffers[index], Range: vk.WholeSize}
	case analysis.DescriptorUniformTexels, analysis.DescriptorStorageTexels:
		write.TexelBufferView = new(s.makeTexelBuffer(s.Images[index], binding.Kind == analysis.DescriptorStorageTexels))
	default:
		write.ImageInfo = &vk.DescriptorImageInfo{ImageLayout: vk.LayoutGeneral}
		if declared, found := binding.Declared(); found && declared.Storage {
			write.ImageInfo.ImageView = s.makeImage(s.Images[index], declared, vk.ImageUsageStorage)
		} else if found {
			write.ImageInfo.ImageView = s.makeImage(s.Images[index], declared, vk.ImageUsageSampled)
		}
		if binding.Kind <= analysis.DescriptorCombinedImage {
			write.ImageInfo.Sampler = s.makeSampler(s.Images[index], slices.ContainsFunc(binding.Views, func(v *job.Variable) bool { return v.Compared }))
		}
	}
	return write
}
