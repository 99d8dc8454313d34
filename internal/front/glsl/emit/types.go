package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// form is what a type in SPIR-V depends on, besides the type in GLSL. The zero value is
// that of values; memory with an explicit layout, and images with a format, have others.
type form struct {
	types.Arrangement
	format grammar.ImageFormat
	size   uint32 // of a descriptor in a heap, if the shader gives it
	use    use    // with a fifth field, Go would not keep a form in registers
}

// use is a way of using something that shows in its type.
type use uint8

const (
	compared      use = 1 + iota // a texture is sampled with comparison
	coherentBlock                // a block is reached through a coherent reference
)

func (f form) laidOut() bool { return f.Rules != layout.None }

// of returns the form of a member of something that has this form.
func (f form) of(member *types.Member) form {
	return form{Arrangement: f.Of(member), format: grammar.ImageFormat(member.Layout.Value(types.Format)), size: member.Layout.Value(types.DescriptorSize)}
}

// derivedType remembers the SPIR-V type for one form of a type from the Table.
type derivedType struct {
	form
	id   ir.ID
	next int32
}

const numNumericTypes = 16 * 4 * 4

// typeOf returns the type of values.
func (e *Emitter) typeOf(typ types.Type) ir.ID {
	if !typ.IsNumeric() {
		return e.typeIn(typ, form{})
	}
	known := &e.numeric[int(typ.Scalar())<<4|(typ.Rows()-1)<<2|(typ.Columns()-1)]
	if *known == 0 {
		*known = e.numericType(typ)
	}
	return *known
}

func (e *Emitter) numericType(typ types.Type) ir.ID {
	switch s := typ.Scalar(); {
	case typ.IsMatrix():
		return e.Matrix(e.typeOf(types.Vector(s, typ.Rows())), typ.Columns())
	case typ.IsVector():
		return e.Vector(e.typeOf(types.Scalar(s)), typ.Rows())
	default:
		return s.TypeIn(e.Module)
	}
}

// stored returns the type that memory of the given form has for a scalar or a vector.
func (e *Emitter) stored(typ types.Type, f form) types.Type {
	if f.laidOut() && typ.Scalar() == eval.Bool {
		return e.p.Types.WithScalar(typ, eval.Uint32)
	}
	return typ
}

// typeIn returns a type in the given form.
func (e *Emitter) typeIn(typ types.Type, f form) ir.ID {
	switch kind := typ.Kind(); {
	case kind == types.KindNumeric:
		return e.typeOf(e.stored(typ, f))
	case kind < types.KindArray:
		return e.simpleType(typ, f)
	case typ.IsGeneric():
		if f.laidOut() && e.p.Types.Length(typ).Spec != 0 {
			e.errorf("a vector whose length is a specialization constant cannot be in a block")
		}
		return e.genericType(e.stored(typ, f))
	case kind == types.KindReference && e.p.Types.Reference(typ).Descriptor:
		return e.bufferDescriptor(e.p.Types.Reference(typ).Block)
	case kind == types.KindReference:
		return e.referenceType(typ)
	case kind == types.KindIntrinsic:
		in := e.p.Types.Intrinsic(typ)
		return e.intrinsicType(&in)
	}
	if f = e.relevant(typ, f); e.known(typ, f) != 0 {
		return e.known(typ, f)
	}
	if typ.IsArray() {
		return e.arrayType(typ, f)
	}
	return e.structType(typ, f)
}

// relevant drops the parts of a form that make no difference to an array or a struct.
func (e *Emitter) relevant(typ types.Type, f form) form {
	if e.p.Types.IsBlock(typ) {
		return form{Arrangement: e.p.Types.Struct(typ).Block.Arrangement()}
	}
	f.RowMajor = f.RowMajor && e.p.Types.Holds(typ, types.HoldsMatrix)
	return f
}

func (e *Emitter) known(typ types.Type, f form) ir.ID {
	if heads := e.derivedHead[typ.Kind()]; typ.Index() < len(heads) {
		for at := heads[typ.Index()]; at != 0; at = e.derived[at-1].next {
			if e.derived[at-1].form == f {
				return e.derived[at-1].id
			}
		}
	}
	return 0
}

func (e *Emitter) remember(typ types.Type, f form, id ir.ID) ir.ID {
	heads := &e.derivedHead[typ.Kind()]
	if missing := typ.Index() + 1 - len(*heads); missing > 0 {
		*heads = append(*heads, make([]int32, missing)...)
	}
	e.derived = append(e.derived, derivedType{f, id, (*heads)[typ.Index()]})
	(*heads)[typ.Index()] = int32(len(e.derived))
	return id
}

func (e *Emitter) sizeConstant(size types.Size) ir.ID {
	if size.Spec == 0 {
		return e.ConstUint(size.Value)
	}
	// The checker brought the default within bounds, in case it is specialized. One such as true ? 0 : N cannot be.
	id := e.constantOf(&e.p.Specs[size.Spec])
	if fixed, known := e.ConstBits(id); known && fixed != uint64(size.Value) {
		e.errorf("a size is out of range, whatever its specialization constants are")
	}
	return id
}

func (e *Emitter) arrayType(typ types.Type, f form) ir.ID {
	array := e.p.Types.Array(typ)
	op, args := grammar.OpTypeRuntimeArray, append(make([]ir.Word, 0, 2), e.typeIn(array.Element, f))
	if id := e.known(typ, f); id != 0 { // the element has led back here, through a reference
		return id
	}
	if array.Length != (types.Size{}) {
		op, args = grammar.OpTypeArray, append(args, e.sizeConstant(array.Length))
	}
	if !f.laidOut() {
		return e.remember(typ, f, e.Intern(op, 0, args...))
	}
	var stride ir.ID
	if e.p.Types.Holds(typ, types.HoldsOpaque) { // before the type, as the operand of its decoration must be
		stride = e.heapStride(array.Element, f)
	}
	id := e.Add(op, 0, args...)
	if e.p.Types.Holds(typ, types.HoldsOpaque) {
		e.Add(grammar.OpDecorateId, 0, id, ir.Word(grammar.DecorationArrayStrideIdEXT), stride)
	} else {
		_, bytes := e.p.Types.Extent(typ, f.Arrangement)
		e.Decorate(id, grammar.DecorationArrayStride, ir.Word(bytes))
	}
	return e.remember(typ, f, id)
}

func (e *Emitter) structType(typ types.Type, f form) ir.ID {
	s, mark := e.p.Types.Struct(typ), e.gather()
	for i := range s.Members {
		e.push(e.typeIn(s.Members[i].Type, f.of(&s.Members[i])))
		e.declareDecorationOperands(s.Members[i].SPIRV)
	}
	var heapOffsets []ir.ID
	if f.laidOut() && s.Content&types.HoldsOpaque != 0 {
		heapOffsets, _ = e.heapLayout(s, f)
	}
	members := e.take(mark)
	if id := e.known(typ, f); id != 0 { // a member has led back here, through a reference
		return id
	}
	id := e.remember(typ, f, e.Add(grammar.OpTypeStruct, 0, members...))
	if s.Name != "" {
		e.Name(id, s.Name)
	}
	if s.IsBlock() && (!s.Block.Storage.IsHeap() || s.Content&types.HoldsUnsized != 0) {
		e.decorateBlock(id, &s.Block)
	}
	var offsets []uint64
	if f.laidOut() {
		offsets = e.p.Types.StructLayout(typ, f.Arrangement).Offsets
	}
	for i := range s.Members {
		member := &s.Members[i]
		if e.MemberName(id, i, member.Name); heapOffsets != nil {
			e.Add(grammar.OpMemberDecorateIdEXT, 0, id, ir.Word(i), ir.Word(grammar.DecorationOffsetIdEXT), heapOffsets[i])
		} else if f.laidOut() {
			e.DecorateMember(id, i, grammar.DecorationOffset, ir.Word(offsets[i]))
		}
		if f.laidOut() {
			e.decorateMatrix(id, i, e.p.Types.Base(member.Type), f.Of(member))
		}
		e.decorate(decorated{id, i}, &member.Qualifiers, member.Type, member.Builtin)
		if f.use == coherentBlock && !member.Flags.Has(types.AnyCoherent|types.Volatile) {
			e.DecorateMember(id, i, grammar.DecorationCoherent)
		}
	}
	return id
}

func (e *Emitter) decorateBlock(id ir.ID, q *types.Qualifiers) {
	if q.Storage == types.Buffer && e.storageClass(q, types.Void) == grammar.StorageClassUniform {
		e.Decorate(id, grammar.DecorationBufferBlock)
	} else {
		e.Decorate(id, grammar.DecorationBlock)
	}
}

func (e *Emitter) decorateMatrix(id ir.ID, member int, typ types.Type, a types.Arrangement) {
	if !typ.IsMatrix() {
		return
	}
	order := grammar.DecorationColMajor
	if a.RowMajor {
		order = grammar.DecorationRowMajor
	}
	_, stride := e.p.Types.Extent(typ, a)
	e.DecorateMember(id, member, order)
	e.DecorateMember(id, member, grammar.DecorationMatrixStride, ir.Word(stride))
}

// referenceType declares its pointer ahead, because the block may hold references to its own kind.
func (e *Emitter) referenceType(typ types.Type) ir.ID {
	if id := e.known(typ, form{}); id != 0 {
		return id
	}
	const class = ir.Word(grammar.StorageClassPhysicalStorageBuffer)
	id, r := e.remember(typ, form{}, e.Reserve()), e.p.Types.Reference(typ)
	if r.Block == types.Invalid {
		e.errorf("the block '%s' is declared but never defined", r.Name)
		return id
	}
	e.Add(grammar.OpTypeForwardPointer, 0, id, class)
	e.Define(id, grammar.OpTypePointer, 0, class, e.typeOf(r.Block))
	e.Sections[ir.Globals] = append(e.Sections[ir.Globals], id)
	return id
}
