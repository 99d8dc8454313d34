package glsl

import (
	"hash/fnv"
	"math"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// types holds the structs that have been named. SPIR-V has a struct for each layout, and GLSL one for all.
type types struct {
	structs map[string]*namedStruct // by source name and members
	// varying lists the structs that OpenGL matches between stages, by their own and their members' names.
	varying map[ir.ID]bool

	references map[ir.ID]string // the name of the pointer to each block
	undeclared []ir.ID          // those blocks, in the order that they were named
}

type namedStruct struct{ name, text string }

// number describes a type of scalar.
type number struct {
	name, prefix, suffix string // of the type, of its vectors, and of its literals
	need                 *feature
	// The functions that give a float's bits as an unsigned integer, and back.
	toBits, fromBits string
}

var numbers = [...]number{
	eval.Bool:    {name: "bool", prefix: "b"},
	eval.Int8:    {name: "int8_t", prefix: "i8", need: &octets},
	eval.Uint8:   {name: "uint8_t", prefix: "u8", need: &octets},
	eval.Int16:   {name: "int16_t", prefix: "i16", need: &shorts},
	eval.Uint16:  {name: "uint16_t", prefix: "u16", need: &shorts},
	eval.Int32:   {name: "int", prefix: "i"},
	eval.Uint32:  {name: "uint", prefix: "u", suffix: "u", need: &integers},
	eval.Int64:   {name: "int64_t", prefix: "i64", suffix: "l", need: &longs},
	eval.Uint64:  {name: "uint64_t", prefix: "u64", suffix: "ul", need: &longs},
	eval.Float16: {"float16_t", "f16", "hf", &halves, "float16BitsToUint16", "uint16BitsToFloat16"},
	eval.Float32: {"float", "", "", nil, "floatBitsToUint", "uintBitsToFloat"},
	eval.Float64: {"double", "d", "lf", &doubles, "doubleBitsToUint64", "uint64BitsToDouble"},

	eval.BFloat16:  {"bfloat16_t", "bf16", "", &brainFloats, "bfloat16BitsToUintEXT", "uintBitsToBFloat16EXT"},
	eval.FloatE5M2: {"floate5m2_t", "fe5m2", "", &floatsE5M2, "floate5m2BitsToUintEXT", "uintBitsToFloate5m2EXT"},
	eval.FloatE4M3: {"floate4m3_t", "fe4m3", "", &floatsE4M3, "floate4m3BitsToUintEXT", "uintBitsToFloate4m3EXT"},
}

var (
	brainFloats = feature{name: "bfloat16", vulkan: "GL_EXT_bfloat16"}
	floatsE5M2  = feature{name: "8-bit floats", vulkan: "GL_EXT_float_e5m2"}
	floatsE4M3  = feature{name: "8-bit floats", vulkan: "GL_EXT_float_e4m3"}
)

// scalar returns the type of a type's components, and turns on what that needs.
func (w *writer) scalar(typ ir.ID) eval.Scalar {
	t, ok := eval.TypeOf(w.m, w.m.Scalar(typ))
	if !ok {
		w.refuse(typ, "numbers of this width or encoding")
	}
	if need := numbers[t.Scalar].need; need != nil {
		w.need(need, w.usage.firstOf(w.m, typ))
	}
	return t.Scalar
}

// SpellType spells a type, and declares it if it is a struct or a buffer reference.
func (w *writer) SpellType(typ ir.ID) string {
	m := w.m
	switch m.Op(typ) {
	case grammar.OpTypeVoid:
		return "void"
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		return numbers[w.scalar(typ)].name
	case grammar.OpTypeVector:
		if count := m.Components(typ); count >= 2 && count <= 4 {
			return numbers[w.scalar(typ)].prefix + "vec" + strconv.Itoa(count)
		}
		w.need(&longVectors, typ)
		return "vector<" + w.p.TypeName(m.Arg(typ, 0)) + ", " + strconv.Itoa(m.Components(typ)) + ">"
	case grammar.OpTypeVectorIdEXT:
		w.need(&longVectors, typ)
		return "vector<" + w.p.TypeName(m.Arg(typ, 0)) + ", " + w.length(m.Arg(typ, 1)) + ">"
	case grammar.OpTypeMatrix:
		columns, rows := int(m.Arg(typ, 1)), m.Components(m.Arg(typ, 0))
		name := numbers[w.scalar(typ)].prefix + "mat" + strconv.Itoa(columns)
		if rows == columns {
			return name
		}
		w.need(&oblongMatrices, w.usage.firstOf(m, typ))
		return name + "x" + strconv.Itoa(rows)
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		return w.p.TypeName(m.WithoutArrays(typ)) + w.dimensions(typ)
	case grammar.OpTypeStruct:
		return w.structName(typ)
	case grammar.OpTypePointer:
		return w.referenceName(typ)
	case grammar.OpTypeCooperativeMatrixKHR:
		return w.cooperativeMatrixName(typ)
	}
	return w.opaqueName(typ)
}

// length spells the constant that is a length.
func (w *writer) length(id ir.ID) string {
	if n, ok := w.m.ConstBits(id); ok {
		return strconv.FormatUint(n, 10)
	}
	return w.p.Capture(func() { w.p.Expr(id) })
}

// arrayLength spells out a computed length, since glslang checks constant indexes against a wrong default if that
// has a name. But arrays are of one type only if their lengths have one name, so an array that is a value keeps it.
func (w *writer) arrayLength(typ ir.ID) string {
	length := w.m.Arg(typ, 1)
	if w.m.Op(length) != grammar.OpSpecConstantOp || w.usage.isValue(w.m, length) {
		return w.length(length)
	}
	return w.p.Capture(func() { w.p.Initializer(length) })
}

func (w *writer) dimensions(typ ir.ID) (text string) {
	for m := w.m; m.IsArray(typ); typ = m.Arg(typ, 0) {
		if text != "" {
			w.need(&nestedArrays, w.usage.firstOf(m, typ))
		}
		if m.Op(typ) == grammar.OpTypeRuntimeArray {
			text += "[]"
		} else {
			text += "[" + w.arrayLength(typ) + "]"
		}
	}
	return text
}

func (w *writer) declarator(typ ir.ID, name string) string {
	return w.p.TypeName(w.m.WithoutArrays(typ)) + " " + name + w.dimensions(typ)
}

// precision returns the qualifier for a declaration. Numbers are highp by default, but most images have no default in ES.
func (w *writer) precision(id, typ ir.ID) string {
	if !w.hasPrecision() {
		return ""
	}
	if isRelaxed := w.p.IsRelaxed(id); isRelaxed || w.es {
		switch typ = w.m.WithoutArrays(typ); {
		case isRelaxed && (w.m.Width(typ) == 32 || isImage(w.m, typ)):
			return "mediump "
		case isImage(w.m, typ):
			return "highp "
		}
	}
	return ""
}

func (w *writer) structName(typ ir.ID) string {
	members := w.m.Args(typ)
	if len(members) == 0 {
		w.refuse(w.usage.firstOf(w.m, typ), "a struct that has no members")
	}
	var body strings.Builder
	for i, member := range members {
		if w.m.Op(member) == grammar.OpTypeRuntimeArray {
			w.refuse(w.usage.firstOf(w.m, typ), "a runtime array outside a block")
		}
		body.WriteString("    " + w.declarator(member, w.p.Member(typ, i)) + ";\n")
	}
	hint := w.index.Name(typ)
	if w.types.varying[typ] {
		hash := fnv.New32a()
		hash.Write([]byte(body.String()))
		hint = "Varying" + strconv.FormatUint(uint64(hash.Sum32()), 16)
	} else if hint == "" {
		hint = "Struct"
	}
	key := hint + "\n" + body.String()
	s := w.types.structs[key]
	if s == nil {
		s = &namedStruct{name: w.p.Unique(hint)}
		s.text = "struct " + s.name + " {\n" + body.String() + "};\n"
		if w.types.structs == nil {
			w.types.structs = map[string]*namedStruct{}
		}
		w.types.structs[key] = s
	}
	w.declarations[typ] = &s.text
	return s.name
}

// Literal writes a number.
func (w *writer) Literal(typ ir.ID, bits uint64) printer.Prec {
	p, s := w.p, w.scalar(typ)
	if s.IsEncoded() || s.IsInt() && s.Bits() < 32 { // these have no literals
		p.Write(numbers[s].name, "(")
		if s.IsInt() {
			p.Write(s.Format(bits))
		} else {
			w.float(eval.Float32, s.ToFloat(bits), eval.Float32.FromFloat(s.ToFloat(bits)))
		}
		p.Write(")")
		return printer.Postfix
	}
	if s.IsFloat() {
		return w.float(s, s.ToFloat(bits), bits)
	}
	prec := printer.Postfix
	switch value := s.Signed(bits); {
	case !s.IsSigned() && bits > 0xffff && bits%1000 != 0: // likely a mask
		p.Hex(bits)
	case !s.IsSigned():
		p.Uint(bits)
	case bits == 1<<(s.Bits()-1): // its magnitude does not fit
		p.Int(value + 1)
		p.Write(numbers[s].suffix, " - 1")
		prec = printer.Additive
	default:
		if p.Int(value); value < 0 {
			prec = printer.Unary
		}
	}
	p.Write(numbers[s].suffix)
	return prec
}

func (w *writer) float(s eval.Scalar, value float64, bits uint64) printer.Prec {
	p := w.p
	switch {
	case !math.IsInf(value, 0) && !math.IsNaN(value):
		prec := p.Float(value, max(s.Bits(), 32))
		p.Write(numbers[s].suffix)
		return prec
	case s != eval.Float32:
		p.Write(numbers[s].name, "(")
		w.float(eval.Float32, value, eval.Float32.FromFloat(value))
	case w.has(&bitCasts):
		p.Write("uintBitsToFloat(")
		p.Hex(bits)
		p.Write("u")
	case math.IsNaN(value):
		p.Write("(0.0 / 0.0")
	default:
		p.Write("(")
		p.Float(math.Copysign(1, value), 32)
		p.Write(" / 0.0")
	}
	p.Write(")")
	return printer.Postfix
}

func isImage(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypeImage || m.Op(typ) == grammar.OpTypeSampledImage
}

func isOpaque(m *ir.Module, typ ir.ID) bool {
	switch typ = m.WithoutArrays(typ); m.Op(typ) {
	case grammar.OpTypeSampler, grammar.OpTypeAccelerationStructureKHR, grammar.OpTypeRayQueryKHR:
		return true
	}
	return isImage(m, typ)
}

func isVector(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypeVector || m.Op(typ) == grammar.OpTypeVectorIdEXT
}

func isMultiline(text string) bool { return strings.Count(text, "\n") > 1 }
