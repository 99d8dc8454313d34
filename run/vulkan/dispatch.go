package vulkan

import (
	"context"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/layout"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// Run runs the jobs in a single submission.
func (d *device) Run(ctx context.Context, jobs ...*job.Job) error {
	var report func(done, total int)
	if len(jobs) > 0 {
		report = jobs[0].Report
	}
	return d.submit(ctx, report, func(b *batch) {
		s := &sequence{batch: b, held: map[*object]bool{}, pending: map[job.Memory]bool{}}
		for i, j := range jobs {
			if err := s.add(j); err != nil {
				panic(failure{job.InStep(jobs, i, err)})
			}
		}
	})
}

// sequence plans the jobs of a batch.
type sequence struct {
	*batch
	held    map[*object]bool
	pending map[job.Memory]bool // what has been used since the last barrier, and whether it was written
	bound   binding             // what the commands so far leave bound
}

// binding is a pipeline and its descriptor sets.
type binding struct {
	pipeline vk.Handle
	sets     *descriptorSets
}

func (s *sequence) use(o *object) {
	if !s.held[o] {
		s.hold(o)
		s.held[o] = true
	}
}

func (s *sequence) add(j *job.Job) (err error) {
	defer catch(&err)
	k, prepared := j.Prepared.(*kernel)
	if prepared {
		s.use(k.object)
	} else {
		k = newKernel(s.object, j)
	}
	s.checkCounts(j)
	p := k.pipelineFor(j)
	sets, push := s.describe(k, p, j), pushConstants(j)
	if j.Stage == grammar.ExecutionModelFragment {
		s.addDraw(k, p, j, func(pipeline vk.Handle) { s.bind(vk.BindGraphics, binding{pipeline, sets}, p, push) })
		return nil
	}
	var indirect *buffer
	if j.Indirect != nil {
		indirect = j.Indirect.(*buffer)
		s.use(indirect.object)
	}
	waits := s.mustWait(j)
	s.steps = append(s.steps, func() {
		if waits {
			s.computeBarrier()
		}
		s.bind(vk.BindCompute, binding{p.compute, sets}, p, push)
		if indirect != nil {
			s.CmdDispatchIndirect(s.commands, indirect.handle, uint64(j.IndirectOffset))
		} else {
			s.CmdDispatch(s.commands, uint32(j.Groups[0]), uint32(j.Groups[1]), uint32(j.Groups[2]))
		}
	})
	return nil
}

func (s *sequence) checkCounts(j *job.Job) {
	for axis, count := range j.Groups {
		s.limit("maxComputeWorkGroupCount", s.limits.MaxComputeWorkGroupCount[axis], count)
	}
	s.limit("maxFramebufferWidth", s.limits.MaxFramebufferWidth, j.Width)
	s.limit("maxFramebufferHeight", s.limits.MaxFramebufferHeight, j.Height)
}

// mustWait reports whether a job needs a barrier before it: whether it and a job since the
// last barrier use the same resident memory, which one of them may write.
func (s *sequence) mustWait(j *job.Job) (waits bool) {
	eachUse := func(visit func(memory job.Memory, writes bool)) {
		for _, b := range j.Bindings {
			for i := range j.Bound[b.Index].Count {
				if memory := j.ResidentAt(b, i); memory != nil && b.Used {
					visit(memory, b.Written())
				}
			}
		}
		if j.Indirect != nil {
			visit(j.Indirect, false)
		}
	}
	eachUse(func(memory job.Memory, writes bool) {
		written, used := s.pending[memory]
		waits = waits || written || used && writes
	})
	if waits {
		clear(s.pending)
	}
	eachUse(func(memory job.Memory, writes bool) { s.pending[memory] = s.pending[memory] || writes })
	return waits
}

func (s *sequence) computeBarrier() {
	const stages = vk.PipelineCompute | vk.PipelineIndirect
	s.CmdPipelineBarrier(s.commands, stages, stages, 0, 1, &vk.MemoryBarrier{
		Type: vk.TypeMemoryBarrier, SrcAccessMask: vk.AccessShaderWrite,
		DstAccessMask: vk.AccessShaderRead | vk.AccessShaderWrite | vk.AccessUniformRead | vk.AccessIndirectRead,
	}, 0, 0, 0, nil)
}

func (s *sequence) bind(point uint32, next binding, p *pipeline, push []byte) {
	if next.pipeline != s.bound.pipeline {
		s.CmdBindPipeline(s.commands, point, next.pipeline)
	}
	if sets := next.sets.handles; next != s.bound && len(sets) > 0 {
		s.CmdBindDescriptorSets(s.commands, point, p.layout, 0, vk.Count(sets), vk.First(sets), 0, 0)
	}
	if s.bound = next; len(push) > 0 {
		s.CmdPushConstants(s.commands, p.layout, p.stage, 0, vk.Count(push), vk.First(push))
	}
}

// pushBlock returns the push constants that a shader uses, and their size; or nil.
func pushBlock(shader *job.Shader) (*job.Binding, int) {
	for _, b := range slices.Backward(shader.Bindings) {
		if b.Kind != analysis.DescriptorPushConstants {
			break
		} else if b.Used {
			return b, int(layout.RoundUp(uint64(b.Views[0].Type.Size), 4))
		}
	}
	return nil, 0
}

func pushConstants(j *job.Job) []byte {
	block, size := pushBlock(j.Shader)
	data := make([]byte, size)
	if block != nil {
		copy(data, j.Buffers[j.Bound[block.Index].First].Data)
	}
	return data
}
