package vulkan

import (
	"encoding/binary"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// descriptor is one resource as a shader gets it. Which fields are set depends on its kind.
type descriptor struct {
	buffer vk.DescriptorBufferInfo
	image  vk.DescriptorImageInfo
	texels vk.Handle
}

// descriptorSets holds the descriptors for a pipeline, in the order of its bindings.
type descriptorSets struct {
	pipeline    *pipeline
	descriptors []descriptor
	handles     []vk.Handle // once they are allocated
}

// descriptorCache lets the jobs of a batch share descriptor sets, views and samplers.
type descriptorCache struct {
	sets     map[setsKey]*descriptorSets
	order    []*descriptorSets
	views    map[vk.ImageViewCreateInfo]vk.Handle
	samplers map[vk.SamplerCreateInfo]vk.Handle
}

type setsKey struct {
	pipeline *pipeline
	handles  string
}

// cached returns what build has made for a key.
func cached[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	value, found := (*cache)[key]
	if !found {
		if value = build(); *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = value
	}
	return value
}

// describe gives a job's buffers and images a place on the device, and returns their descriptor sets.
func (s *sequence) describe(k *kernel, p *pipeline, j *job.Job) *descriptorSets {
	buffers := s.placeBuffers(j)
	var descriptors []descriptor
	var handles []byte
	for _, b := range k.bindings {
		bound := j.Bound[b.Index]
		for i := bound.First; i < bound.First+bound.Count; i++ {
			var d descriptor
			if b.Kind.IsBuffer() {
				d.buffer = s.describeBuffer(b, buffers[i])
			} else {
				d = s.describeImage(k, b, j.Images[i])
			}
			descriptors = append(descriptors, d)
			for _, handle := range [...]vk.Handle{d.buffer.Buffer, d.image.ImageView, d.image.Sampler, d.texels} {
				handles = binary.AppendUvarint(handles, uint64(handle))
			}
		}
	}
	s.checkFilters(k, j)
	c := &s.descriptors
	return cached(&c.sets, setsKey{p, string(handles)}, func() *descriptorSets {
		c.order = append(c.order, &descriptorSets{pipeline: p, descriptors: descriptors})
		return c.order[len(c.order)-1]
	})
}

// placeBuffers returns a device buffer for each of the job's, but for its push constants.
func (s *sequence) placeBuffers(j *job.Job) []*buffer {
	buffers, pushed := make([]*buffer, len(j.Buffers)), -1
	if block, _ := pushBlock(j.Shader); block != nil {
		pushed = j.Bound[block.Index].First
	}
	linked := slices.ContainsFunc(j.Buffers, func(b *job.Buffer) bool { return b.Links != nil })
	for i, b := range j.Buffers {
		switch {
		case b.Resident != nil:
			buffers[i] = b.Resident.(*buffer)
			s.use(buffers[i].object)
		case i != pushed:
			buffers[i] = s.newBlock(len(b.Data))
			s.addTransfer(transfer{buffer: buffers[i], data: b.Data, upload: true, download: b.Writable && j.Prepared == nil})
			if linked {
				s.require(deviceAddress)
				b.Address = s.GetBufferDeviceAddress(s.device, &vk.BufferDeviceAddressInfo{Type: vk.TypeBufferDeviceAddressInfo, Buffer: buffers[i].handle})
			}
		}
	}
	j.Relocate()
	return buffers
}

func (s *sequence) describeBuffer(b *job.Binding, bound *buffer) vk.DescriptorBufferInfo {
	size := bound.size
	if b.Kind == analysis.DescriptorStorageBuffer {
		s.limit("maxStorageBufferRange", s.limits.MaxStorageBufferRange, size)
	} else {
		s.limit("maxUniformBufferRange", s.limits.MaxUniformBufferRange, size)
	}
	return vk.DescriptorBufferInfo{Buffer: bound.handle, Range: uint64(size)}
}

func (s *sequence) describeImage(k *kernel, b *job.Binding, m *job.Image) (d descriptor) {
	if b.Kind == analysis.DescriptorUniformTexels || b.Kind == analysis.DescriptorStorageTexels {
		d.texels = s.makeTexelBuffer(m, b.Kind == analysis.DescriptorStorageTexels)
		return d
	}
	d.image.ImageLayout = vk.LayoutGeneral
	if declared, found := b.Declared(); found {
		usage := uint32(vk.ImageUsageSampled)
		if declared.Storage {
			usage = vk.ImageUsageStorage
		}
		s.checkImage(m, declared, usage)
		placed, resident := m.Resident.(*image)
		if resident {
			s.use(placed.object)
		} else {
			placed = s.placeImage(m, usage, b.Written())
		}
		d.image.ImageView = s.view(placed, declared, m.Levels)
	}
	if b.Kind <= analysis.DescriptorCombinedImage {
		d.image.Sampler = s.sampler(m, k.samplings[b])
	}
	return d
}

// allocate makes and fills the sets, from one pool.
func (c *descriptorCache) allocate(o *object) {
	var sizes []vk.DescriptorPoolSize
	var sets uint32
	for _, s := range c.order {
		sets += vk.Count(s.pipeline.setLayouts)
		for _, slot := range s.pipeline.slots {
			i := slices.IndexFunc(sizes, func(size vk.DescriptorPoolSize) bool { return size.Kind == slot.DescriptorType })
			if i < 0 {
				i, sizes = len(sizes), append(sizes, vk.DescriptorPoolSize{Kind: slot.DescriptorType})
			}
			sizes[i].DescriptorCount += slot.DescriptorCount
		}
	}
	if sets == 0 {
		return
	}
	pool := create(o, "make a descriptor pool", o.CreateDescriptorPool, o.DestroyDescriptorPool, vk.DescriptorPoolCreateInfo{
		Type: vk.TypeDescriptorPoolCreateInfo, MaxSets: sets, PoolSizeCount: vk.Count(sizes), PoolSizes: vk.First(sizes),
	})
	for _, s := range c.order {
		if layouts := s.pipeline.setLayouts; len(layouts) > 0 {
			s.handles = make([]vk.Handle, len(layouts))
			o.must("make descriptor sets", o.AllocateDescriptorSets(o.device, &vk.DescriptorSetAllocateInfo{
				Type: vk.TypeDescriptorSetAllocateInfo, DescriptorPool: pool, DescriptorSetCount: vk.Count(layouts), SetLayouts: vk.First(layouts),
			}, vk.First(s.handles)))
			writes := s.writes()
			o.UpdateDescriptorSets(o.device, vk.Count(writes), vk.First(writes), 0, 0)
		}
	}
}

func (s *descriptorSets) writes() (writes []vk.WriteDescriptorSet) {
	for _, slot := range s.pipeline.slots {
		for element := range slot.DescriptorCount {
			d := &s.descriptors[len(writes)]
			writes = append(writes, vk.WriteDescriptorSet{ // Vulkan reads only the pointer that suits the type
				Type: vk.TypeWriteDescriptorSet, DstSet: s.handles[slot.set], DstBinding: slot.Binding, DstArrayElement: element,
				DescriptorCount: 1, DescriptorType: slot.DescriptorType, BufferInfo: &d.buffer, ImageInfo: &d.image, TexelBufferView: &d.texels,
			})
		}
	}
	return writes
}
