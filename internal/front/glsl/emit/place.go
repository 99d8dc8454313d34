package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// place is where an expression's value is: in memory, or in a value that has been computed.
// Selecting a part of memory emits nothing until the pointer is needed.
type place struct {
	base    ir.ID
	isValue bool
	depth   uint8
	chain   [5]ir.ID // indexes still to be applied to base

	typ   types.Type // without the swizzle
	form  form
	class grammar.StorageClass
	flags types.Flags
	align uint32 // behind a reference: the bits of every offset on the way, so that its lowest is the alignment

	swizzled types.Type // the type with the swizzle, or Invalid if there is none
	selected [4]uint8

	tracked *variable         // set if the place is, or is in, a variable whose value the emitter follows
	heap    *program.Variable // set until the first index into a descriptor heap
	untyped ir.ID             // if base is an untyped pointer, the type that it is taken to point to
}

func (p *place) result() types.Type {
	if p.swizzled != types.Invalid {
		return p.swizzled
	}
	return p.typ
}

// locate evaluates everything in x but the final load, and sets p.
func (e *Emitter) locate(x *expr, p *place) {
	switch {
	case x.Kind == program.NonUniform && e.p.StaysInPlace(x):
		if e.locate(e.p.Operand(x, 0), p); p.depth > 0 || p.untyped != 0 { // a resource stays in place, and its pointer is marked
			e.nonUniform = append(e.nonUniform, e.pointer(p))
		} else {
			p.flags |= types.NonUniform
		}
	case x.Kind == program.Sequence && e.p.Types.Base(x.Type).IsOpaque():
		e.evaluate(e.p.Operand(x, 0))
		e.locate(e.p.Operand(x, 1), p)
	case x.IsSpec() && e.specDepth == 0 || x.Kind != program.Var && !x.IsAccess():
		value := e.value(x)
		*p = place{}
		p.base, p.isValue, p.typ = value, true, x.Type
	case x.Kind == program.Var:
		e.locateVariable(e.p.Variables[x.Ref], p)
	case x.Kind == program.Member:
		if e.locate(e.p.Operand(x, 0), p); p.typ.Kind() == types.KindReference {
			e.dereference(e.p.Operand(x, 0), p)
		}
		e.selectMember(p, int(x.Ref))
	case x.Kind == program.Index:
		e.locate(e.p.Operand(x, 0), p)
		e.selectElement(p, e.value(e.p.Operand(x, 1)))
	default:
		e.locate(e.p.Operand(x, 0), p)
		e.selectComponents(p, x)
	}
}

func (e *Emitter) locateVariable(v *program.Variable, p *place) {
	if v.Storage >= types.Uniform && v.Layout.Has(types.DescriptorHeap) {
		*p = place{typ: v.Type, flags: v.Flags, heap: v}
		return
	}
	if v.Storage.IsHeap() {
		e.locateHeapBlock(v, p)
		return
	}
	state := e.variable(v)
	state.reached = true
	*p = place{}
	p.base, p.isValue, p.typ, p.form, p.flags = state.id, state.isValue, v.Type, state.form, v.Flags
	if p.isValue {
		return
	}
	switch p.class = e.StorageClass(e.Type(p.base)); {
	case p.class == grammar.StorageClassFunction:
		if e.tracks(v) {
			p.tracked = state
		}
	case e.Op(e.Type(p.base)) == grammar.OpTypeUntypedPointerKHR: // a parameter, given a resource from a heap
		p.untyped = e.typeIn(p.typ, p.form)
	case v.Storage == types.Shared && !p.flags.Has(types.AnyCoherent):
		p.flags |= types.WorkgroupCoherent
	case v.Builtin == nil:
	case e.storedBuiltin(v) != v.Type:
		p.base, p.isValue = e.readBuiltin(v, p.base), true
	case e.changesUnseen(v.Builtin.Decoration):
		p.flags |= types.Volatile
	}
}

func (e *Emitter) inTemporary(pointer ir.ID, typ types.Type) place {
	return place{base: pointer, typ: typ, class: grammar.StorageClassFunction}
}

func (e *Emitter) selectMember(p *place, n int) {
	s := e.p.Types.Struct(p.typ)
	member := &s.Members[n]
	if s.IsBlock() {
		p.form.Arrangement = s.Block.Arrangement()
	}
	switch p.flags |= member.Flags; {
	case p.isValue && p.form.laidOut(): // a block keeps its layout even as a value
		p.base, p.typ, p.form = e.reform(e.Extract(p.base, n), member.Type, p.form.of(member), form{}), member.Type, form{}
		return
	case p.isValue:
		p.base, p.typ = e.extract(p.base, n, member.Type), member.Type
		return
	}
	if member.Builtin != nil && member.Builtin.Decoration == types.NoBuiltIn && s.IsBlock() {
		e.errorf("'%s' has no form in SPIR-V", member.Name)
	}
	if p.align != 0 {
		e.alignMember(p, n)
	}
	e.descend(p, e.index(n), member.Type)
	p.form = p.form.of(member)
}

func (e *Emitter) descend(p *place, index ir.ID, typ types.Type) {
	if int(p.depth) == len(p.chain) {
		e.pointer(p)
	}
	p.chain[p.depth], p.depth, p.typ = index, p.depth+1, typ
}

func (e *Emitter) selectElement(p *place, index ir.ID) {
	if p.heap != nil {
		e.selectDescriptor(p, index)
		return
	}
	if p.typ.IsScalar() { // every component of its swizzle is the scalar itself
		p.swizzled = types.Invalid
		return
	}
	if p.swizzled != types.Invalid {
		index = e.throughSwizzle(p, index)
	}
	n, isConstant := e.ConstBits(index)
	element := e.p.Types.Element(p.typ)
	switch {
	case !p.isValue:
	case isConstant && (e.specDepth > 0 || e.p.Types.IsBlock(element) || n < uint64(e.p.Types.Length(p.typ).Value) && e.p.Types.Length(p.typ).Spec == 0):
		p.base, p.typ = e.extract(p.base, int(n), element), element
		return
	case p.typ.IsVector() || p.typ.Kind() == types.KindLongVector || p.typ.Kind() == types.KindCoopVector:
		p.base, p.typ = e.Emit(grammar.OpVectorExtractDynamic, e.typeOf(element), p.base, index), element
		return
	default:
		e.spill(p)
	}
	if p.align != 0 {
		e.alignElement(p, element)
	}
	e.descend(p, e.AsIndex(index), element)
}

// throughSwizzle turns an index into a swizzle into one into the vector itself, and drops the swizzle.
func (e *Emitter) throughSwizzle(p *place, index ir.ID) ir.ID {
	count := p.swizzled.Rows()
	p.swizzled = types.Invalid
	if n, isConstant := e.ConstBits(index); isConstant {
		return e.index(int(p.selected[n%4]))
	}
	mark := e.gather()
	for _, component := range p.selected[:count] {
		e.push(e.index(int(component)))
	}
	return e.Emit(grammar.OpVectorExtractDynamic, e.typeOf(types.Int), e.composite(types.Vector(types.Int.Scalar(), count), mark), index)
}

// spill puts a value in memory, which is the only place where an array can have a variable index.
func (e *Emitter) spill(p *place) {
	value := p.base
	if !e.isConstant(value) {
		*p = e.inTemporary(e.temporary(p.typ, 0), p.typ)
		e.Store(p.base, value)
		return
	}
	const class = grammar.StorageClassPrivate
	if e.tables == nil {
		e.tables = map[ir.ID]ir.ID{}
	}
	if e.tables[value] == 0 {
		e.tables[value] = e.Add(grammar.OpVariable, e.Pointer(class, e.Type(value)), ir.Word(class), value)
	}
	*p = place{base: e.tables[value], typ: p.typ, class: class}
}

func (e *Emitter) selectComponents(p *place, x *expr) {
	var selected [4]uint8
	for i := range x.Type.Rows() {
		if selected[i] = uint8(x.Selected(i)); p.swizzled != types.Invalid {
			selected[i] = p.selected[selected[i]]
		}
	}
	switch p.swizzled = types.Invalid; {
	case !x.Type.IsScalar():
		p.swizzled, p.selected = x.Type, selected
	case !p.typ.IsScalar():
		e.selectElement(p, e.index(int(selected[0])))
	}
}

// pointer returns the pointer to a place in memory, without its swizzle.
func (e *Emitter) pointer(p *place) ir.ID {
	if p.depth > 0 {
		var room [2 + len(p.chain)]ir.Word
		words, pointee := append(append(room[:0], p.untyped, p.base), p.chain[:p.depth]...), e.typeIn(p.typ, p.form)
		if p.depth = 0; p.untyped != 0 {
			p.base, p.untyped = e.Emit(grammar.OpUntypedAccessChainKHR, e.Type(p.base), words...), pointee
		} else {
			p.base = e.Emit(grammar.OpAccessChain, e.Pointer(p.class, pointee), words[1:]...)
		}
	}
	if p.heap != nil {
		e.errorf("'%s' is in a descriptor heap, so it can only be indexed", p.heap.Name)
	}
	return p.base
}
