package vulkan

import (
	"encoding/binary"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// kernel is a shader that has passed the device's checks. One that is prepared is a job.Resource.
type kernel struct {
	*object
	shader    *job.Shader
	bindings  []*job.Binding // those that take descriptors
	samplings map[*job.Binding]sampling
	subgroups subgroupControl
	pipelines map[string]*pipeline // by the lengths of the runtime arrays of resources; guarded by the object's mutex
}

// pipeline is a layout and, for a compute shader, the pipeline that has it.
type pipeline struct {
	stage      uint32
	slots      []slot // for each of the kernel's bindings
	setLayouts []vk.Handle
	layout     vk.Handle
	compute    vk.Handle
}

type slot struct {
	vk.DescriptorSetLayoutBinding
	set uint32
}

// Prepare checks a shader and, unless that must wait for the length of an array of resources, compiles it.
func (d *device) Prepare(j *job.Job) (job.Resource, error) {
	var k *kernel
	err := d.build(func(o *object) {
		k = newKernel(o, j)
		if !slices.ContainsFunc(k.bindings, isRuntimeArray) {
			k.pipelineFor(j)
		}
	})
	return k, err
}

func isRuntimeArray(b *job.Binding) bool { return b.Views[0].Len() == 0 }

func newKernel(o *object, j *job.Job) *kernel {
	c := checker{o.logical, j.Shader}
	c.checkShader()
	k := &kernel{object: o, shader: j.Shader, samplings: c.findSamplings(), subgroups: c.checkSubgroups(j.SubgroupSize)}
	k.bindings = slices.DeleteFunc(slices.Clone(j.Bindings), func(b *job.Binding) bool { return !b.Used || b.Kind == analysis.DescriptorPushConstants })
	return k
}

func (k *kernel) pipelineFor(j *job.Job) *pipeline {
	var lengths []byte
	for _, b := range k.bindings {
		if isRuntimeArray(b) {
			lengths = binary.AppendUvarint(lengths, uint64(j.Bound[b.Index].Count))
		}
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return cached(&k.pipelines, string(lengths), func() *pipeline {
		p := k.makeLayout(j)
		if p.stage == vk.StageCompute {
			stage := k.shaderStage(k.makeModule(j.Module), vk.StageCompute, j.Entry.Name)
			k.subgroups.apply(&stage)
			p.compute = create(k.object, "make a pipeline", single(k.CreateComputePipelines), k.DestroyPipeline, vk.ComputePipelineCreateInfo{
				Type: vk.TypeComputePipelineCreateInfo, Stage: stage, Layout: p.layout,
			})
		}
		return p
	})
}

func (k *kernel) makeLayout(j *job.Job) *pipeline {
	c := checker{k.logical, k.shader}
	p := &pipeline{stage: c.stage()}
	for _, b := range k.bindings {
		count := b.Views[0].Len()
		if isRuntimeArray(b) {
			count = j.Bound[b.Index].Count
		}
		p.slots = append(p.slots, slot{vk.DescriptorSetLayoutBinding{Binding: b.Number, DescriptorType: uint32(b.Kind), DescriptorCount: uint32(count), StageFlags: p.stage}, b.Set})
	}
	c.checkDescriptors(p.slots)
	for rest := p.slots; len(rest) > 0; {
		var set []vk.DescriptorSetLayoutBinding
		for ; len(rest) > 0 && rest[0].set == vk.Count(p.setLayouts); rest = rest[1:] {
			set = append(set, rest[0].DescriptorSetLayoutBinding)
		}
		p.setLayouts = append(p.setLayouts, create(k.object, "make a descriptor set layout", k.CreateDescriptorSetLayout, k.DestroyDescriptorSetLayout, vk.DescriptorSetLayoutCreateInfo{
			Type: vk.TypeDescriptorSetLayoutCreateInfo, BindingCount: vk.Count(set), Bindings: vk.First(set),
		}))
	}
	info := vk.PipelineLayoutCreateInfo{Type: vk.TypePipelineLayoutCreateInfo, SetLayoutCount: vk.Count(p.setLayouts), SetLayouts: vk.First(p.setLayouts)}
	if _, size := pushBlock(k.shader); size > 0 {
		k.limit("maxPushConstantsSize", k.limits.MaxPushConstantsSize, size)
		info.PushConstantRangeCount, info.PushConstantRanges = 1, &vk.PushConstantRange{StageFlags: p.stage, Size: uint32(size)}
	}
	p.layout = create(k.object, "make a pipeline layout", k.CreatePipelineLayout, k.DestroyPipelineLayout, info)
	return p
}

// single adapts a function that makes many pipelines.
func single[Info any](many func(device, cache vk.Handle, count uint32, info *Info, allocator uintptr, made *vk.Handle) vk.Result) vk.Create[Info] {
	return func(device vk.Handle, info *Info, allocator uintptr, made *vk.Handle) vk.Result {
		return many(device, 0, 1, info, allocator, made)
	}
}

func (o *object) makeModule(m *ir.Module) vk.Handle {
	if m.BigEndian {
		m = m.Clone()
		m.BigEndian = false
	}
	code, err := m.Encode()
	if err != nil {
		panic(failure{err})
	}
	return create(o, "make a shader module", o.CreateShaderModule, o.DestroyShaderModule, vk.ShaderModuleCreateInfo{
		Type: vk.TypeShaderModuleCreateInfo, CodeSize: uintptr(len(code)), Code: vk.First(code),
	})
}

func (k *kernel) shaderStage(module vk.Handle, stage uint32, entry string) vk.PipelineShaderStageCreateInfo {
	var entries []vk.SpecializationMapEntry
	var data []byte
	for _, constant := range k.shader.Spec {
		entries = append(entries, vk.SpecializationMapEntry{ConstantID: constant.SpecID, Offset: vk.Count(data), Size: uintptr(analysis.Bytes(constant.Scalar))})
		data = binary.LittleEndian.AppendUint64(data, constant.Bits)
	}
	return vk.PipelineShaderStageCreateInfo{
		Type: vk.TypePipelineShaderStageCreateInfo, Stage: stage, Module: module, Name: vk.Text(entry),
		SpecializationInfo: &vk.SpecializationInfo{MapEntryCount: vk.Count(entries), MapEntries: vk.First(entries), DataSize: uintptr(len(data)), Data: vk.First(data)},
	}
}
