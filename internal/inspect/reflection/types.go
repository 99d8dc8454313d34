package reflection

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Kind is a kind of type.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	Bool
	Int
	Uint
	Float
	Vector
	Matrix
	Array
	Struct
	Pointer
	Image
	Sampler
	SampledImage
	AccelerationStructure
)

// Type describes a type and its layout. Types are shared, and must not be changed.
type Type struct {
	ID   ir.ID
	Kind Kind
	Name string // a struct's debug name, or else GLSL's spelling
	// Size is in bytes, with nothing for a runtime array. It is zero if the type has no layout.
	Size   uint64
	Scalar eval.Scalar // of a number, or of the numbers in a vector or a matrix

	Elem     *Type  // a vector's component, a matrix's column, an array's element, an image's texel component
	Len      Extent // how many of Elem; zero for a runtime array
	Stride   uint32 // between an array's elements, or a matrix's columns or, if RowMajor, rows
	RowMajor bool
	Members  []Member
	Pointee  int // an index into Module.Pointees
	Image    ImageType

	// Nodes counts the types in the tree from here, shared ones each time, up to MaxNodes.
	Nodes int
}

// MaxNodes is where Type.Nodes stops counting.
const MaxNodes = 1 << 24

// maxDepth is SPIR-V's limit on the nesting of structs, with room for arrays between them.
const maxDepth = 1024

// Member describes a member of a struct.
type Member struct {
	Name string
	Type *Type
	Decorations
	// Initial is the JSON value that a loose uniform was declared with, or "".
	Initial string
}

// ImageType describes an image.
type ImageType struct {
	Dim                                   grammar.Dim
	Depth, Arrayed, Multisampled, Storage bool
	Format                                grammar.ImageFormat
}

// innermost returns what is left of a type without its arrays.
func (t *Type) innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// typeKey holds the layout of a matrix too, because SPIR-V keeps that on the member.
type typeKey struct {
	id ir.ID
	matrixLayout
}

type matrixLayout struct {
	stride   uint32
	rowMajor bool
}

func (r *reflector) typeOf(id ir.ID) *Type { return r.describe(typeKey{id: id}, 0) }

func (r *reflector) describe(key typeKey, depth int) *Type {
	m, id := r.m, key.id
	op := m.Op(id)
	if op != grammar.OpTypeMatrix && op != grammar.OpTypeArray && op != grammar.OpTypeRuntimeArray {
		key.matrixLayout = matrixLayout{}
	}
	if t := r.types[key]; t != nil {
		return t
	}
	t := &Type{ID: id, Name: strings.TrimPrefix(op.String(), "OpType"), Nodes: 1}
	if depth > maxDepth || r.err != nil {
		r.failf("a type holds itself, or is nested more than %d deep", maxDepth)
		return t
	}
	element := func() *Type { return r.describe(typeKey{m.Arg(id, 0), key.matrixLayout}, depth+1) }
	switch op {
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		r.scalar(t)
	case grammar.OpTypeVector:
		t.setVector(element(), Extent{Value: uint64(m.Arg(id, 1))})
	case grammar.OpTypeVectorIdEXT:
		t.setVector(element(), r.extent(m.Arg(id, 1)))
	case grammar.OpTypeMatrix:
		t.setMatrix(element(), uint64(m.Arg(id, 1)), key.matrixLayout)
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		r.array(t, element())
	case grammar.OpTypeStruct:
		r.structure(t, depth)
	case grammar.OpTypePointer:
		t.Kind, t.Size, t.Name = Pointer, 8, "pointer"
		r.pointers = append(r.pointers, t)
	case grammar.OpTypeImage:
		r.image(t, element())
	case grammar.OpTypeSampledImage:
		if image := element(); image.Kind == Image {
			t.Kind, t.Elem, t.Image, t.Name = SampledImage, image.Elem, image.Image, imageName("sampler", image)
		}
	case grammar.OpTypeSampler:
		t.Kind, t.Name = Sampler, "sampler"
	case grammar.OpTypeAccelerationStructureKHR:
		t.Kind, t.Name = AccelerationStructure, "accelerationStructureEXT"
	case ir.OpPending:
		t.Name = "unknown"
	}
	if t.Elem != nil {
		t.Nodes = min(1+t.Elem.Nodes, MaxNodes)
	}
	r.types[key] = t
	return t
}

func (r *reflector) describePointees() {
	for i := 0; i < len(r.pointers); i++ { // describing one may find more
		pointee := r.typeOf(r.m.Pointee(r.pointers[i].ID))
		r.pointers[i].Pointee, r.Pointees = len(r.Pointees), append(r.Pointees, pointee)
		if pointee.Kind == Struct && pointee.Name != "" {
			r.pointers[i].Name = pointee.Name
		}
	}
}

func (r *reflector) scalar(t *Type) {
	m := r.m
	shape, _ := eval.TypeOf(m, t.ID)
	t.Scalar, t.Size = shape.Scalar, uint64(m.Width(t.ID)/8)
	switch t.Name = scalarNames[t.Scalar].name; {
	case m.IsBool(t.ID):
		t.Kind = Bool
	case m.IsFloat(t.ID):
		t.Kind = Float
	case m.IsSigned(t.ID):
		t.Kind = Int
	default:
		t.Kind = Uint
	}
}

func (t *Type) setVector(component *Type, length Extent) {
	t.Kind, t.Elem, t.Scalar, t.Len, t.Size = Vector, component, component.Scalar, length, component.Size*length.Value
	t.Name = scalarNames[t.Scalar].prefix + "vec" + strconv.FormatUint(length.Value, 10)
}

func (t *Type) setMatrix(column *Type, columns uint64, layout matrixLayout) {
	t.Kind, t.Elem, t.Scalar, t.Len.Value, t.Stride, t.RowMajor = Matrix, column, column.Scalar, columns, layout.stride, layout.rowMajor
	rows := column.Len.Value
	if t.Size = uint64(t.Stride) * columns; t.RowMajor {
		t.Size = uint64(t.Stride) * rows
	}
	if t.Name = scalarNames[t.Scalar].prefix + "mat" + strconv.FormatUint(columns, 10); rows != columns {
		t.Name += "x" + strconv.FormatUint(rows, 10)
	}
}

func (r *reflector) array(t, element *Type) {
	t.Kind, t.Elem = Array, element
	t.Stride, _ = r.index.Value(t.ID, grammar.DecorationArrayStride)
	length := ""
	if r.m.Op(t.ID) == grammar.OpTypeArray {
		t.Len = r.extent(r.m.Arg(t.ID, 1))
		length = strconv.FormatUint(t.Len.Value, 10)
	}
	t.Size = uint64(t.Stride) * t.Len.Value
	base := element.innermost().Name
	t.Name = base + "[" + length + "]" + strings.TrimPrefix(element.Name, base)
}

func (r *reflector) structure(t *Type, depth int) {
	m := r.m
	t.Kind, t.Name, t.Members = Struct, r.index.Name(t.ID), make([]Member, len(m.Args(t.ID)))
	layouts := make([]matrixLayout, len(t.Members))
	for d := range r.index.Decorations(t.ID) {
		if d.Member < 0 || d.Member >= len(t.Members) {
			continue
		}
		switch member := &t.Members[d.Member]; d.Kind {
		case grammar.DecorationMatrixStride:
			layouts[d.Member].stride = uint32(d.Params[0])
		case grammar.DecorationRowMajor:
			layouts[d.Member].rowMajor = true
		default:
			member.apply(d)
		}
	}
	for i, name := range r.index.MemberNames(t.ID) {
		if i < len(t.Members) && t.Members[i].Name == "" {
			t.Members[i].Name = name
		}
	}
	if t.Name == DefaultBlockName {
		initial := InitialValues(m)
		for i := range t.Members {
			t.Members[i].Initial = initial[t.Members[i].Name]
		}
	}
	for i := range t.Members {
		member := &t.Members[i]
		member.Type = r.describe(typeKey{m.Arg(t.ID, i), layouts[i]}, depth+1)
		t.Nodes = min(t.Nodes+member.Type.Nodes, MaxNodes)
		if member.Offset.Set {
			t.Size = max(t.Size, uint64(member.Offset.Value)+member.Type.Size)
		}
	}
}

func (r *reflector) image(t, texel *Type) {
	args := r.m.Args(t.ID)
	const withoutSampler = 2
	t.Kind, t.Elem = Image, texel
	t.Image = ImageType{grammar.Dim(args[1]), args[2] == 1, args[3] != 0, args[4] != 0, args[5] == withoutSampler, grammar.ImageFormat(args[6])}
	switch {
	case t.Image.Dim == grammar.DimSubpassData:
		t.Image.Storage, t.Name = false, imageName("subpassInput", t)
	case t.Image.Storage:
		t.Name = imageName("image", t)
	default:
		t.Name = imageName("texture", t)
	}
}
