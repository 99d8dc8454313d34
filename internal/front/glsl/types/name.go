package types

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
)

// spellings gives a scalar's name and the prefix of its vectors, matrices and images.
var spellings = [fieldMask + 1]struct{ name, prefix string }{
	eval.Bool: {"bool", "b"}, eval.Int32: {"int", "i"}, eval.Uint32: {"uint", "u"},
	eval.Float32: {"float", ""}, eval.Float64: {"double", "d"}, eval.Float16: {"float16_t", "f16"},
	eval.Int8: {"int8_t", "i8"}, eval.Int16: {"int16_t", "i16"}, eval.Int64: {"int64_t", "i64"},
	eval.Uint8: {"uint8_t", "u8"}, eval.Uint16: {"uint16_t", "u16"}, eval.Uint64: {"uint64_t", "u64"},
	eval.BFloat16: {"bfloat16_t", "bf16"}, eval.FloatE5M2: {"floate5m2_t", "fe5m2"}, eval.FloatE4M3: {"floate4m3_t", "fe4m3"},
}

var kindNames = [...]string{
	KindInvalid: "any type", KindVoid: "void", KindSampledImage: "sampler", KindTexture: "texture", KindImage: "image",
	KindSampler: "sampler", KindAtomicCounter: "atomic_uint", KindString: "string", KindFunction: "function",
	KindArray: "array", KindStruct: "struct", KindReference: "reference", KindSubroutine: "subroutine",
	KindIntrinsic: "spirv_type", KindLongVector: "vector", KindCoopMatrix: "coopmat", KindCoopMatrixNV: "coopmatNV",
	KindCoopVector: "coopvecNV", KindTensor: "tensorARM", KindTensorLayout: "tensorLayoutNV", KindTensorView: "tensorViewNV",
}

// Name spells a type as GLSL does.
func (t *Table) Name(typ Type) string {
	switch kind := typ.Kind(); {
	case kind == KindNumeric:
		return numericName(typ)
	case typ.IsImage():
		return imageName(typ)
	case typ == SamplerShadow:
		return "samplerShadow"
	case kind == KindHandle:
		name := strings.Replace(strings.TrimPrefix(typ.Opcode().String(), "OpType"), "KHR", "EXT", 1)
		return strings.ToLower(name[:1]) + name[1:]
	case kind < KindArray || kind == KindIntrinsic || typ.Index() == 0:
		return kindNames[kind]
	case kind == KindArray:
		name := t.Name(t.Base(typ))
		for ; typ.IsArray(); typ = t.Array(typ).Element {
			name += "[" + t.Array(typ).Length.String() + "]"
		}
		return name
	case kind == KindStruct && t.Struct(typ).Name == "":
		return "an unnamed struct"
	case kind == KindStruct:
		return t.Struct(typ).Name
	case kind == KindReference:
		return t.Reference(typ).Name
	case kind == KindSubroutine:
		return t.subroutines[typ.Index()]
	}
	var params []string
	if typ.Scalar() != 0 {
		params = append(params, spellings[typ.Scalar()].name)
	}
	for _, size := range t.Generic(typ).Params {
		params = append(params, cmp.Or(size.String(), "0"))
	}
	return kindNames[typ.Kind()] + "<" + strings.Join(params, ", ") + ">"
}

func (s Size) String() string {
	switch {
	case s.Spec != 0:
		return "specialization constant"
	case s.Value == 0:
		return ""
	}
	return strconv.Itoa(int(s.Value))
}

func numericName(typ Type) string {
	spelling, rows, columns := spellings[typ.Scalar()], strconv.Itoa(typ.Rows()), strconv.Itoa(typ.Columns())
	switch {
	case typ.IsScalar():
		return spelling.name
	case typ.IsVector():
		return spelling.prefix + "vec" + rows
	case rows == columns:
		return spelling.prefix + "mat" + rows
	}
	return spelling.prefix + "mat" + columns + "x" + rows
}

func imageName(typ Type) string {
	name := spellings[typ.Scalar()].prefix
	switch {
	case typ.Is(External):
		return "samplerExternalOES"
	case typ.Dim() == DimSubpass:
		name += "subpassInput"
	case typ.Dim() == DimTile:
		name += "attachmentEXT"
	default:
		name += kindNames[typ.Kind()] + [...]string{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"}[typ.Dim()]
	}
	for _, suffix := range [...]struct {
		trait Trait
		text  string
	}{{Multisampled, "MS"}, {Arrayed, "Array"}, {Shadow, "Shadow"}} {
		if typ.Is(suffix.trait) {
			name += suffix.text
		}
	}
	return name
}

func (s Storage) String() string {
	return [NumStorages]string{
		Temporary: "local", Global: "global", ParamIn: "in", ParamOut: "out", ParamInOut: "inout", Input: "in", Output: "out",
		Uniform: "uniform", Buffer: "buffer", Shared: "shared", TaskPayload: "taskPayloadSharedEXT",
		RayPayload: "rayPayloadEXT", RayPayloadIn: "rayPayloadInEXT", HitAttribute: "hitAttributeEXT",
		CallableData: "callableDataEXT", CallableDataIn: "callableDataInEXT", HitObjectAttributeNV: "hitObjectAttributeNV",
		HitObjectAttribute: "hitObjectAttributeEXT", TileImage: "tileImageEXT",
		ResourceHeap: "resourceheap", SamplerHeap: "samplerheap", IntrinsicStorage: "spirv_storage_class",
	}[s]
}
