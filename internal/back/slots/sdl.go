package slots

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/translate/host"
)

// sdlRank orders the bindings within one numbering as SDL3's GPU API does.
func sdlRank(b *Binding) int {
	const sampled, uniforms, images, buffers = 0, 1, 2, 4
	rank := sampled
	switch b.Kind {
	case analysis.DescriptorUniformBuffer, analysis.DescriptorPushConstants:
		rank = uniforms
	case analysis.DescriptorStorageImage, analysis.DescriptorStorageTexels:
		rank = images
	case analysis.DescriptorStorageBuffer:
		rank = buffers
	}
	if b.Writes {
		rank++
	}
	return rank
}

// SDLGroup returns the descriptor set or register space in which SDL expects a resource.
func SDLGroup(model grammar.ExecutionModel, kind analysis.Descriptor, writes bool) (group uint32) {
	if model == grammar.ExecutionModelFragment {
		group = 2
	}
	isUniform, isCompute := kind == analysis.DescriptorUniformBuffer || kind == analysis.DescriptorPushConstants, model == grammar.ExecutionModelGLCompute
	switch {
	case isUniform && isCompute:
		return 2
	case isUniform, writes && isCompute:
		return group + 1
	}
	return group
}

// placeForSDL numbers each class without gaps. SDL binds a sampler with each texture, so a combined one's
// halves have one index.
func (t *Table) placeForSDL() error {
	model := analysis.EntryPoints(t.m)[0].Model
	groupOf := func(b *Binding) uint32 {
		if t.rules.Groups {
			return SDLGroup(model, b.Kind, b.Writes)
		}
		return 0
	}
	list := slices.Clone(t.Bindings)
	slices.SortStableFunc(list, func(a, b *Binding) int { return cmp.Compare(sdlRank(a), sdlRank(b)) })
	for _, b := range list {
		if b.placed || b.Texture != nil && t.place(b, host.Slot{Group: groupOf(b), Index: b.Texture.Slot.Index}) {
			continue
		}
		if !t.placeAnywhere(b, groupOf(b)) {
			return t.full(b)
		}
	}
	return nil
}
