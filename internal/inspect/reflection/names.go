package reflection

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// scalarNames gives GLSL's name for a scalar, and its prefix in the names of other types.
var scalarNames = [...]struct{ name, prefix string }{
	0:              {"number", ""},
	eval.Bool:      {"bool", "b"},
	eval.Int8:      {"int8_t", "i8"},
	eval.Uint8:     {"uint8_t", "u8"},
	eval.Int16:     {"int16_t", "i16"},
	eval.Uint16:    {"uint16_t", "u16"},
	eval.Int32:     {"int", "i"},
	eval.Uint32:    {"uint", "u"},
	eval.Int64:     {"int64_t", "i64"},
	eval.Uint64:    {"uint64_t", "u64"},
	eval.Float16:   {"float16_t", "f16"},
	eval.Float32:   {"float", ""},
	eval.Float64:   {"double", "d"},
	eval.BFloat16:  {"bfloat16_t", "bf16"},
	eval.FloatE5M2: {"floate5m2_t", "fe5m2"},
	eval.FloatE4M3: {"floate4m3_t", "fe4m3"},
}

// TypeName returns a struct's debug name, or else GLSL's spelling of the type. A pointer has
// the name of its struct.
func TypeName(m *ir.Module, t *analysis.Type) string {
	switch prefix := scalarNames[t.Component()].prefix; t.Kind {
	case analysis.Number:
		return scalarNames[t.Scalar].name
	case analysis.Vector:
		return prefix + "vec" + strconv.Itoa(t.Len)
	case analysis.Matrix:
		if t.Elem.Len != t.Len {
			return fmt.Sprintf("%smat%dx%d", prefix, t.Len, t.Elem.Len)
		}
		return prefix + "mat" + strconv.Itoa(t.Len)
	case analysis.Array:
		return TypeName(m, t.Innermost()) + dimensions(t)
	case analysis.Struct:
		return t.StructName
	case analysis.Pointer:
		return cmp.Or(t.Elem.StructName, "pointer")
	case analysis.Image, analysis.SampledImage:
		return imageName(t)
	case analysis.Sampler:
		return "sampler"
	case analysis.AccelerationStructure:
		return "accelerationStructureEXT"
	}
	if op := m.Op(t.ID); ir.IsType(op) {
		return strings.TrimPrefix(op.String(), "OpType")
	}
	return "unknown"
}

func dimensions(t *analysis.Type) string {
	var text []byte
	for ; t.Kind == analysis.Array; t = t.Elem {
		if text = append(text, '['); !t.IsRuntimeArray() {
			text = strconv.AppendUint(text, t.Declared.Length.Value, 10)
		}
		text = append(text, ']')
	}
	return string(text)
}

func imageName(image *analysis.Type) string {
	base := "texture"
	switch {
	case image.Kind == analysis.SampledImage:
		base = "sampler"
	case image.Image.Dim == grammar.DimSubpassData:
		base = "subpassInput"
	case image.Image.Storage:
		base = "image"
	}
	name := scalarNames[image.Image.Component].prefix + base
	switch dim := image.Image.Dim; dim {
	case grammar.DimSubpassData:
	case grammar.DimRect:
		name += "2DRect"
	default:
		name += dim.String()
	}
	if image.Image.Multisampled {
		name += "MS"
	}
	if image.Image.Arrayed {
		name += "Array"
	}
	if image.Image.Depth && base == "sampler" {
		name += "Shadow"
	}
	return name
}
