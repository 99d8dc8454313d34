package glsl

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/back/slots"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/translate/host"
)

// pushConstantBinding is the last uniform block binding that every version has. It is fixed so that stages agree on it.
const pushConstantBinding = 23

// assignSets gives the slots of Vulkan's GLSL: the module's own, unless the options choose others.
func (w *writer) assignSets(list []resource) error {
	if w.options.Slots == translation.SDL {
		return w.assignSDL(list)
	}
	for i := range list {
		if r := &list[i]; !r.isPushed {
			r.described.Slot = &host.Slot{Group: r.Set.Value, Index: r.Binding.Value}
			if remap := w.options.Remapped(r.Set.Value, r.Binding.Value); remap != nil {
				*r.described.Slot = remap.To
			}
		}
	}
	return nil
}

func (w *writer) assignSDL(list []resource) error {
	kinds := []analysis.Descriptor{analysis.DescriptorCombinedImage, analysis.DescriptorSampledImage,
		analysis.DescriptorStorageImage, analysis.DescriptorStorageBuffer, analysis.DescriptorUniformBuffer}
	for i := range list {
		if r := &list[i]; !slices.Contains(kinds, r.Descriptor) || r.Arrayed {
			w.refuse(w.usage.firstOf(w.m, r.ID), "under SDL's slots an array of resources, or a resource of the kind "+r.described.Kind)
		}
	}
	return w.giveSlots(list, slots.Rules{Groups: true, Class: func(*slots.Binding) (string, int) { return "", 1 }})
}

// assignBindings gives OpenGL's slots, which have no sets.
func (w *writer) assignBindings(list []resource) error {
	if w.options.Slots == translation.SDL {
		w.refuse(0, "SDL's slots, as SDL's GPU API has no OpenGL driver")
	}
	err := w.giveSlots(list, slots.Rules{Class: classOf, PushConstants: pushConstantBinding})
	for i := range list {
		if !w.has(&bindings) {
			list[i].described.Slot = nil
		}
	}
	return err
}

// classOf names the numbering that OpenGL keeps for a resource, and says how many slots it takes there.
func classOf(b *slots.Binding) (class string, count int) {
	count = int(min(max(b.Count.Value, 1), 1<<10))
	switch b.Kind {
	case analysis.DescriptorUniformBuffer, analysis.DescriptorPushConstants:
		return "uniformBlock", count
	case analysis.DescriptorStorageBuffer:
		return "storageBlock", count
	case analysis.DescriptorStorageImage, analysis.DescriptorStorageTexels:
		return "image", count
	}
	return "texture", count
}

// giveSlots gives one slot to the resources of a class that share a binding. A texture's second sampler needs its own.
func (w *writer) giveSlots(list []resource, rules slots.Rules) error {
	type source struct {
		class        string
		set, binding uint32
	}
	var distinct []*slots.Binding
	views := map[source]*slots.Binding{}
	of := make([]*slots.Binding, len(list))
	for i := range list {
		r := &list[i]
		b := &slots.Binding{Variable: r.Variable, Kind: r.Descriptor, Writes: r.Writable(), Added: w.history.samplers[r.ID].Extra}
		if r.isPushed {
			b.Kind = analysis.DescriptorPushConstants
		}
		class, _ := classOf(b)
		key := source{class, r.Set.Value, r.Binding.Value}
		if first := views[key]; first != nil && !b.Added {
			first.Writes, first.Count.Value, of[i] = first.Writes || b.Writes, max(first.Count.Value, b.Count.Value), first
			continue
		}
		if of[i], distinct = b, append(distinct, b); !b.Added {
			views[key] = b
		}
	}
	rules.Range = func(string) (first, end uint32) { return 0, math.MaxInt32 }
	if _, err := slots.Place(w.m, distinct, w.options, rules); err != nil {
		return err
	}
	for i := range list {
		list[i].described.Slot, list[i].described.Class = new(of[i].Slot), of[i].Class
	}
	return nil
}
