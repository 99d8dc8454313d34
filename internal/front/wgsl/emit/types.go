package emit

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// view is a way to declare a type. An array or a struct is a different SPIR-V type in each.
type view uint8

const (
	plain   view = iota // values, and memory that the host does not see
	laidOut             // with WGSL's offsets and strides
	std140              // likewise, but a narrow matrix is its columns, which Vulkan's uniform buffers need
	numViews
)

// numericTypes is more than any numeric type.
const numericTypes = 5 << 6

type typeCache struct {
	numeric    [numericTypes]ir.ID
	small      [16]ir.ID // the unsigned constants
	composites [][numViews]ir.ID
	fit        []verdict // beside composites: whether it can be declared in std140
	constants  map[constant.Operand]ir.ID
}

func (c *typeCache) reset(p *program.Program) {
	clear(c.numeric[:])
	clear(c.small[:])
	c.composites, c.fit = ir.Zeroed(c.composites, p.Types.Len()), ir.Zeroed(c.fit, p.Types.Len())
	clear(c.constants)
}

// typeOf returns the type of values.
func (e *Emitter) typeOf(t types.Type) ir.ID {
	if t < numericTypes && e.types.numeric[t] != 0 {
		return e.types.numeric[t]
	}
	return e.findType(t)
}

func (e *Emitter) findType(t types.Type) ir.ID {
	if t >= numericTypes {
		return e.typeIn(t, plain)
	}
	e.types.numeric[t] = e.numericType(t)
	return e.types.numeric[t]
}

func (e *Emitter) numericType(t types.Type) ir.ID {
	switch {
	case t.IsMatrix():
		return e.b.Matrix(e.typeOf(t.Column()), t.Cols())
	case t.IsVector():
		return e.b.Vector(e.typeOf(t.Scalar()), t.Rows())
	case t == types.Bool:
		return e.b.Bool()
	case t.IsInt():
		return e.b.Int(32, t == types.I32)
	case t == types.F16:
		e.b.Capability(grammar.CapabilityFloat16) // which "enable f16" promises, even if the numbers are only copied
	}
	return e.b.Float(t.EvalScalar().Bits())
}

func (e *Emitter) typeIn(t types.Type, v view) ir.ID {
	switch t.Kind() {
	case types.Numeric:
		if v == std140 && e.isNarrow(t) {
			return e.columnsType(t)
		}
		return e.typeOf(t)
	case types.Atomic:
		return e.typeOf(t.Scalar())
	case types.Samplers:
		return e.b.Intern(grammar.OpTypeSampler, 0)
	case types.Textures:
		return e.imageType(t.Texture())
	case types.Nothing:
		return e.b.Void()
	}
	if e.types.composites[t.Index()][v] == 0 {
		var id ir.ID
		if t.Kind() == types.Array {
			id = e.arrayType(t, v)
		} else {
			id = e.structType(t, v)
		}
		e.types.composites[t.Index()][v] = id
	}
	return e.types.composites[t.Index()][v]
}

func (e *Emitter) imageType(x types.Texture) ir.ID {
	image := build.ImageType{
		Texel: e.typeOf(x.Texel), Dim: x.Family.Dim(), Depth: x.Family.Is(types.Depth), Arrayed: x.Family.Is(types.Arrayed),
		Multisampled: x.Family.Is(types.Multisampled), Storage: x.Family.Is(types.Stored),
	}
	if image.Storage {
		image.Format = types.Formats[x.Format].SPIRV
	}
	return image.ID(e.module)
}

// lengthOf returns the length of an array as a constant or a specialization constant, or zero if it has none.
func (e *Emitter) lengthOf(array types.Type) ir.ID {
	if sizer := e.Types.Sizer(array); sizer != 0 {
		return e.specialized(syntax.ID(sizer))
	}
	if n := e.Types.NumParts(array); n != 0 {
		return e.uint(uint32(n))
	}
	return 0
}

func (e *Emitter) arrayType(t types.Type, v view) (id ir.ID) {
	switch elem, length := e.typeIn(e.Types.Elem(t), v), e.lengthOf(t); {
	case v == plain:
		return e.b.Intern(grammar.OpTypeArray, 0, elem, length)
	case length == 0:
		id = e.b.Add(grammar.OpTypeRuntimeArray, 0, elem)
	default:
		id = e.b.Add(grammar.OpTypeArray, 0, elem, length)
	}
	e.b.Decorate(id, grammar.DecorationArrayStride, ir.Word(e.Types.Stride(t)))
	return id
}

func (e *Emitter) structType(t types.Type, v view) ir.ID {
	members := e.Types.Members(t)
	if v == std140 {
		members = e.splitNarrow(members)
	}
	id := e.declareStruct(e.Types.String(t), members, v)
	if decl := syntax.ID(e.Types.Declaration(t)); decl != 0 {
		e.b.SetPos(id, e.pos(decl))
	}
	return id
}

func (e *Emitter) declareStruct(name string, members []types.Member, v view) ir.ID {
	mark := len(e.words)
	for _, m := range members {
		e.push(e.typeIn(m.Type, v))
	}
	id := e.b.Add(grammar.OpTypeStruct, 0, e.pop(mark)...)
	e.b.Name(id, name)
	for i, m := range members {
		if e.b.MemberName(id, i, m.Name); v == plain {
			continue
		}
		e.b.DecorateMember(id, i, grammar.DecorationOffset, ir.Word(m.Offset))
		t := m.Type
		for t.Kind() == types.Array {
			t = e.Types.Elem(t)
		}
		if t.IsMatrix() && (v != std140 || !e.isNarrow(t)) {
			e.b.DecorateMember(id, i, grammar.DecorationColMajor)
			e.b.DecorateMember(id, i, grammar.DecorationMatrixStride, ir.Word(e.Types.Stride(t)))
		}
	}
	return id
}

// isNarrow reports whether a type is a matrix whose columns are closer than std140 allows.
func (e *Emitter) isNarrow(t types.Type) bool {
	return t.IsMatrix() && (t.Rows() == 2 || t.Scalar() == types.F16)
}

// splitNarrow replaces each narrow matrix with its columns.
func (e *Emitter) splitNarrow(members []types.Member) []types.Member {
	if !slices.ContainsFunc(members, func(m types.Member) bool { return e.isNarrow(m.Type) }) {
		return members
	}
	split := make([]types.Member, 0, len(members))
	for _, m := range members {
		if !e.isNarrow(m.Type) {
			split = append(split, m)
			continue
		}
		for i := range uint64(m.Type.Cols()) {
			split = append(split, types.Member{Name: fmt.Sprintf("%s_%d", m.Name, i), Type: m.Type.Column(), Offset: m.Offset + i*e.Types.Stride(m.Type)})
		}
	}
	return split
}

// columnsType returns the struct that stands for a narrow matrix that is no member.
func (e *Emitter) columnsType(t types.Type) ir.ID {
	return e.once(helperKey{kind: columnsStruct, typ: t}, func() ir.ID {
		name := fmt.Sprintf("mat%dx%d_%s", t.Cols(), t.Rows(), t.Scalar())
		return e.declareStruct(name, e.splitNarrow([]types.Member{{Name: "column", Type: t}}), std140)
	})
}

func (e *Emitter) uint(n uint32) ir.ID {
	if n < uint32(len(e.types.small)) && e.types.small[n] != 0 {
		return e.types.small[n]
	}
	id := e.b.Const(e.typeOf(types.U32), uint64(n))
	if n < uint32(len(e.types.small)) {
		e.types.small[n] = id
	}
	return id
}

// filled returns the scalar or vector constant with a number in every component.
func (e *Emitter) filled(t types.Type, number float64) ir.ID {
	scalar := t.EvalScalar()
	if t.IsFloat() {
		return build.Filled(e.b, e.typeOf(t), scalar.FromFloat(number))
	}
	return build.Filled(e.b, e.typeOf(t), uint64(int64(number))&scalar.Mask())
}

func (e *Emitter) constant(x constant.Operand) ir.ID {
	typ, shared := e.typeOf(x.Type), !x.Type.IsNumeric()
	switch {
	case x.Type.IsScalar():
		return e.b.Const(typ, e.Constants.Components(x)[0])
	case shared && x.Value == constant.Zero:
		return e.b.Null(typ)
	case shared && e.types.constants[x] != 0:
		return e.types.constants[x]
	}
	mark := len(e.words)
	if x.Type.IsVector() {
		scalar := e.typeOf(x.Type.Scalar())
		for _, bits := range e.Constants.Components(x) {
			e.push(e.b.Const(scalar, bits))
		}
	} else {
		for i := range e.Types.NumParts(x.Type) {
			e.push(e.constant(e.Constants.Part(x, i)))
		}
	}
	id := e.b.Intern(grammar.OpConstantComposite, typ, e.pop(mark)...)
	if shared {
		if e.types.constants == nil {
			e.types.constants = map[constant.Operand]ir.ID{}
		}
		e.types.constants[x] = id
	}
	return id
}

func (e *Emitter) zero(t types.Type) ir.ID {
	return e.constant(constant.Operand{Type: t, Value: constant.Zero})
}
