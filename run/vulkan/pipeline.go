package vulkan

import (
	"encoding/binary"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// work is a pipeline that is ready to run.
type work struct {
	record  func(commands vk.Handle)
	targets []*job.Image // a fragment shader's outputs, by location; nil where there is none
}

func (s *session) makePipeline(r resources) work {
	if s.Stage == grammar.ExecutionModelFragment {
		return s.makeGraphics(r)
	}
	pipeline := create(s, "a pipeline", single(s.CreateComputePipelines), s.DestroyPipeline, vk.ComputePipelineCreateInfo{
		Type: vk.TypeComputePipelineCreateInfo, Stage: s.shaderStage(s.makeModule(s.Module), vk.StageCompute, s.Entry.Name), Layout: r.layout,
	})
	return work{record: func(commands vk.Handle) {
		s.bind(commands, vk.BindCompute, pipeline, r)
		s.CmdDispatch(commands, uint32(s.Groups[0]), uint32(s.Groups[1]), uint32(s.Groups[2]))
	}}
}

// single adapts a function that makes many pipelines.
func single[Info any](many func(device, cache vk.Handle, count uint32, info *Info, allocator uintptr, made *vk.Handle) vk.Result) vk.Create[Info] {
	return func(device vk.Handle, info *Info, allocator uintptr, made *vk.Handle) vk.Result {
		return many(device, 0, 1, info, allocator, made)
	}
}

func (s *session) bind(commands vk.Handle, point uint32, pipeline vk.Handle, r resources) {
	s.CmdBindPipeline(commands, point, pipeline)
	if len(r.sets) > 0 {
		s.CmdBindDescriptorSets(commands, point, r.layout, 0, vk.Count(r.sets), vk.First(r.sets), 0, 0)
	}
	if len(r.push) > 0 {
		s.CmdPushConstants(commands, r.layout, s.stage(), 0, vk.Count(r.push), vk.First(r.push))
	}
}

func (s *session) makeModule(m *ir.Module) vk.Handle {
	if m.BigEndian {
		m = m.Clone()
		m.BigEndian = false
	}
	code, err := m.Encode()
	if err != nil {
		panic(failure{err})
	}
	return create(s, "a shader module", s.CreateShaderModule, s.DestroyShaderModule, vk.ShaderModuleCreateInfo{
		Type: vk.TypeShaderModuleCreateInfo, CodeSize: uintptr(len(code)), Code: vk.First(code),
	})
}

func (s *session) shaderStage(module vk.Handle, stage uint32, entry string) vk.PipelineShaderStageCreateInfo {
	var entries []vk.SpecializationMapEntry
	var data []byte
	for _, constant := range s.Spec {
		entries = append(entries, vk.SpecializationMapEntry{ConstantID: constant.SpecID, Offset: vk.Count(data), Size: uintptr(analysis.Bytes(constant.Scalar))})
		data = binary.LittleEndian.AppendUint64(data, constant.Bits)
	}
	return vk.PipelineShaderStageCreateInfo{
		Type: vk.TypePipelineShaderStageCreateInfo, Stage: stage, Module: module, Name: vk.Text(entry),
		SpecializationInfo: &vk.SpecializationInfo{MapEntryCount: vk.Count(entries), MapEntries: vk.First(entries), DataSize: uintptr(len(data)), Data: vk.First(data)},
	}
}

func (s *session) makeGraphics(r resources) work {
	targets := s.planTargets()
	pass, framebuffer := s.makePass(targets)
	module := s.makeModule(withVertexShader(s.Job))
	stages := []vk.PipelineShaderStageCreateInfo{s.shaderStage(module, vk.StageVertex, vertexEntry), s.shaderStage(module, vk.StageFragment, s.Entry.Name)}
	blending := make([]vk.PipelineColorBlendAttachmentState, len(targets))
	for i := range blending {
		blending[i].ColorWriteMask = vk.ColorComponentsAll
	}
	area := [4]uint32{2: uint32(s.Width), 3: uint32(s.Height)}
	pipeline := create(s, "a pipeline", single(s.CreateGraphicsPipelines), s.DestroyPipeline, vk.GraphicsPipelineCreateInfo{
		Type: vk.TypeGraphicsPipelineCreateInfo, StageCount: vk.Count(stages), Stages: vk.First(stages), Layout: r.layout, RenderPass: pass,
		VertexInputState:   &vk.PipelineVertexInputStateCreateInfo{Type: vk.TypePipelineVertexInputStateCreateInfo},
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Type: vk.TypePipelineInputAssemblyStateCreateInfo, Topology: vk.TopologyTriangleList},
		ViewportState: &vk.PipelineViewportStateCreateInfo{
			Type: vk.TypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1, Scissors: &area,
			Viewports: &vk.Viewport{Width: float32(s.Width), Height: float32(s.Height), MaxDepth: 1},
		},
		RasterizationState: &vk.PipelineRasterizationStateCreateInfo{Type: vk.TypePipelineRasterizationStateCreateInfo, LineWidth: 1},
		MultisampleState:   &vk.PipelineMultisampleStateCreateInfo{Type: vk.TypePipelineMultisampleStateCreateInfo, RasterizationSamples: 1},
		ColorBlendState:    &vk.PipelineColorBlendStateCreateInfo{Type: vk.TypePipelineColorBlendStateCreateInfo, AttachmentCount: vk.Count(blending), Attachments: vk.First(blending)},
	})
	return work{targets: targets, record: func(commands vk.Handle) {
		zeros := make([][4]uint32, len(targets))
		s.CmdBeginRenderPass(commands, &vk.RenderPassBeginInfo{
			Type: vk.TypeRenderPassBeginInfo, RenderPass: pass, Framebuffer: framebuffer, RenderArea: area, ClearValueCount: vk.Count(zeros), ClearValues: vk.First(zeros),
		}, 0)
		s.bind(commands, vk.BindGraphics, pipeline, r)
		s.CmdDraw(commands, 3, 1, 0, 0)
		s.CmdEndRenderPass(commands)
	}}
}

func (s *session) makePass(targets []*job.Image) (pass, framebuffer vk.Handle) {
	var attachments []vk.AttachmentDescription
	var views []vk.Handle
	references := make([]vk.AttachmentReference, len(targets))
	for location, target := range targets {
		if references[location].Attachment = vk.Unused; target == nil {
			continue
		}
		references[location] = vk.AttachmentReference{Attachment: vk.Count(views), Layout: vk.LayoutGeneral}
		views = append(views, s.makeImage(target, analysis.ImageType{Dim: grammar.Dim2D}, vk.ImageUsageColorAttachment))
		attachments = append(attachments, vk.AttachmentDescription{
			Format: target.Format.Vulkan(), Samples: 1, LoadOp: vk.LoadOpClear, StencilLoadOp: vk.LoadOpDontCare, StencilStoreOp: vk.StoreOpDontCare,
			InitialLayout: vk.LayoutGeneral, FinalLayout: vk.LayoutGeneral,
		})
	}
	pass = create(s, "a render pass", s.CreateRenderPass, s.DestroyRenderPass, vk.RenderPassCreateInfo{
		Type: vk.TypeRenderPassCreateInfo, AttachmentCount: vk.Count(attachments), Attachments: vk.First(attachments),
		SubpassCount: 1, Subpasses: &vk.SubpassDescription{ColorAttachmentCount: vk.Count(references), ColorAttachments: vk.First(references)},
	})
	return pass, create(s, "a framebuffer", s.CreateFramebuffer, s.DestroyFramebuffer, vk.FramebufferCreateInfo{
		Type: vk.TypeFramebufferCreateInfo, RenderPass: pass, AttachmentCount: vk.Count(views), Attachments: vk.First(views),
		Width: uint32(s.Width), Height: uint32(s.Height), Layers: 1,
	})
}
