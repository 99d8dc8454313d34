package emit

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Host programs depend on the locations and bindings that glslc picks, so these are the same,
// except that they never clash with one that the source gives.

// span is a range of locations or bindings in one space: a storage, or a descriptor set.
type span struct{ space, first, end uint32 }

// spans is what has been taken.
type spans []span

// free returns the start of the lowest free range from first on.
func (s *spans) free(space, first, count uint32) uint32 {
	for _, taken := range *s {
		if taken.space == space && taken.first < first+count && first < taken.end {
			first = taken.end
		}
	}
	return first
}

// add keeps the list in order, so that free needs one pass.
func (s *spans) add(taken span) {
	if len(*s) == 0 || (*s)[len(*s)-1].first < taken.first { // as it usually is
		*s = append(*s, taken)
		return
	}
	at, _ := slices.BinarySearchFunc(*s, taken, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	*s = slices.Insert(*s, at, taken)
}

// assignLocations counts up from zero in the order of declaration.
func (e *Emitter) assignLocations() {
	if e.p.Rules == dialect.OpenGLSPIRV && e.options.AutoLocations {
		e.assignUniformLocations()
	}
	if !slices.ContainsFunc(e.p.Globals, e.p.NeedsLocation) {
		return
	}
	explicit := spans(nil)
	for _, v := range e.p.Globals {
		if v.Storage == types.Input || v.Storage == types.Output {
			e.noteLocations(&explicit, v)
		}
	}
	var next [types.NumStorages]uint32
	for _, v := range e.p.Globals {
		if e.p.NeedsLocation(v) {
			count := e.p.Types.Locations(e.p.PortType(v))
			first := explicit.free(uint32(v.Storage), next[v.Storage], count)
			v.Layout, next[v.Storage] = v.Layout.With(types.Location, first), first+count
		} else if v.Builtin == nil && e.p.Block(v) != nil && !v.Layout.Has(types.Location) && e.p.Rules != dialect.Relaxed {
			next[v.Storage] += e.p.Types.Locations(e.p.PortType(v)) // its members have their own, yet glslc counts it
		}
	}
}

func (e *Emitter) noteLocations(taken *spans, v *program.Variable) {
	note := func(q *types.Qualifiers, typ types.Type) {
		if first, found := q.Layout.Get(types.Location); found {
			taken.add(span{uint32(v.Storage), first, first + e.p.Types.Locations(typ)})
		}
	}
	if v.Builtin != nil && e.p.Stage == front.Fragment && v.Builtin.Decoration == types.NoBuiltIn && v.Storage == types.Output {
		note(e.builtinQualifiers(v), v.Type)
	}
	note(&v.Qualifiers, e.p.PortType(v))
	if block := e.p.Block(v); block != nil {
		for i := range block.Members {
			note(&block.Members[i].Qualifiers, block.Members[i].Type)
		}
	}
}

func (e *Emitter) assignUniformLocations() {
	var explicit spans
	for _, v := range e.p.Globals {
		if given, found := e.options.UniformLocations[v.Name]; found && v.Storage == types.Uniform && e.p.Block(v) == nil && !v.Layout.Has(types.Location) {
			v.Layout = v.Layout.With(types.Location, given)
		}
		if first, found := v.Layout.Get(types.Location); found && v.Storage == types.Uniform {
			explicit.add(span{0, first, first + e.p.Types.UniformLocations(v.Type)})
		}
	}
	next := e.options.FirstUniformLocation
	for _, hasBinding := range [...]bool{true, false} {
		for _, v := range e.p.Globals {
			if v.Storage == types.Uniform && v.Builtin == nil && e.p.Block(v) == nil && e.p.Types.Base(v.Type) != types.AtomicCounter &&
				!v.Layout.Has(types.Location) && v.Layout.Has(types.Binding) == hasBinding {
				count := e.p.Types.UniformLocations(v.Type)
				first := explicit.free(0, next, count)
				v.Layout, next = v.Layout.With(types.Location, first), first+count
			}
		}
	}
}

// assignBindings decorates each resource. One with no binding that is reached takes the lowest
// that is free in its set: first those that name a set, then the others.
func (e *Emitter) assignBindings() {
	taken := &e.bindings
	*taken = (*taken)[:0]
	for _, pass := range [...]struct{ hasBinding, hasSet bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		for _, v := range e.p.Globals {
			if v.Storage != types.Uniform && v.Storage != types.Buffer {
				continue
			}
			state := &e.variables[v.Index]
			binding, hasBinding := v.Layout.Get(types.Binding)
			set, hasSet := v.Layout.Get(types.Set)
			if hasBinding != pass.hasBinding || hasSet != pass.hasSet || state.id == 0 || !hasBinding && !e.takesBinding(v) {
				continue
			}
			count, base := uint32(1), uint32(0)
			if e.options.BindingBase != nil {
				base = e.options.BindingBase(v)
			}
			if e.p.Rules == dialect.OpenGLSPIRV {
				count = e.p.Types.Elements(v.Type)
			}
			switch {
			case hasBinding:
				binding += base
				taken.add(span{set, binding, binding + count})
			case e.options.AutoBindings && (state.reached || e.options.PreserveBindings) || e.p.Rules == dialect.Relaxed:
				binding = taken.free(set, base, count)
				taken.add(span{set, binding, binding + count})
			case state.reached && e.p.Rules == dialect.Vulkan: // a few kinds need none, and then share one, as in glslc
				binding = taken.free(set, 0, count)
			}
			e.Decorate(state.id, grammar.DecorationDescriptorSet, ir.Word(set))
			e.Decorate(state.id, grammar.DecorationBinding, ir.Word(binding))
		}
	}
}

// takesBinding reports whether v is a resource or, for OpenGL, a struct, which glslc numbers like one.
func (e *Emitter) takesBinding(v *program.Variable) bool {
	return e.p.IsResource(v) || e.p.Rules == dialect.OpenGLSPIRV && e.options.AutoBindings && e.p.Types.Base(v.Type).IsStruct()
}

// KindOf returns the kind of a resource.
func KindOf(p *program.Program, v *program.Variable) ResourceKind {
	switch base := p.Types.Base(v.Type); {
	case v.Storage == types.Buffer:
		return ResourceStorageBuffer
	case base.IsStruct():
		return ResourceUniformBuffer
	case base.IsStorageImage():
		return ResourceImage
	case base.Kind() == types.KindSampler:
		return ResourceSampler
	case base.Kind() == types.KindSampledImage:
		return ResourceCombinedSampler
	case base.Kind() == types.KindHandle:
		return ResourceAccelerationStructure
	}
	return ResourceTexture
}

// GlobalID returns what a global has become in the module of the last Run, or zero if that lacks it.
func (e *Emitter) GlobalID(v *program.Variable) ir.ID { return e.variables[v.Index].id }
