package analysis

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxDepth is SPIR-V's limit on the nesting of structs, with room for arrays between them.
const maxDepth = 1024

// TypeOf returns the type of an instruction's result, or nil if it has none.
func (a *Info) TypeOf(id ir.ID) *Type { return a.Type(a.Module.Type(id)) }

// Type describes the type that id declares. It returns nil for zero.
func (a *Info) Type(id ir.ID) *Type {
	if t := a.types.Get(id); t != nil || id == 0 {
		return t
	}
	t := a.describe(id)
	for a.depth == 0 && len(a.pointers) > 0 { // last, because a struct may hold a pointer to itself
		pointer := a.pointers[len(a.pointers)-1]
		a.pointers = a.pointers[:len(a.pointers)-1]
		pointer.Elem = a.describe(a.Module.Pointee(pointer.ID))
	}
	return t
}

func (a *Info) describe(id ir.ID) *Type {
	if t := a.types.Get(id); t != nil {
		return t
	}
	if id == 0 {
		return &Type{}
	}
	var t *Type
	if a.depth++; a.depth <= maxDepth {
		t = a.newType(id)
	} else {
		a.failf("a type holds itself, or is nested more than %d deep", maxDepth)
		t = &Type{}
	}
	a.depth--
	t.ID = id
	a.types.Set(id, t)
	return t
}

func (a *Info) newType(id ir.ID) *Type {
	m := a.Module
	switch m.Op(id) {
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		if shape, ok := eval.TypeOf(m, id); ok {
			return NumberType(shape.Scalar)
		}
	case grammar.OpTypeVector:
		return a.newVector(id, Extent{Value: uint64(m.Arg(id, 1))})
	case grammar.OpTypeVectorIdEXT:
		return a.newVector(id, a.Extent(m.Arg(id, 1)))
	case grammar.OpTypeMatrix:
		column := a.describe(m.Arg(id, 0))
		return list(id, Matrix, column, Extent{Value: uint64(m.Arg(id, 1))}, column.Step())
	case grammar.OpTypeArray:
		return a.newArray(id, a.describe(m.Arg(id, 0)), a.Extent(m.Arg(id, 1)))
	case grammar.OpTypeRuntimeArray:
		return a.newArray(id, a.describe(m.Arg(id, 0)), Extent{})
	case grammar.OpTypeStruct:
		return a.newStruct(id)
	case grammar.OpTypePointer:
		t := NumberType(eval.Uint64)
		t.Kind, a.pointers = Pointer, append(a.pointers, t)
		return t
	case grammar.OpTypeImage:
		return a.newImage(id)
	case grammar.OpTypeSampledImage:
		if image := a.describe(m.Arg(id, 0)); image.Kind == Image {
			return &Type{Kind: SampledImage, Elem: image.Elem, Image: image.Image, Slots: 1}
		}
	case grammar.OpTypeSampler:
		return &Type{Kind: Sampler, Slots: 1}
	case grammar.OpTypeAccelerationStructureKHR:
		return &Type{Kind: AccelerationStructure}
	}
	return &Type{}
}

func (a *Info) newVector(id ir.ID, length Extent) *Type {
	component := a.describe(a.Module.Arg(id, 0))
	t := list(id, Vector, component, length, component.Step())
	t.Declared.Size = component.Declared.Size * length.Value
	return t
}

func (a *Info) newArray(id ir.ID, elem *Type, length Extent) *Type {
	declared, given := a.Index.Value(id, grammar.DecorationArrayStride)
	stride := elem.Step()
	if given {
		stride = capped(uint64(declared))
	}
	t := list(id, Array, elem, length, stride)
	t.Declared.Stride, t.Declared.Size = declared, uint64(declared)*length.Value
	return t
}

func (a *Info) newImage(id ir.ID) *Type {
	const withoutSampler = 2
	arg := func(n int) ir.Word { return a.Module.Arg(id, n) }
	texel := a.describe(arg(0))
	return &Type{Kind: Image, Elem: texel, Slots: 1, Image: ImageType{
		Component: texel.Scalar, Dim: grammar.Dim(arg(1)), Depth: arg(2) == 1, Arrayed: arg(3) != 0, Multisampled: arg(4) != 0,
		Storage: arg(5) == withoutSampler, Format: grammar.ImageFormat(arg(6)),
	}}
}

func (a *Info) newStruct(id ir.ID) *Type {
	t := &Type{Kind: Struct, StructName: a.Index.Name(id), Members: make([]Member, len(a.Module.Args(id)))}
	layouts := make([]matrixLayout, len(t.Members))
	for d := range a.Index.Decorations(id) {
		switch {
		case d.Member < 0 || d.Member >= len(t.Members):
		case d.Kind == grammar.DecorationMatrixStride && len(d.Params) > 0:
			layouts[d.Member].stride = uint32(d.Params[0])
		case d.Kind == grammar.DecorationRowMajor:
			layouts[d.Member].rowMajor = true
		default:
			t.Members[d.Member].apply(d)
		}
	}
	for i, name := range a.Index.MemberNames(id) {
		if i < len(t.Members) && t.Members[i].Name == "" {
			t.Members[i].Name = name
		}
	}
	for i := range t.Members {
		member := &t.Members[i]
		member.Type = a.withMatrixLayout(a.describe(a.Module.Arg(id, i)), layouts[i])
		member.Offset, member.Slot = roundUp(t.Size, member.align), t.Slots
		if offset := member.DeclaredOffset; offset.Set {
			member.Offset = capped(uint64(offset.Value))
			t.Declared.Size = max(t.Declared.Size, uint64(offset.Value)+member.Declared.Size)
		}
		t.specialized = t.specialized || member.specialized
		t.Size = max(t.Size, capped(uint64(member.Offset)+uint64(member.Size)))
		t.Slots, t.align = capped(uint64(t.Slots)+uint64(member.Slots)), max(t.align, member.align)
	}
	return t
}

type matrixLayout struct {
	stride   uint32
	rowMajor bool
}

type matrixKey struct {
	plain *Type
	matrixLayout
}

// withMatrixLayout lays out a matrix, or an array of them.
func (a *Info) withMatrixLayout(plain *Type, l matrixLayout) *Type {
	if l == (matrixLayout{}) || plain.Innermost().Kind != Matrix || plain.Innermost().Elem.Kind != Vector {
		return plain
	}
	key := matrixKey{plain, l}
	if a.matrices[key] == nil {
		if a.matrices == nil {
			a.matrices = map[matrixKey]*Type{}
		}
		if plain.Kind == Array {
			a.matrices[key] = a.newArray(plain.ID, a.withMatrixLayout(plain.Elem, l), plain.Declared.Length)
		} else {
			a.matrices[key] = newMatrix(plain, l)
		}
	}
	return a.matrices[key]
}

func newMatrix(plain *Type, l matrixLayout) *Type {
	column, stride, vectors := plain.Elem, capped(uint64(l.stride)), plain.Len
	switch {
	case l.stride == 0:
		stride = plain.Stride
	case l.rowMajor: // the two strides change places
		spread := list(column.ID, Vector, column.Elem, column.Declared.Length, stride)
		spread.Declared = column.Declared
		column, stride, vectors = spread, column.Stride, column.Len
	}
	t := list(plain.ID, Matrix, column, plain.Declared.Length, stride)
	t.Declared.Stride, t.Declared.RowMajor, t.Declared.Size = l.stride, l.rowMajor, uint64(l.stride)*uint64(vectors)
	return t
}
