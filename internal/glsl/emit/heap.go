package emit

import (
	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
	"github.com/goshade/goshade/internal/types"
)

// With GL_EXT_descriptor_heap, an array of resources is no variable of its own, but a
// view of one of two built-in heaps.

// heapKey names a heap, or an array type through which one is viewed.
type heapKey struct {
	heap               grammar.BuiltIn
	descriptor, stride ir.ID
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

// selectDescriptor moves from a heap to one of its resources.
func (e *Emitter) selectDescriptor(p *place, index ir.ID) {
	const class = grammar.StorageClassUniformConstant
	v, element := p.heap, e.p.Types.Element(p.typ)
	*p = place{typ: element, form: formOf(v), flags: v.Flags, class: e.storageClass(&v.Qualifiers, element)}

	descriptor, which := e.typeIn(element, p.form), grammar.BuiltInResourceHeapEXT
	if element.IsStruct() {
		descriptor = e.Intern(grammar.OpTypeBufferEXT, 0, ir.Word(p.class))
	} else if element.Kind() == types.KindSampler {
		which = grammar.BuiltInSamplerHeapEXT
	}
	untyped := e.Intern(grammar.OpTypeUntypedPointerKHR, 0, ir.Word(class))
	heap := e.heapPart(heapKey{heap: which}, func() ir.ID {
		id := e.Add(grammar.OpUntypedVariableKHR, untyped, ir.Word(class))
		e.Decorate(id, grammar.DecorationBuiltIn, ir.Word(which))
		return id
	})
	var stride ir.ID
	if bytes, found := v.Layout.Get(types.DescriptorStride); found {
		stride = e.ConstUint(bytes)
	} else {
		stride = e.Intern(grammar.OpConstantSizeOfEXT, e.typeOf(types.Uint), descriptor)
	}
	array := e.heapPart(heapKey{descriptor: descriptor, stride: stride}, func() ir.ID {
		id := e.Add(grammar.OpTypeRuntimeArray, 0, descriptor)
		e.Add(grammar.OpDecorateId, 0, id, ir.Word(grammar.DecorationArrayStrideIdEXT), stride)
		return id
	})
	if p.base = e.Emit(grammar.OpUntypedAccessChainKHR, untyped, array, heap, index); element.IsStruct() {
		p.base = e.Emit(grammar.OpBufferPointerEXT, e.Pointer(p.class, e.typeOf(element)), p.base)
	}
}
