package relax

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/pipeline"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// resource is one descriptor, with its declaration in each stage that has one.
type resource struct {
	uses  []use
	asked point
	// explicit says that some declaration has asked for a binding, and placed that it has got one.
	explicit, placed bool
	binding          uint32
}

type use struct {
	*shader
	v *variable
}

// point is a binding as OpenGL has it: each kind of resource is numbered apart.
type point struct {
	kind     pipeline.Kind
	reserved string // the name of a block that holds counters or loose uniforms
	descriptor
}

type descriptor struct{ set, binding uint32 }

// assignBindings gives each resource the same binding in every stage. It keeps the one that it
// asks for, unless an earlier resource of another kind has that; the rest take the lowest that are free.
func assignBindings(shaders []*shader) {
	resources := collectResources(shaders)
	taken, given := map[descriptor]bool{}, map[point]uint32{}
	place := func(r *resource, binding uint32) {
		r.binding, r.placed, taken[descriptor{r.asked.set, binding}] = binding, true, true
		if r.explicit {
			given[r.asked] = binding
		}
	}
	for _, r := range resources {
		if r.explicit && !taken[r.asked.descriptor] {
			place(r, r.asked.binding)
		}
	}
	lowest := map[descriptor]uint32{} // by set and base: no binding from the base up to this one is free
	for _, r := range resources {
		if binding, aliased := given[r.asked]; aliased && r.explicit {
			place(r, binding)
		}
		if first := r.uses[0]; !r.placed {
			from := descriptor{r.asked.set, first.BindingBase(first.v)}
			free := descriptor{from.set, max(from.binding, lowest[from])}
			for taken[free] {
				free.binding++
			}
			lowest[from] = free.binding
			place(r, free.binding)
		}
		r.apply()
	}
}

// collectResources returns the resources of all stages in the order of declaration.
func collectResources(shaders []*shader) (resources []*resource) {
	known := map[pipeline.Identity]*resource{}
	for _, s := range shaders {
		for _, v := range s.Globals {
			if !s.IsResource(v) {
				continue
			}
			id, _ := s.Identity(v)
			if known[id] == nil {
				known[id] = new(resource)
				resources = append(resources, known[id])
			}
			known[id].add(use{s, v})
		}
	}
	return resources
}

func (r *resource) add(u use) {
	r.uses, r.asked.kind = append(r.uses, u), u.Kind(u.v)
	if name := u.Name(u.v); strings.HasPrefix(name, "gl_") {
		r.asked.reserved = name
	}
	if set, found := u.v.Layout.Get(types.Set); found {
		r.asked.set = set
	}
	if binding, found := u.v.Layout.Get(types.Binding); found && !r.explicit {
		r.explicit, r.asked.binding = true, binding+u.BindingBase(u.v)
	}
}

func (r *resource) apply() {
	length := uint32(0)
	for _, u := range r.uses {
		length = max(length, u.Types.Length(u.v.Type).Value)
	}
	for _, u := range r.uses {
		if r.explicit && r.binding != r.asked.binding && u.AllWarnings {
			u.List.Warnf(u.v.Pos, "'%s' moves to binding %d, because in Vulkan it cannot share binding %d with another kind of resource",
				u.Name(u.v), r.binding, r.asked.binding)
		}
		if own := u.Types.Length(u.v.Type).Value; u.v.Type.IsArray() && own != 0 && own < length {
			u.lengthen(u.v, u.withLength(u.v.Type, length))
		}
		// The emitter adds the base again, which depends on the set.
		u.v.Layout = u.v.Layout.With(types.Set, r.asked.set)
		u.v.Layout = u.v.Layout.With(types.Binding, r.binding-u.BindingBase(u.v))
	}
}
