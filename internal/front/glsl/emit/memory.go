package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// maxUnrolled is the most components that are copied from one layout to another without a loop.
const maxUnrolled = 256

// load returns the value in a place.
func (e *Emitter) load(p *place) ir.ID {
	value := p.base
	switch {
	case p.isValue:
	case !p.form.laidOut():
		value = e.loadStored(p)
	case e.copiesInLoop(p.typ):
		whole := e.inTemporary(e.temporary(p.typ, 0), p.typ)
		e.copyParts(whole, *p)
		value = e.Load(whole.base)
	default:
		value = e.reform(e.loadStored(p), p.typ, p.form, form{})
	}
	if p.flags.Has(types.NonUniform) {
		value = e.markNonUniform(value)
	}
	if p.swizzled == types.Invalid {
		return value
	} else if p.typ.IsScalar() {
		return e.splat(p.swizzled, value)
	}
	return e.shuffle(value, p)
}

func (e *Emitter) shuffle(vector ir.ID, p *place) ir.ID {
	mark, selected := e.gather(), p.selected[:p.swizzled.Rows()]
	if !p.typ.IsVector() { // OpVectorShuffle does not take a long one
		for _, component := range selected {
			e.push(e.extract(vector, int(component), e.p.Types.Element(p.typ)))
		}
		return e.composite(p.swizzled, mark)
	}
	e.words = append(e.words, vector, vector)
	for _, component := range selected {
		e.push(ir.Word(component))
	}
	return e.op(grammar.OpVectorShuffle, p.swizzled, e.take(mark)...)
}

func (e *Emitter) loadStored(p *place) ir.ID {
	if p.class == grammar.StorageClassOutput && e.executionModel() == grammar.ExecutionModelMeshEXT {
		e.errorf("a mesh shader cannot read its outputs")
	}
	if p.tracked != nil {
		if value := e.loadTracked(p); value != 0 {
			return value
		}
	}
	pointer := e.pointer(p)
	if p.isPlain() {
		return e.Emit(grammar.OpLoad, e.typeIn(p.typ, p.form), pointer)
	}
	return e.Emit(grammar.OpLoad, e.typeIn(p.typ, p.form), e.memoryOperands([]ir.Word{pointer}, p, false)...)
}

func (e *Emitter) memoryOperands(words []ir.Word, p *place, write bool) []ir.Word {
	switch {
	case p.isPlain():
	case p.class == grammar.StorageClassWorkgroup && p.flags.Has(types.Volatile) && !e.memoryModel: // it takes no decoration
		return append(words, ir.Word(grammar.MemoryAccessVolatile))
	case isShared(p.class):
		var room [3]ir.Word
		return append(words, builtin.MemoryOperands(room[:0], e.Module, e.access(p), e.memoryModel, write)...)
	case p.class == grammar.StorageClassInput && e.memoryModel: // a volatile built-in
		return append(words, ir.Word(grammar.MemoryAccessVolatile))
	}
	return words
}

// isPlain reports whether an access has no memory operands, as most have not. Gathering those allocates.
func (p *place) isPlain() bool { return p.align == 0 && !p.flags.Has(types.Memory) }

func (e *Emitter) access(p *place) builtin.Access {
	access := builtin.Access{Flags: p.flags & types.Memory, Align: p.align & -p.align}
	if p.untyped != 0 && p.typ.IsStorageImage() {
		access.HeapImage = e.typeIn(p.typ, p.form)
		if p.flags.Has(types.AnyCoherent | types.Volatile) { // there is no variable to decorate
			e.Capability(grammar.CapabilityVulkanMemoryModel)
		}
	}
	if p.align != 0 && p.typ.Kind() == types.KindReference {
		access.Align = 0 // glslc claims just its size
	}
	if p.align != 0 {
		access.Align = max(access.Align, e.widestScalar(p.typ)) // Vulkan allows no less, whatever the block claims
	}
	return access
}

// isShared reports whether loads and stores in the class heed memory qualifiers. Elsewhere those are about
// an image, about what a reference points to, or about memory that no other invocation writes.
func isShared(class grammar.StorageClass) bool {
	switch class {
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer, grammar.StorageClassWorkgroup:
		return true
	}
	return false
}

func (e *Emitter) widestScalar(typ types.Type) (bytes uint32) {
	extent, _ := e.p.Types.Extent(typ, types.Arrangement{Rules: layout.Scalar})
	return uint32(extent.Align)
}

// store writes a value to a place in memory.
func (e *Emitter) store(p *place, value ir.ID) {
	if p.flags.Has(types.Precise) || !p.typ.IsNumeric() && e.p.Types.Holds(p.typ, types.HoldsPrecise) {
		e.markPrecise(value)
	}
	switch {
	case p.tracked != nil && e.storeTracked(p, value):
		return
	case p.swizzled != types.Invalid: // a component at a time, because other invocations may own the rest
		e.pointer(p)
		var component place
		for i := range p.swizzled.Rows() {
			component = *p
			e.selectElement(&component, e.index(i))
			e.store(&component, e.extract(value, i, component.typ))
		}
		return
	case !p.form.laidOut():
	case e.copiesInLoop(p.typ):
		whole := place{base: value, isValue: true, typ: p.typ}
		e.spill(&whole)
		e.copyParts(*p, whole)
		return
	default:
		value = e.reform(value, p.typ, form{}, p.form)
	}
	if pointer := e.pointer(p); p.isPlain() {
		e.Emit(grammar.OpStore, 0, pointer, value)
	} else {
		e.Emit(grammar.OpStore, 0, e.memoryOperands([]ir.Word{pointer, value}, p, true)...)
	}
}

func (e *Emitter) copiesLogically(typ types.Type) bool {
	return e.Version >= grammar.V1_4 && !e.p.Types.Holds(typ, types.Holding(eval.Bool))
}

func (e *Emitter) copiesInLoop(typ types.Type) bool {
	if !typ.IsArray() && !typ.IsStruct() {
		return false
	}
	summary := e.p.Types.Summary(typ)
	return (summary.Components > maxUnrolled || summary.Content&types.HoldsSpecSized != 0) && !e.copiesLogically(typ)
}

// copyParts copies an array or a struct between two places in memory.
func (e *Emitter) copyParts(to, from place) {
	e.pointer(&to)
	e.pointer(&from)
	copyPart := func(selectPart func(place) place) {
		target, source := selectPart(to), selectPart(from)
		if e.copiesInLoop(source.typ) && !e.isTooLong() {
			e.copyParts(target, source)
		} else if !e.isTooLong() {
			e.store(&target, e.load(&source))
		}
	}
	if to.typ.IsArray() {
		e.countUpTo(e.p.Types.Length(to.typ), func(index ir.ID) { copyPart(func(p place) place { e.selectElement(&p, index); return p }) })
		return
	}
	for i := range e.p.PartCount(to.typ) {
		copyPart(func(p place) place { e.selectMember(&p, i); return p })
	}
}

// maxInstructions is the highest id bound that SPIR-V requires a consumer to take.
const maxInstructions = 1<<22 - 1

// isTooLong stops code whose length follows the size of a type, not that of the source.
func (e *Emitter) isTooLong() bool {
	if e.Len() > maxInstructions {
		e.errorf("this makes the module longer than %d instructions", maxInstructions)
	}
	return e.list.Errors > 0
}

// countUpTo emits a loop whose body gets each index below the size.
func (e *Emitter) countUpTo(size types.Size, body func(index ir.ID)) {
	uint32Type, counter := e.typeOf(types.Uint), e.temporary(types.Uint, 0)
	e.Store(counter, e.ConstUint(0))
	e.flow.Loop()
	e.join()
	index := e.Load(counter)
	e.flow.BodyWhile(e.Emit(grammar.OpULessThan, e.Bool(), index, e.sizeConstant(size)))
	body(index)
	e.flow.Continuing()
	e.Store(counter, e.Emit(grammar.OpIAdd, uint32Type, index, e.ConstUint(1)))
	e.endConstruct()
}

// reform changes a value from one form to another: a struct or an array is another type in each layout.
func (e *Emitter) reform(value ir.ID, typ types.Type, from, to form) ir.ID {
	if !typ.IsArray() && !typ.IsStruct() {
		return e.convert(value, e.stored(typ, from), e.stored(typ, to))
	}
	result := e.typeIn(typ, to)
	switch {
	case result == e.Type(value):
		return value
	case e.copiesLogically(typ):
		return e.Emit(grammar.OpCopyLogical, result, value)
	case typ.IsArray() && (e.p.Types.Length(typ).Spec != 0 || e.p.PartCount(typ) > ir.MaxOperands):
		// Anywhere else it is copied in a loop, but a block that is a value has no address.
		e.errorf("%s cannot be taken from a block that '?:' or ',' gives; apply the operator to the members", e.p.Types.Name(typ))
		return e.Undef(result)
	case e.isTooLong():
		return e.Undef(result)
	}
	mark := e.gather()
	for i := range e.p.PartCount(typ) {
		partFrom, partTo := from, to
		if typ.IsStruct() {
			member := &e.p.Members(typ)[i]
			partFrom.Arrangement, partTo.Arrangement = from.Of(member), to.Of(member)
		}
		e.push(e.reform(e.Extract(value, i), e.p.PartType(typ, i), partFrom, partTo))
	}
	return e.Emit(grammar.OpCompositeConstruct, result, e.take(mark)...)
}
