package link

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A library cannot know which bindings and locations will be free, so it leaves out those that its
// source does not state. This file calls such variables open, and numbers them.

// Slots hands out bindings and locations. The stages of a pipeline share one value, so that they
// agree on the numbers. The zero value is ready.
type Slots struct {
	// FirstBinding returns the lowest binding for a kind of resource. If it is nil, that is zero.
	FirstBinding func(kind analysis.Descriptor, set uint32) uint32
	// BindingPerElement makes an array of resources take a binding for each element, as in OpenGL.
	BindingPerElement bool

	taken  map[space][]span // in order of their starts
	byName map[identity]uint32
}

// space is a range of numbers that are handed out together.
type space struct {
	kind spaceKind
	set  uint32
}

type spaceKind uint8

const (
	bindings spaceKind = iota
	varyings
	vertexInputs
	fragmentOutputs
)

type span struct{ first, end uint64 }

func (s span) overlaps(other span) bool { return s.first < other.end && other.first < s.end }

// identity is the same for one variable's declarations in several modules.
type identity struct {
	space
	name string
}

// slot is a variable that has, or needs, a binding or a location.
type slot struct {
	analysis.Variable
	identity
	span
	open bool
}

// slotsOf lists the resources, inputs and outputs of a module. Its stage is that of the entry points.
func (s *Slots) slotsOf(m *ir.Module) (slots []slot) {
	info, entries := analysis.New(m), analysis.EntryPoints(m)
	hasStage := func(model grammar.ExecutionModel) bool {
		return slices.ContainsFunc(entries, func(e analysis.EntryPoint) bool { return e.Model == model })
	}
	isVertex, isFragment := hasStage(grammar.ExecutionModelVertex), hasStage(grammar.ExecutionModelFragment)
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpVariable {
			continue
		}
		v := slot{Variable: info.Variable(id)}
		switch {
		case v.Set.Set || v.Binding.Set:
			s.describeResource(&v)
		case !isPort(v.Class) || v.IsBuiltIn() || info.Index.Has(id, grammar.DecorationPerTaskNV):
			continue
		case v.Class == grammar.StorageClassInput && isVertex:
			v.describePort(info, vertexInputs)
		case v.Class == grammar.StorageClassOutput && isFragment:
			v.describePort(info, fragmentOutputs)
		default:
			v.describePort(info, varyings)
		}
		slots = append(slots, v)
	}
	return slots
}

func isPort(class grammar.StorageClass) bool {
	return class == grammar.StorageClassInput || class == grammar.StorageClassOutput
}

func (s *Slots) describeResource(v *slot) {
	count := uint64(1)
	if s.BindingPerElement {
		count = max(v.Count.Value, 1)
	}
	v.space, v.open = space{bindings, v.Set.Value}, !v.Binding.Set
	v.span = span{uint64(v.Binding.Value), uint64(v.Binding.Value) + count}
	// Blocks of one name may still differ: every relaxed shader has its own block of loose uniforms.
	v.name = fmt.Sprint(cmp.Or(v.Type.StructName, v.Name), " ", v.Descriptor, v.Type.Size)
	for _, member := range v.Type.Members {
		v.name += " " + member.Name
	}
	if v.Name == "" {
		v.name = ""
	}
}

func (v *slot) describePort(info *analysis.Info, kind spaceKind) {
	v.identity = identity{space{kind: kind}, v.Name}
	if inner := v.Type.Innermost(); info.Index.Has(inner.ID, grammar.DecorationBlock) {
		v.name = inner.StructName // instances may have other names
	}
	v.span, v.open = span{uint64(v.Location.Value), uint64(v.Location.Value) + locations(v.Type)}, !v.Location.Set
	for _, member := range v.Type.Innermost().Members {
		if at := uint64(member.Location.Value); member.Location.Set && v.open {
			v.span, v.open = span{at, at + locations(member.Type)}, false
		} else if member.Location.Set {
			v.span = span{min(v.first, at), max(v.end, at+locations(member.Type))}
		}
	}
}

// locations returns how many a type takes. For an array with an element per vertex, that is too many.
func locations(t *analysis.Type) (count uint64) {
	const bytesPerLocation = 16
	switch t.Kind {
	case analysis.Array, analysis.Matrix:
		count = uint64(t.Len) * locations(t.Elem)
	case analysis.Struct:
		for _, member := range t.Members {
			count += locations(member.Type)
		}
	case analysis.Vector:
		count = uint64(t.Len*analysis.Bytes(t.Component())+bytesPerLocation-1) / bytesPerLocation
	}
	return min(max(count, 1), math.MaxUint16)
}

// Reserve marks the numbers that a module has as taken.
func (s *Slots) Reserve(m *ir.Module) { s.reserve(s.slotsOf(m)) }

func (s *Slots) reserve(slots []slot) {
	if s.taken == nil {
		s.taken, s.byName = map[space][]span{}, map[identity]uint32{}
	}
	for i := range slots {
		if v := &slots[i]; !v.open {
			s.take(v.identity, v.span)
		}
	}
}

func (s *Slots) take(id identity, taken span) {
	list := s.taken[id.space]
	at, _ := slices.BinarySearchFunc(list, taken, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	s.taken[id.space] = slices.Insert(list, at, taken)
	if _, known := s.byName[id]; !known && id.name != "" {
		s.byName[id] = uint32(taken.first)
	}
}

// number gives each open variable the number that its name has elsewhere, or else the lowest that is free.
func (s *Slots) number(m *ir.Module, mayBeOpen func(*slot) bool) {
	slots := s.slotsOf(m)
	s.reserve(slots)
	for i := range slots {
		v := &slots[i]
		if !v.open || !mayBeOpen(v) {
			continue
		}
		first, known := s.byName[v.identity]
		if !known {
			first = s.takeFree(v)
		}
		if v.kind == bindings {
			m.Decorate(v.ID, grammar.DecorationBinding, ir.Word(first))
		} else {
			m.Decorate(v.ID, grammar.DecorationLocation, ir.Word(first))
		}
	}
}

func (s *Slots) takeFree(v *slot) uint32 {
	count, free := v.end-v.first, span{}
	if v.kind == bindings && s.FirstBinding != nil {
		free.first = uint64(s.FirstBinding(v.Descriptor, v.set))
	}
	free.end = free.first + count
	for _, taken := range s.taken[v.space] {
		if taken.overlaps(free) {
			free = span{taken.end, taken.end + count}
		}
	}
	s.take(v.identity, free)
	return uint32(free.first)
}

// Open removes Binding and Location decorations from a module, so that Join chooses the numbers.
func Open(m *ir.Module, decorations []ir.ID) {
	opened := make([]bool, m.Len())
	for _, id := range decorations {
		opened[id] = true
	}
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool { return opened[id] })
}

// MakeRoom opens those of a shader's automatic bindings that cannot stay: one that a library has
// for another resource, and one that only a library may come to use, which was given no number of its own.
func (s *Slots) MakeRoom(m *ir.Module, automatic []ir.ID, libraries []*Unit) {
	bindingOf := map[ir.ID]ir.ID{}
	for _, id := range automatic {
		if decorates(m, id, grammar.DecorationBinding) {
			bindingOf[m.Arg(id, 0)] = id
		}
	}
	if len(bindingOf) == 0 {
		return
	}
	var theirs []slot
	for _, library := range libraries {
		theirs = append(theirs, s.slotsOf(library.module)...)
	}
	var calls analysis.CallGraph
	calls.Build(m)
	used := make([]bool, m.Len())
	for _, id := range calls.AllUses() {
		used[id] = true
	}
	own := s.slotsOf(m)
	var opened []ir.ID
	for _, v := range own {
		collides := func(other slot) bool {
			return !other.open && other.space == v.space && other.identity != v.identity && other.overlaps(v.span)
		}
		differs := func(other slot) bool { return !other.open && other.identity == v.identity && other.span != v.span }
		if id := bindingOf[v.ID]; id != 0 &&
			(slices.ContainsFunc(theirs, collides) || slices.ContainsFunc(theirs, differs) || !used[v.ID] && slices.ContainsFunc(own, collides)) {
			opened = append(opened, id)
		}
	}
	Open(m, opened)
}
