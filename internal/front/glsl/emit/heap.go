package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// What is in a descriptor heap is no variable of its own, but a view of one of two
// built-in ones, through an untyped pointer.

const heapClass = grammar.StorageClassUniformConstant

// heapKey names a heap, or an array type through which one is viewed.
type heapKey struct {
	heap            grammar.BuiltIn
	element, stride ir.ID
}

func (e *Emitter) heapPart(key heapKey, declare func() ir.ID) ir.ID {
	if e.heaps == nil {
		e.heaps = map[heapKey]ir.ID{}
	}
	if e.heaps[key] == 0 {
		e.heaps[key] = declare()
	}
	return e.heaps[key]
}

func (e *Emitter) heap(ofSamplers bool) ir.ID {
	which := grammar.BuiltInResourceHeapEXT
	if ofSamplers {
		which = grammar.BuiltInSamplerHeapEXT
	}
	return e.heapPart(heapKey{heap: which}, func() ir.ID {
		id := e.Add(grammar.OpUntypedVariableKHR, e.Intern(grammar.OpTypeUntypedPointerKHR, 0, ir.Word(heapClass)), ir.Word(heapClass))
		e.Decorate(id, grammar.DecorationBuiltIn, ir.Word(which))
		return id
	})
}

// heapElement returns the pointer to one element of a heap, seen as an array with that stride.
func (e *Emitter) heapElement(heap, element, stride, index ir.ID) ir.ID {
	array := e.heapPart(heapKey{element: element, stride: stride}, func() ir.ID {
		id := e.Add(grammar.OpTypeRuntimeArray, 0, element)
		if e.Op(element) == grammar.OpTypeInt {
			e.Decorate(id, grammar.DecorationArrayStride, e.Arg(stride, 0))
		} else {
			e.Add(grammar.OpDecorateId, 0, id, ir.Word(grammar.DecorationArrayStrideIdEXT), stride)
		}
		return id
	})
	return e.Emit(grammar.OpUntypedAccessChainKHR, e.Type(heap), array, heap, index)
}

func (e *Emitter) bufferDescriptor(block types.Type) ir.ID {
	return e.Intern(grammar.OpTypeBufferEXT, 0, ir.Word(e.storageClass(&e.p.Types.Struct(block).Block, block)))
}

// selectDescriptor moves from an array with the layout descriptor_heap to one of its resources.
func (e *Emitter) selectDescriptor(p *place, index ir.ID) {
	v, element := p.heap, e.p.Types.Element(p.typ)
	*p = place{typ: element, form: formOf(v), flags: v.Flags, class: heapClass}
	if p.untyped = e.typeIn(element, p.form); element.IsStruct() {
		p.untyped = e.bufferDescriptor(element)
	}
	stride := e.descriptorSize(p.untyped, v.Layout.Value(types.DescriptorStride))
	if p.base = e.heapElement(e.heap(element.Kind() == types.KindSampler), p.untyped, stride, index); element.IsStruct() {
		e.openBuffer(p, element)
	}
}

func (e *Emitter) descriptorSize(descriptor ir.ID, given uint32) ir.ID {
	if e.Op(descriptor) == grammar.OpTypeSampledImage && e.options.CombineSamplers {
		e.errorf("a descriptor heap holds textures and samplers apart, so they cannot be combined automatically")
	}
	if given != 0 {
		return e.ConstUint(given)
	}
	return e.Intern(grammar.OpConstantSizeOfEXT, e.typeOf(types.Uint), descriptor)
}

// openBuffer moves from the descriptor of a buffer to its block.
func (e *Emitter) openBuffer(p *place, block types.Type) {
	class := e.storageClass(&e.p.Types.Struct(block).Block, block)
	pointer := e.Emit(grammar.OpBufferPointerEXT, e.Pointer(class, e.typeOf(block)), e.pointer(p))
	if flags := p.flags | e.p.Types.Struct(block).Block.Flags; class == grammar.StorageClassStorageBuffer && flags.Has(types.ReadOnly) {
		e.Decorate(pointer, grammar.DecorationNonWritable)
	} else if class == grammar.StorageClassStorageBuffer && flags.Has(types.WriteOnly) {
		e.Decorate(pointer, grammar.DecorationNonReadable)
	}
	*p = place{base: pointer, typ: block, class: class, flags: p.flags}
}

func (e *Emitter) locateHeapBlock(v *program.Variable, p *place) {
	*p = place{base: e.heap(v.Storage == types.SamplerHeap), typ: v.Type, class: heapClass, untyped: e.typeOf(v.Type)}
	if offset, found := v.Layout.Get(types.HeapOffset); found {
		p.base = e.heapElement(p.base, e.typeOf(types.Scalar(eval.Uint8)), e.ConstUint(1), e.value(&e.p.Specs[offset]))
	}
}

// heapExtent is a size and an alignment as specialization constants, because only the
// device knows how large its descriptors are.
type heapExtent struct{ size, align ir.ID }

type heapExtentKey struct {
	typ types.Type
	form
}

func (e *Emitter) specOp(op grammar.Op, typ types.Type, args ...ir.Word) ir.ID {
	e.specDepth++
	id := e.op(op, typ, args...)
	e.specDepth--
	return id
}

func (e *Emitter) roundUp(n, align ir.ID) ir.ID {
	end := e.specOp(grammar.OpISub, types.Uint, e.specOp(grammar.OpIAdd, types.Uint, n, align), e.ConstUint(1))
	return e.specOp(grammar.OpISub, types.Uint, end, e.specOp(grammar.OpUMod, types.Uint, end, align))
}

func (e *Emitter) heapStride(element types.Type, f form) ir.ID {
	extent := e.heapExtent(element, f)
	if extent.size == extent.align {
		return extent.size
	}
	return e.roundUp(extent.size, extent.align)
}

func (e *Emitter) heapExtent(typ types.Type, f form) (extent heapExtent) {
	key := heapExtentKey{typ, f}
	switch {
	case e.heapExtents[key] != heapExtent{}:
		return e.heapExtents[key]
	case !e.p.Types.Holds(typ, types.HoldsOpaque):
		plain, _ := e.p.Types.Extent(typ, f.Arrangement)
		return heapExtent{e.ConstUint(uint32(plain.Size)), e.ConstUint(uint32(plain.Align))}
	case typ.IsArray():
		array := e.p.Types.Array(typ)
		length := e.sizeConstant(array.Length)
		extent = heapExtent{e.specOp(grammar.OpIMul, types.Uint, e.heapStride(array.Element, f), length), e.heapExtent(array.Element, f).align}
	case typ.IsStruct():
		_, extent = e.heapLayout(e.p.Types.Struct(typ), f)
	default:
		size := e.descriptorSize(e.typeIn(typ, f), f.size)
		extent = heapExtent{size, size}
	}
	if e.heapExtents == nil {
		e.heapExtents = map[heapExtentKey]heapExtent{}
	}
	e.heapExtents[key] = extent
	return extent
}

// heapLayout places the members of a struct that holds descriptors.
func (e *Emitter) heapLayout(s *types.Struct, f form) (offsets []ir.ID, whole heapExtent) {
	for i := range s.Members {
		part, offset := e.heapExtent(s.Members[i].Type, f.of(&s.Members[i])), e.ConstUint(0)
		if given, found := s.Members[i].Layout.Get(types.Offset); found {
			offset = e.ConstUint(given)
		} else if i > 0 {
			offset = e.roundUp(whole.size, part.align)
		}
		if i > 0 && part.align != whole.align {
			wider := e.specOp(grammar.OpUGreaterThan, types.Bool, part.align, whole.align)
			part.align = e.specOp(grammar.OpSelect, types.Uint, wider, part.align, whole.align)
		}
		offsets, whole = append(offsets, offset), heapExtent{e.specOp(grammar.OpIAdd, types.Uint, offset, part.size), part.align}
	}
	return offsets, whole
}
