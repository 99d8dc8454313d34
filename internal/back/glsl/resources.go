package glsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/translate/host"
)

// resource is a variable that a host binds, and what the map says of it.
type resource struct {
	analysis.Variable
	described host.Resource
	isPushed  bool
}

// nameResources names the resources and gives them their slots.
func (w *writer) nameResources(variables []analysis.Variable) ([]resource, error) {
	list := make([]resource, len(variables))
	for i, v := range variables {
		r := &list[i]
		r.Variable, r.isPushed = v, v.ID == w.history.pushed || v.Descriptor == analysis.DescriptorPushConstants
		r.described = host.Resource{Source: v.Name, Kind: translation.KindName(v.Descriptor), Set: v.Set.Value, Binding: v.Binding.Value}
		if r.isPushed {
			r.described.Set, r.described.Kind = 0, translation.KindName(analysis.DescriptorPushConstants)
		}
		if v.Arrayed {
			r.described.Count = cmp.Or(int(v.Count.Value), -1)
		}
		if combined, found := w.history.samplers[v.ID]; found {
			r.described.Source = combined.Texture
			if combined.Sampler != nil {
				r.described.Sampler = &host.Sampler{Source: combined.Sampler.Name, Set: combined.Sampler.Set.Value, Binding: combined.Sampler.Binding.Value}
			}
		}
		if !v.Descriptor.IsBuffer() {
			r.described.Name = w.p.Name(v.ID)
		} else if w.has(&uniformBlocks) || v.Descriptor.IsStorage() {
			r.described.Name = w.blockName(&r.Variable)
		}
	}
	if w.vulkan {
		return list, w.assignSets(list)
	}
	return list, w.assignBindings(list)
}

func (w *writer) blockName(v *analysis.Variable) string {
	return w.p.Unique(cmp.Or(v.Type.Innermost().StructName, "Block"))
}

// instanceName names a block's variable, or leaves it anonymous as its source did if it may.
func (w *writer) instanceName(v *analysis.Variable, mayBeAnonymous bool) string {
	block, typ := v.Type.Innermost(), w.m.Pointee(w.m.Type(v.ID))
	isSole := w.usage.holders[block.ID] == 1
	isAnonymous := mayBeAnonymous && isSole && w.index.Name(v.ID) == "" && !slices.ContainsFunc(block.Members, func(m analysis.Member) bool { return m.Name == "" })
	if w.m.IsArray(typ) || !isAnonymous && (w.has(&namedBlocks) || !w.has(&uniformBlocks)) {
		if name := block.StructName; w.index.Name(v.ID) == "" && name != "" {
			w.p.Bind(v.ID, w.p.Unique(strings.ToLower(name[:1])+name[1:]))
		}
		return w.p.Name(v.ID)
	}
	if !isSole {
		w.need(&feature{"two blocks of one type", namedBlocks.glsl, namedBlocks.essl, ""}, v.ID)
	}
	w.p.Anonymous(v.ID)
	for i, member := range block.Members {
		w.p.BindMember(block.ID, i, w.p.Unique(cmp.Or(member.Name, "member")))
	}
	return ""
}

func (w *writer) declareResource(r *resource) {
	var qualifiers []string
	at := w.usage.firstOf(w.m, r.ID)
	switch slot := r.described.Slot; {
	case slot != nil && w.vulkan:
		qualifiers = []string{"set = " + itoa(slot.Group), "binding = " + itoa(slot.Index)}
	case slot != nil:
		qualifiers = []string{"binding = " + itoa(slot.Index)}
	case w.vulkan:
		qualifiers = []string{"push_constant"}
	}
	if r.Arrayed && r.Count.Value == 0 {
		w.need(&divergentResources, at)
	}
	switch {
	case r.Descriptor == analysis.DescriptorStorageBuffer:
		w.need(&storageBuffers, at)
		w.declareBlock(&r.Variable, r.described.Name, qualifiers, "buffer")
	case !r.Descriptor.IsBuffer():
		w.declareOpaque(&r.Variable, qualifiers)
	case w.has(&uniformBlocks):
		if r.Arrayed {
			w.need(&namedBlocks, at)
		}
		w.declareBlock(&r.Variable, r.described.Name, qualifiers, "uniform")
	default:
		w.declarePlainUniforms(r)
	}
	w.hostMap.Resources = append(w.hostMap.Resources, r.described)
}

// declarePlainUniforms declares a block as a uniform of a struct type or, if it is anonymous, a uniform for each member.
func (w *writer) declarePlainUniforms(r *resource) {
	p, typ := w.p, w.m.Pointee(w.m.Type(r.ID))
	r.described.Name, r.described.Class = w.instanceName(&r.Variable, true), ""
	w.declare(r.ID, func() {
		if r.described.Name != "" {
			p.Line("uniform ", w.declarator(typ, r.described.Name), ";")
			return
		}
		for i, member := range r.Type.Members {
			p.Line("uniform ", w.declarator(member.ID, p.Member(typ, i)), ";")
		}
	})
	if name := r.described.Name; r.Arrayed {
		w.listUniforms(&r.described, name+"[0]", r.Type, 0)
	} else {
		w.listUniforms(&r.described, name, r.Type, 0)
	}
}

// listUniforms lists the uniforms that OpenGL sees in a struct. An array of numbers, vectors or matrices is one.
func (w *writer) listUniforms(described *host.Resource, name string, t *analysis.Type, offset int) {
	const most = 1 << 14 // more than any driver has room for
	switch {
	case len(described.Uniforms) > most:
		w.refuse(0, "more than 16,384 uniforms")
	case t.Kind == analysis.Struct:
		for i, member := range t.Members {
			w.listUniforms(described, strings.TrimPrefix(name+"."+w.p.Member(t.ID, i), "."), member.Type, offset+member.Offset)
		}
	case t.Innermost().Kind == analysis.Struct:
		for i := range t.Len {
			w.listUniforms(described, name+"["+itoa(i)+"]", t.Elem, offset+i*t.Stride)
		}
	default:
		described.Uniforms = append(described.Uniforms, host.Uniform{Name: name, Offset: uint32(offset)})
	}
}
