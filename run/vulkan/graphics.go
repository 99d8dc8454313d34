package vulkan

import (
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// addDraw plans a job that runs a fragment shader over a whole picture.
func (s *sequence) addDraw(k *kernel, p *pipeline, j *job.Job, bind func(pipeline vk.Handle)) {
	targets := s.planTargets(j)
	pass, framebuffer := s.makePass(j, targets)
	module := s.makeModule(withVertexShader(j))
	stages := []vk.PipelineShaderStageCreateInfo{k.shaderStage(module, vk.StageVertex, vertexEntry), k.shaderStage(module, vk.StageFragment, j.Entry.Name)}
	blending := make([]vk.PipelineColorBlendAttachmentState, len(targets))
	for i := range blending {
		blending[i].ColorWriteMask = vk.ColorComponentsAll
	}
	area := [4]uint32{2: uint32(j.Width), 3: uint32(j.Height)}
	pipeline := create(s.object, "make a pipeline", single(s.CreateGraphicsPipelines), s.DestroyPipeline, vk.GraphicsPipelineCreateInfo{
		Type: vk.TypeGraphicsPipelineCreateInfo, StageCount: vk.Count(stages), Stages: vk.First(stages), Layout: p.layout, RenderPass: pass,
		VertexInputState:   &vk.PipelineVertexInputStateCreateInfo{Type: vk.TypePipelineVertexInputStateCreateInfo},
		InputAssemblyState: &vk.PipelineInputAssemblyStateCreateInfo{Type: vk.TypePipelineInputAssemblyStateCreateInfo, Topology: vk.TopologyTriangleList},
		ViewportState: &vk.PipelineViewportStateCreateInfo{
			Type: vk.TypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1, Scissors: &area,
			Viewports: &vk.Viewport{Width: float32(j.Width), Height: float32(j.Height), MaxDepth: 1},
		},
		RasterizationState: &vk.PipelineRasterizationStateCreateInfo{Type: vk.TypePipelineRasterizationStateCreateInfo, LineWidth: 1},
		MultisampleState:   &vk.PipelineMultisampleStateCreateInfo{Type: vk.TypePipelineMultisampleStateCreateInfo, RasterizationSamples: 1},
		ColorBlendState:    &vk.PipelineColorBlendStateCreateInfo{Type: vk.TypePipelineColorBlendStateCreateInfo, AttachmentCount: vk.Count(blending), Attachments: vk.First(blending)},
	})
	s.finishes = append(s.finishes, func() { collectOutputs(j, targets) })
	s.steps = append(s.steps, func() {
		zeros := make([][4]uint32, len(targets))
		s.CmdBeginRenderPass(s.commands, &vk.RenderPassBeginInfo{
			Type: vk.TypeRenderPassBeginInfo, RenderPass: pass, Framebuffer: framebuffer, RenderArea: area, ClearValueCount: vk.Count(zeros), ClearValues: vk.First(zeros),
		}, 0)
		bind(pipeline)
		s.CmdDraw(s.commands, 3, 1, 0, 0)
		s.CmdEndRenderPass(s.commands)
	})
}

func (s *sequence) makePass(j *job.Job, targets []*job.Image) (pass, framebuffer vk.Handle) {
	var attachments []vk.AttachmentDescription
	var views []vk.Handle
	references := make([]vk.AttachmentReference, len(targets))
	for location, target := range targets {
		if references[location].Attachment = vk.Unused; target == nil {
			continue
		}
		references[location] = vk.AttachmentReference{Attachment: vk.Count(views), Layout: vk.LayoutGeneral}
		declared := analysis.ImageType{Dim: grammar.Dim2D}
		s.checkImage(target, declared, vk.ImageUsageColorAttachment)
		views = append(views, s.view(s.placeImage(target, vk.ImageUsageColorAttachment, true), declared, 1))
		attachments = append(attachments, vk.AttachmentDescription{
			Format: target.Format.Vulkan(), Samples: 1, LoadOp: vk.LoadOpClear, StencilLoadOp: vk.LoadOpDontCare, StencilStoreOp: vk.StoreOpDontCare,
			InitialLayout: vk.LayoutGeneral, FinalLayout: vk.LayoutGeneral,
		})
	}
	pass = create(s.object, "make a render pass", s.CreateRenderPass, s.DestroyRenderPass, vk.RenderPassCreateInfo{
		Type: vk.TypeRenderPassCreateInfo, AttachmentCount: vk.Count(attachments), Attachments: vk.First(attachments),
		SubpassCount: 1, Subpasses: &vk.SubpassDescription{ColorAttachmentCount: vk.Count(references), ColorAttachments: vk.First(references)},
	})
	return pass, create(s.object, "make a framebuffer", s.CreateFramebuffer, s.DestroyFramebuffer, vk.FramebufferCreateInfo{
		Type: vk.TypeFramebufferCreateInfo, RenderPass: pass, AttachmentCount: vk.Count(views), Attachments: vk.First(views),
		Width: uint32(j.Width), Height: uint32(j.Height), Layers: 1,
	})
}
