package reflection

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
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

func imageName(base string, image *Type) string {
	name := scalarNames[image.Elem.Scalar].prefix + base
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
