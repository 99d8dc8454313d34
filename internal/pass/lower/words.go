package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ToWords declares buffers as arrays of 32-bit words, which can hold any layout, and takes their values
// apart and puts them together in the code. The variables of a group are views of the same bytes, and
// become one. Intern must be ready for use. An error is an *Error.
func ToWords(m *ir.Module, groups [][]ir.ID) error {
	if len(groups) == 0 {
		return nil
	}
	r := wordRewriter{expander: &expander{}, info: analysis.New(m), places: map[ir.ID]place{}}
	r.Attach(m)
	for _, group := range groups {
		if err := r.declare(group); err != nil {
			return err
		}
	}
	if err := r.trace(); err != nil {
		return err
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				if r.At = m.Pos(id); r.rewrite(id) {
					r.Place(id)
				}
			}
			f.Blocks[b].Insts = r.Take()
		}
	}
	r.sweep()
	return nil
}

type wordRewriter struct {
	*expander
	info   *analysis.Info
	places map[ir.ID]place // by pointer
}

// wordBuffer is a variable after it has become an array of words.
type wordBuffer struct {
	variable ir.ID
	class    grammar.StorageClass
	dims     int  // of an array of buffers
	quads    bool // the words are in fours, as std140 demands
	start    int  // the offset of the first word
	shared   bool // a store changes part of a word, whose other parts may be other invocations'
}

// place is where a pointer points.
type place struct {
	buffer  *wordBuffer
	element []ir.ID // the indexes into an array of buffers
	offsets.Address
	nonUniform bool
}

func (r *wordRewriter) declare(group []ir.ID) error {
	first := r.info.Variable(group[0])
	buffer := &wordBuffer{variable: first.ID, class: first.Class, quads: first.Descriptor == analysis.DescriptorUniformBuffer}
	block, size, readOnly := r.Reserve(), 0, true
	for _, id := range group {
		v := r.info.Variable(id)
		if v.Descriptor != first.Descriptor || v.Count.Value != first.Count.Value || v.Arrayed != first.Arrayed {
			return unsupported(r.Module, id, "buffers of different kinds that share a binding")
		}
		if !v.Descriptor.IsStorage() && contains(v.Type, hasOpenLength) {
			return unsupported(r.Module, id, "a uniform buffer whose size is not fixed")
		}
		r.places[id] = place{buffer: buffer, Address: offsets.Address{Type: v.Type}}
		size, readOnly = max(size, v.Type.Size), readOnly && v.ReadOnly
		r.Replace(id, first.ID)
	}
	if first.Descriptor == analysis.DescriptorPushConstants && len(first.Type.Members) > 0 { // what is below may be another stage's
		buffer.start = slices.MinFunc(first.Type.Members, func(a, b analysis.Member) int { return a.Offset - b.Offset }).Offset &^ 3
	}
	r.Define(block, grammar.OpTypeStruct, 0, r.wordArray(first.Descriptor, size-buffer.start))
	r.Sections[ir.Globals] = append(r.Sections[ir.Globals], block)
	r.DecorateMember(block, 0, grammar.DecorationOffset, ir.Word(buffer.start))
	r.MemberName(block, 0, "words")
	if name := r.info.Index.Name(first.Type.ID); name != "" {
		r.Name(block, name)
	}
	if readOnly && first.Descriptor.IsStorage() {
		r.DecorateMember(block, 0, grammar.DecorationNonWritable)
	}
	r.inheritDecorations(block, group)

	typ := r.reshape(r.Pointee(r.Type(first.ID)), block, buffer)
	r.SetType(first.ID, r.Add(grammar.OpTypePointer, 0, ir.Word(first.Class), typ))
	return nil
}

func hasOpenLength(t *analysis.Type) bool { return t.IsRuntimeArray() || t.Declared.Length.Specialized }

// contains reports whether the type or a part of it matches.
func contains(t *analysis.Type, matches func(*analysis.Type) bool) bool {
	return matches(t) || t.IsList() && contains(t.Elem, matches) ||
		slices.ContainsFunc(t.Members, func(m analysis.Member) bool { return contains(m.Type, matches) })
}

func (r *wordRewriter) wordArray(descriptor analysis.Descriptor, size int) (array ir.ID) {
	stride := 4
	if descriptor == analysis.DescriptorUniformBuffer {
		stride = 16
	}
	if element := r.Vector(r.uint(), stride/4); descriptor.IsStorage() {
		array = r.Add(grammar.OpTypeRuntimeArray, 0, element)
	} else {
		array = r.Add(grammar.OpTypeArray, 0, element, r.ConstUint(uint32(max(1, (size+stride-1)/stride))))
	}
	r.Decorate(array, grammar.DecorationArrayStride, ir.Word(stride))
	return array
}

// inheritDecorations gives the block its kind, and the memory qualifiers that any view has anywhere.
func (r *wordRewriter) inheritDecorations(block ir.ID, group []ir.ID) {
	var given []grammar.Decoration
	for _, variable := range group {
		for _, target := range [...]ir.ID{variable, r.info.Variable(variable).Type.ID} {
			for d := range r.info.Index.Decorations(target) {
				switch {
				case slices.Contains(given, d.Kind):
				case d.Kind == grammar.DecorationCoherent || d.Kind == grammar.DecorationVolatile:
					r.DecorateMember(block, 0, d.Kind)
				case variable == group[0] && (d.Kind == grammar.DecorationBlock || d.Kind == grammar.DecorationBufferBlock):
					r.Decorate(block, d.Kind)
				}
				given = append(given, d.Kind)
			}
		}
	}
}

// reshape returns a type that has the arrays of typ around block.
func (r *wordRewriter) reshape(typ, block ir.ID, buffer *wordBuffer) ir.ID {
	if r.Op(typ) == grammar.OpTypeStruct {
		return block
	}
	buffer.dims++
	args := slices.Clone(r.Args(typ))
	args[0] = r.reshape(args[0], block, buffer)
	return r.Add(r.Op(typ), 0, args...)
}

// trace finds the place of each pointer into the buffers, and refuses the uses that rewrite does not know.
func (r *wordRewriter) trace() error {
	for _, f := range r.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				for i, pointer := range r.Refs(id) {
					if p, found := r.places[pointer]; found && !r.traceUse(id, i, p) {
						return unsupported(r.Module, id, r.Op(id).String()+" on a buffer that must be read as words")
					}
				}
			}
		}
	}
	return nil
}

func (r *wordRewriter) traceUse(id ir.ID, operand int, p place) (known bool) {
	switch op := r.Op(id); {
	case ir.IsChain(op) || op == grammar.OpCopyObject:
		p = r.follow(p, r.Args(id)[1:])
		p.nonUniform = p.nonUniform || r.info.Index.Has(id, grammar.DecorationNonUniform)
		r.places[id] = p
		return true
	case op == grammar.OpLoad || op == grammar.OpStore && operand == 0:
		for _, scalar := range p.Type.Leaves() {
			p.buffer.shared = p.buffer.shared || op == grammar.OpStore && scalar.Bits() < 32
		}
		return len(p.element) == p.buffer.dims && p.Type.Slots <= ir.MaxOperands && !contains(p.Type, hasOpenLength) &&
			!contains(p.Type, func(t *analysis.Type) bool { return t.Kind == analysis.Pointer })
	case op.Info().Class == grammar.ClassAtomic:
		return p.Type.Kind == analysis.Number && p.Type.Size == 4 && !p.Type.Scalar.IsFloat()
	default:
		return op == grammar.OpArrayLength || r.IsDebugInfo(id)
	}
}

func (r *wordRewriter) follow(p place, indexes []ir.ID) place {
	outer := min(len(indexes), p.buffer.dims-len(p.element))
	inner := offsets.Follow(r.Module, p.Type, indexes[outer:])
	p.element = slices.Concat(p.element, indexes[:outer])
	p.Address = offsets.Address{Type: inner.Type, Constant: p.Constant + inner.Constant, Terms: slices.Concat(p.Terms, inner.Terms)}
	return p
}

// sweep removes the pointers and views that are gone, and the promises that the words cannot keep.
func (r *wordRewriter) sweep() {
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		r.Sections[section] = slices.DeleteFunc(r.Sections[section], func(id ir.ID) bool {
			p, found := r.places[r.Target(id)]
			kind := grammar.Decoration(r.Arg(id, 1))
			return found && (r.Target(id) != p.buffer.variable ||
				section == ir.Annotations && kind != grammar.DecorationDescriptorSet && kind != grammar.DecorationBinding && kind != grammar.DecorationAliased)
		})
	}
	r.Sections[ir.Globals] = slices.DeleteFunc(r.Sections[ir.Globals], func(id ir.ID) bool { return r.Resolve(id) != id })
	r.ApplyReplacements()
	for _, entry := range analysis.EntryPoints(r.Module) {
		args := r.Args(entry.Inst)
		listed := slices.Compact(slices.Sorted(slices.Values(entry.Interface)))
		r.Define(entry.Inst, grammar.OpEntryPoint, 0, slices.Concat(args[:len(args)-len(entry.Interface)], listed)...)
	}
	sortGlobals(r.Module)
}
