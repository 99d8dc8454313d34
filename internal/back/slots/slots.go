// Package slots gives resources their places in an API that numbers each class of them apart, as
// Direct3D's registers, Metal's argument tables and OpenGL's binding points do.
package slots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// Unbounded is the Count of an array whose length the host chooses.
const Unbounded = -1

// Binding is one thing that a host binds. A combined sampler is two, and buffers that share a binding are one.
type Binding struct {
	analysis.Variable                     // the first, if there are several
	Views             []ir.ID             // all the variables
	Kind              analysis.Descriptor // a combined sampler only where the API has those
	Writes            bool                // one of the variables is writable
	Texture           *Binding            // for the second half of a combined sampler, the first
	Length            int                 // of an array, over all its dimensions; otherwise zero

	// Added says that the translation made it, so that it has no claim on its binding.
	Added bool

	Class string
	Slot  host.Slot
	Text  string // its name in the text, once it is declared

	size   uint32 // in slots
	placed bool
}

// Rules describe an API's slots.
type Rules struct {
	// Class returns the numbering that a binding belongs to, and how many slots it takes there, or Unbounded.
	Class func(b *Binding) (class string, slots int)
	// Range returns the first index of a class, and one past the last.
	Range func(class string) (first, end uint32)
	// Groups says whether each descriptor set has numberings of its own.
	Groups bool
	// SamplerShift is added to the index of a combined sampler's second half.
	SamplerShift uint32
	// PushConstants is the index that they get if it is free, and so the same one in every stage.
	PushConstants uint32
	// More names the target that has more slots, if any.
	More string
}

// Table holds the bindings of a module, in order of set and binding.
type Table struct {
	Bindings []*Binding

	m     *ir.Module
	rules Rules
	taken map[numbering][]span // sorted
}

type numbering struct {
	class string
	group uint32
}

// span is the indexes from start up to end.
type span struct{ start, end uint64 }

// Assign places a module's resources, before their samplers are split.
func Assign(info *analysis.Info, options *translation.Options, rules Rules) (*Table, error) {
	return Place(info.Module, collect(info), options, rules)
}

// Place sorts bindings and gives them slots. Remapped ones come first. Each of the others has the
// number of its binding if that is free, and otherwise the first that is.
func Place(m *ir.Module, bindings []*Binding, options *translation.Options, rules Rules) (*Table, error) {
	order := func(b *Binding) uint64 {
		if b.Kind == analysis.DescriptorPushConstants {
			return math.MaxUint64
		}
		return uint64(b.Set.Value)<<32 | uint64(b.Binding.Value)
	}
	slices.SortStableFunc(bindings, func(a, b *Binding) int { return cmp.Compare(order(a), order(b)) })
	t := &Table{Bindings: bindings, m: m, rules: rules, taken: map[numbering][]span{}}
	for _, b := range t.Bindings {
		class, size := rules.Class(b)
		b.Class, b.size = class, uint32(size)
	}
	for _, b := range t.Bindings {
		if slot, remapped := t.remappedSlot(b, options); remapped && !t.place(b, slot) {
			return nil, fmt.Errorf("cannot remap %s to %s slot %d of group %d, which is taken or out of range", b.title(), b.Class, slot.Index, slot.Group)
		}
	}
	if options.Slots == translation.SDL {
		return t, t.placeForSDL()
	}
	for _, late := range [...]bool{false, true} { // so that an array or a shifted sampler moves, and not what it would cover
		for _, b := range t.Bindings {
			if !b.placed && !b.Added && b.Kind != analysis.DescriptorPushConstants && (b.size != 1 || b.Texture != nil && rules.SamplerShift != 0) == late {
				t.place(b, t.wish(b))
			}
		}
	}
	for _, b := range t.Bindings {
		if !b.placed && !t.place(b, t.wish(b)) && !t.placeAnywhere(b, t.wish(b).Group) {
			return nil, t.full(b)
		}
	}
	return t, nil
}

func collect(info *analysis.Info) (list []*Binding) {
	buffers := map[[2]uint32]*Binding{}
	for _, id := range info.Module.Sections[ir.Globals] {
		if !analysis.IsGlobalVariable(info.Module, id) {
			continue
		}
		v := info.Variable(id)
		if !v.IsResource {
			continue
		}
		b := &Binding{Variable: v, Views: []ir.ID{id}, Kind: v.Descriptor, Writes: v.Writable()}
		if v.Arrayed {
			b.Length = cmp.Or(int(min(v.Count.Value, math.MaxInt32)), Unbounded)
		}
		switch key := [2]uint32{v.Set.Value, v.Binding.Value}; {
		case b.Kind == analysis.DescriptorCombinedImage:
			if b.Kind = analysis.DescriptorSampledImage; !v.Type.Image.Multisampled {
				list = append(list, b)
				b = &Binding{Variable: v, Kind: analysis.DescriptorSampler, Texture: b, Length: b.Length}
			}
		case !b.Kind.IsBuffer() || !v.Binding.Set:
		case buffers[key] != nil && buffers[key].Kind == b.Kind && buffers[key].Length == b.Length:
			buffers[key].Views, buffers[key].Writes = append(buffers[key].Views, id), buffers[key].Writes || b.Writes
			continue
		default:
			buffers[key] = b
		}
		list = append(list, b)
	}
	return list
}

func (t *Table) remappedSlot(b *Binding, options *translation.Options) (host.Slot, bool) {
	remap := options.Remapped(b.Set.Value, b.Binding.Value)
	if b.Kind == analysis.DescriptorPushConstants {
		remap = options.RemappedPushConstants()
	}
	switch {
	case remap == nil || b.Added:
		return host.Slot{}, false
	case b.Texture != nil && remap.Sampler != nil:
		return *remap.Sampler, true
	case b.Texture != nil:
		return host.Slot{Group: remap.To.Group, Index: remap.To.Index + t.rules.SamplerShift}, true
	}
	return remap.To, true
}

func (t *Table) wish(b *Binding) host.Slot {
	switch {
	case b.Added:
		return host.Slot{}
	case b.Kind == analysis.DescriptorPushConstants:
		return host.Slot{Index: t.rules.PushConstants}
	case b.Texture != nil && t.rules.SamplerShift != 0:
		return host.Slot{Group: b.Texture.Slot.Group, Index: b.Texture.Slot.Index + t.rules.SamplerShift}
	case t.rules.Groups:
		return host.Slot{Group: b.Set.Value, Index: b.Binding.Value}
	}
	return host.Slot{Index: b.Binding.Value}
}

// place gives a binding a slot, if all that it needs from there is free.
func (t *Table) place(b *Binding, slot host.Slot) bool {
	if !t.rules.Groups {
		slot.Group = 0
	}
	first, end := t.rules.Range(b.Class)
	want, key := span{uint64(slot.Index), uint64(slot.Index) + uint64(b.size)}, numbering{b.Class, slot.Group}
	if int32(b.size) == Unbounded {
		want.end = uint64(end)
	}
	taken := t.taken[key]
	at, _ := slices.BinarySearchFunc(taken, want.start+1, func(s span, index uint64) int { return cmp.Compare(s.end, index) })
	if slot.Index < first || slot.Index >= end || want.end > uint64(end) || at < len(taken) && taken[at].start < want.end {
		return false
	}
	if at > 0 && taken[at-1].end == want.start {
		taken[at-1].end = want.end
	} else {
		t.taken[key] = slices.Insert(taken, at, want)
	}
	b.Slot, b.placed = slot, true
	return true
}

// placeAnywhere takes the first room in the group or, where an unbounded array has left none, in a later one.
func (t *Table) placeAnywhere(b *Binding, group uint32) bool {
	first, _ := t.rules.Range(b.Class)
	for ; !t.place(b, host.Slot{Group: group, Index: first}); group++ {
		taken := t.taken[numbering{b.Class, group}]
		if slices.ContainsFunc(taken, func(s span) bool { return t.place(b, host.Slot{Group: group, Index: uint32(s.end)}) }) {
			break
		}
		if !t.rules.Groups || len(taken) == 0 {
			return false
		}
	}
	return true
}

// Spare returns a slot for something that the translation adds, at the wished index if that is free.
func (t *Table) Spare(class string, wish host.Slot, what string) (host.Slot, error) {
	b := &Binding{Variable: analysis.Variable{Name: what}, Class: class, size: 1}
	if !t.place(b, wish) && !t.placeAnywhere(b, wish.Group) {
		return host.Slot{}, t.full(b)
	}
	return b.Slot, nil
}

func (t *Table) full(b *Binding) error {
	first, end := t.rules.Range(b.Class)
	return legalize.Refuse(t.m, b.ID, fmt.Sprintf("more than %d %s slots, as %s would need", end-first, b.Class, b.title()), t.rules.More)
}

func (b *Binding) title() string {
	if b.Name != "" {
		return fmt.Sprintf("%q", b.Name)
	}
	return fmt.Sprintf("set %d binding %d", b.Set.Value, b.Binding.Value)
}

// Resources describes for the map the bindings that have been declared.
func (t *Table) Resources() (list []host.Resource) {
	for _, b := range t.Bindings {
		if b.Text != "" {
			list = append(list, host.Resource{
				Source: b.Name, Name: b.Text, Kind: translation.KindName(b.Kind), Set: b.Set.Value, Binding: b.Binding.Value,
				Count: b.Length, Slot: &b.Slot, Class: b.Class,
			})
		}
	}
	return list
}
