package hlsl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// structs holds the declarations of the structs that have been named.
type structs struct {
	padding map[ir.ID]map[int]gap
	text    []byte
}

// SpellType is a method of printer.Language.
func (w *writer) SpellType(typ ir.ID) string {
	switch m := w.m; m.Op(typ) {
	case grammar.OpTypeVoid:
		return "void"
	case grammar.OpTypeBool:
		return "bool"
	case grammar.OpTypeInt, grammar.OpTypeFloat:
		return w.numberType(typ)
	case grammar.OpTypeVector:
		return w.TypeName(m.Arg(typ, 0)) + strconv.Itoa(m.Components(typ))
	case grammar.OpTypeMatrix:
		return w.TypeName(m.Scalar(typ)) + strconv.Itoa(int(m.Arg(typ, 1))) + "x" + strconv.Itoa(m.Components(m.Arg(typ, 0)))
	case grammar.OpTypeArray:
		return strings.Replace(w.declarator(typ, ""), " [", "[", 1)
	case grammar.OpTypeStruct:
		return w.declareStruct(w.stage.Info.Type(typ))
	case grammar.OpTypeImage:
		return w.imageType(typ, readOnly)
	case grammar.OpTypeAccelerationStructureKHR:
		w.needs(65, typ, "ray queries")
		return "RaytracingAccelerationStructure"
	case grammar.OpTypeRayQueryKHR:
		w.needs(65, typ, "ray queries")
		return "RayQuery<RAY_FLAG_NONE>"
	}
	w.Refuse(stage.FirstOfType(w.m, typ), "a variable that holds an "+w.m.Op(typ).String(), "")
	return ""
}

func (w *writer) numberType(typ ir.ID) string {
	scalar := w.stage.Info.Type(typ).Scalar
	if scalar.Bits() == 16 {
		w.needs(62, stage.FirstOfType(w.m, typ), "16-bit floats")
		w.result.Entry.Extensions = []string{"-enable-16bit-types"}
	}
	names := [...]string{
		eval.Int16: "int16_t", eval.Uint16: "uint16_t", eval.Int32: "int", eval.Uint32: "uint", eval.Int64: "int64_t", eval.Uint64: "uint64_t",
		eval.Float16: "half", eval.Float32: "float", eval.Float64: "double",
	}
	return names[scalar]
}

// dimensions returns what follows the name of an array, and the type of its elements.
func (w *writer) dimensions(typ ir.ID) (suffix string, element ir.ID) {
	for ; w.m.IsArray(typ); typ = w.m.Arg(typ, 0) {
		if length, known := w.m.ConstBits(w.m.Arg(typ, 1)); known {
			suffix += "[" + strconv.FormatUint(length, 10) + "]"
		} else {
			suffix += "[]"
		}
	}
	return suffix, typ
}

// maxElements is the most that an array can have, over all its dimensions.
const maxElements = 1 << 16

func (w *writer) declarator(typ ir.ID, name string) string {
	suffix, element := w.dimensions(typ)
	if count := 1; suffix != "" {
		for t := w.stage.Info.Type(typ); t.Kind == analysis.Array; t = t.Elem {
			if count *= t.Len; count == 0 || count > maxElements {
				w.Refuse(stage.FirstOfType(w.m, typ), "a value that is an array of more than 65,536 elements, or of unknown length", "")
			}
		}
	}
	return w.TypeName(element) + " " + name + suffix
}

// resultType names an array through a typedef, as nothing else lets a function return one.
func (w *writer) resultType(typ ir.ID) string {
	if w.m.Op(typ) != grammar.OpTypeArray {
		return w.TypeName(typ)
	}
	return w.Helper(w.TypeName(typ), w.TypeName(typ)+"array", func(name string) { w.Line("typedef ", w.declarator(typ, name), ";") })
}

func (w *writer) declareStruct(t *analysis.Type) string {
	name := w.Name(t.ID)
	text := "struct " + name + " {\n"
	var lines strings.Builder
	for i, member := range t.Members {
		for _, filler := range w.fillers(w.structs.padding[t.ID][i]) {
			lines.WriteString("    " + filler.declaration + ";\n")
		}
		lines.WriteString("    ")
		if inner := member.Innermost(); inner.Kind == analysis.Matrix && inner.Declared.RowMajor {
			lines.WriteString("column_major ")
		} else if inner.Kind == analysis.Matrix && inner.Declared.Stride != 0 {
			lines.WriteString("row_major ")
		}
		lines.WriteString(w.declarator(member.ID, w.Member(t.ID, i)) + ";\n")
	}
	if len(t.Members) == 0 {
		lines.WriteString("    int unused;\n")
	}
	w.structs.text = append(w.structs.text, text+lines.String()+"};\n\n"...)
	return name
}

// filler is a member that only takes up room.
type filler struct {
	declaration string
	numbers     int
}

// fillers returns the members that fill a gap. Their names are reserved words.
func (w *writer) fillers(g gap) (list []filler) {
	for at := g.start; at < g.end; {
		name, bytes := paddingPrefix+strconv.Itoa(at), min(g.end, layout.RoundUp(at+1, registerBytes))-at
		switch registers := (g.end - at) / registerBytes; {
		case at%4 != 0 || bytes < 4:
			list, bytes = append(list, filler{w.TypeName(w.m.Int(16, false)) + " " + name, 1}), 2
		case bytes == registerBytes && registers > 1:
			list, bytes = append(list, filler{"uint4 " + name + "[" + strconv.Itoa(registers) + "]", 4 * registers}), registers*registerBytes
		default:
			list, bytes = append(list, filler{w.TypeName(w.m.Vector(w.m.Int(32, false), bytes/4)) + " " + name, bytes / 4}), bytes&^3
		}
		at += bytes
	}
	return list
}

const paddingPrefix = "_padding"

func (w *writer) zero(typ ir.ID) {
	if w.m.Element(typ, 0) == 0 && w.m.Op(typ) != grammar.OpTypeStruct {
		w.Expr(w.m.Null(typ))
	} else {
		w.Format("($T)0", typ)
	}
}

// initializer writes a constant in full, with zeros for any padding in it.
func (w *writer) initializer(id ir.ID) {
	if ir.IsSpecConstant(w.m.Op(id)) { // by name, since the host may set it
		w.Expr(id)
		return
	}
	t := w.stage.Info.TypeOf(id)
	if w.m.Op(id) != grammar.OpConstantComposite || t.Kind != analysis.Struct && t.Innermost().Kind != analysis.Struct || t.Slots > maxElements {
		w.Initializer(id)
		return
	}
	separator := "{"
	for i, part := range slices.Clone(w.m.Args(id)) {
		w.Write(separator)
		for _, filler := range w.fillers(w.structs.padding[t.ID][i]) {
			w.Write(strings.Repeat("0, ", filler.numbers))
		}
		w.initializer(part)
		separator = ", "
	}
	if t.Parts() == 0 {
		w.Write("{0")
	}
	w.Write("}")
}

// Literal gives each number a suffix or a cast, so that DXC does not compute with it in 64 bits.
func (w *writer) Literal(typ ir.ID, bits uint64) printer.Prec {
	scalar := w.stage.Info.Type(typ).Scalar
	if scalar.Bits() == 16 {
		w.Write(w.TypeName(typ), "(")
		if scalar.IsFloat() {
			w.float(eval.Float32, eval.Float32.FromFloat(scalar.ToFloat(bits)))
		} else {
			w.Write(scalar.Format(bits))
		}
		w.Write(")")
		return printer.Postfix
	}
	if w.TypeName(typ); scalar.IsFloat() {
		return w.float(scalar, bits)
	}
	long := "ll"[:2*(scalar.Bits()/64)]
	switch value := scalar.Signed(bits); {
	case !scalar.IsSigned():
		w.Write(stage.Unsigned(bits), "u", long)
	case bits == 1<<(scalar.Bits()-1): // its magnitude is out of range
		w.Write(w.TypeName(typ), "(")
		w.Hex(bits)
		w.Write("u", long, ")")
	default:
		if w.Int(value); value < 0 {
			w.Write(long)
			return printer.Unary
		}
		w.Write(long)
	}
	return printer.Postfix
}

// float writes by its bits what has no literal, and what FXC would flush to zero.
func (w *writer) float(scalar eval.Scalar, bits uint64) printer.Prec {
	value := scalar.ToFloat(bits)
	switch size := math.Abs(value); {
	case scalar == eval.Float32 && (size == 0 || size >= 0x1p-126 && size <= math.MaxFloat32):
		defer w.Write("f")
		return w.Float(value, 32)
	case scalar == eval.Float32:
		w.Write("asfloat(")
	case size <= math.MaxFloat64:
		defer w.Write("L")
		return w.Float(value, 64)
	default:
		w.Write("asdouble(")
		w.Hex(bits & math.MaxUint32)
		w.Write("u, ")
		bits >>= 32
	}
	w.Hex(bits)
	w.Write("u)")
	return printer.Postfix
}
