package lower_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

const widthsHeader = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
layout(local_size_x = 64) in;
#define ME gl_LocalInvocationIndex
`

func compileWidths(t *testing.T, source string, lower ...string) (*spirv.Module, error) {
	result, err := goshade.Compile(t.Context(), "a.comp", []byte(widthsHeader+source), &goshade.Options{TargetEnv: "vulkan1.2", Lower: lower})
	if err != nil {
		return nil, err
	}
	return result.Module, nil
}

// edgyBytes are mostly of the numbers at which carries and signs change.
func edgyBytes(size int) []byte {
	random, data := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	edges := []uint32{0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0x80, 0x7f7f, 0x8000, 0xffff8000, 0x01000001}
	for at := 0; at < size; at += 4 {
		word := random.Uint32() >> random.IntN(2) >> (random.IntN(4) / 3 * random.IntN(32))
		if random.IntN(2) == 0 {
			word = edges[random.IntN(len(edges))]
		}
		binary.LittleEndian.PutUint32(data[at:], word)
	}
	return data
}

var otherWidth = regexp.MustCompile(`OpTypeInt (8|16|64)|OpCapability \w*(Int8|Int16|Int64|8Bit)`)

// wantSameBytes runs a shader with and without lowering, on the same bytes at each binding.
func wantSameBytes(t *testing.T, source string, lowerings ...string) {
	t.Helper()
	var want []byte
	for _, lower := range append([]string{"packing", "int8,int16,int64"}, lowerings...) {
		module, err := compileWidths(t, source, lower)
		if err != nil {
			t.Fatalf("--lower %s: %v", lower, err)
		}
		if text := module.Disassemble(nil); lower == "int8,int16,int64" && otherWidth.MatchString(text) {
			t.Errorf("%s is left", otherWidth.FindString(text))
		}
		var got []byte
		result, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"0.0": edgyBytes(1 << 16), "0.1": edgyBytes(1 << 12)}})
		if err == nil {
			err = result.Read("0.0", &got)
		}
		if err != nil {
			t.Fatalf("--lower %s: %v", lower, err)
		}
		if want == nil {
			want = got
		}
		for at := 0; at < len(want); at += 8 {
			if !bytes.Equal(got[at:at+8], want[at:at+8]) {
				t.Fatalf("--lower %s: invocation %d, number %d is %x, want %x", lower, at/8%64, at/8/64, got[at:at+8], want[at:at+8])
			}
		}
	}
}

func TestLoweredIntegersComputeTheSame(t *testing.T) {
	common := `a + b; a - b; a * b; -a; ~a; a & b; a | b; a ^ b; a / d; a << n; a >> n; a << T(n); 5u << T(n & 7u);
		a < b; a <= b; a > b; a >= b; a == b; a != b; a == a; min(a, b); max(a, b); clamp(c, min(a, b), max(a, b));
		floatBitsToUint(float(a)); doubleBitsToUint64(double(a)); T(float(a / T(2))); T(double(a / T(2)));
		float16BitsToUint16(float16_t(a / T(2) >> (W > 16 ? W - 16 : 0))); T(float16_t(a & T(127)));
		int8_t(a); uint8_t(a); int16_t(a); uint16_t(a); int(a); uint(a); int64_t(a); uint64_t(a); a < b ? a : c;
		(v + v.zxy * b)[n % 3u]; mix(v, v.yzx, lessThan(v, V(b))).y; V(v.xy, d).z; all(equal(v, V(a, b, c)));
		set(v, n % 3u).y; table[a & T(3)]; pick(a & T(~2)); subgroupShuffle(v, 1u).y; subgroupXor(a); S + T(1); twice(a)`
	for _, typ := range []struct{ name, more string }{
		{"uint8_t", "a % d; pack32(u8vec4(v, d)); pack16(v.xy); subgroupExclusiveMin(a); subgroupAdd(a); unpack8(uint(n * 77777777u)).z"},
		{"int8_t", "abs(a); sign(a); (a & T(127)) % (d & T(127) | T(1)); pack32(i8vec4(v, d)); subgroupExclusiveMin(a); subgroupExclusiveMax(a)"},
		{"uint16_t", "a % d; pack64(u16vec4(v, d)); unpack8(a).y; pack32(v.zx); unpack16(raw[ME]).w"},
		{"int16_t", "abs(a); sign(a); float16BitsToInt16(int16BitsToFloat16(v & T(0xbbff))).z; subgroupMul(a)"},
		{"uint64_t", "a % d; unpack32(a).y; unpack16(a).z; packUint2x32(uvec2(n, 3)); doubleBitsToUint64(uint64BitsToDouble(v >> 2)).z"},
		{"int64_t", "abs(a); sign(a); abs(a / 2) % abs(d / 2 | 1); unpack32(a).x"},
	} {
		t.Run(typ.name, func(t *testing.T) {
			width := regexp.MustCompile(`\d+`).FindString(typ.name)
			source := fmt.Sprintf("#define T %s\n#define W %s\n#define V %c%svec3\n", typ.name, width, typ.name[0], width) + `
				layout(binding = 0) buffer Out { uint64_t o[]; };
				layout(binding = 1) buffer In { uint64_t raw[]; };
				layout(constant_id = 0) const int K = -3;
				const T S = T(K);
				const int table[4] = {5, 6, 7, 8};
				V set(V v, uint i) { v[i] = T(9); return v; }
				T twice(T x) { return x + x; }
				int pick(T x) { switch (x) { case T(0): return 3; case T(1): return 4; case T(-3): return 5; } return 6; }
				void main() {
					T a = T(raw[ME]), b = T(raw[ME + 64]), c = T(raw[ME + 128]), d = b == T(0) || b == T(-1) ? T(3) : b;
					V v = V(a, b, c);
					uint n = ME % W;`
			for i, expression := range strings.Split(common+";"+typ.more, ";") {
				source += fmt.Sprintf("o[%d + ME] = uint64_t(%s);\n", 64*i, expression)
			}
			wantSameBytes(t, source+"}", "int8", "int16", "int64")
		})
	}
}

func TestLoweredBuffersKeepTheirLayout(t *testing.T) {
	for name, source := range map[string]string{
		"neighbours in one word": `layout(binding = 0) buffer A { uint8_t bytes[64]; int16_t shorts[]; };
			layout(binding = 1) buffer B { u8vec4 quads[]; };
			void main() { bytes[ME] += quads[ME].z; shorts[ME] -= int16_t(shorts.length() + quads.length()); }`,
		"structs": `struct S { uint8_t a; i16vec3 b; float16_t h; u64vec3 c; double d; int count; mat2x3 m; u8vec4 e; int8_t f[3]; };
			layout(binding = 0, scalar, row_major) buffer A { int total; S to[]; };
			layout(binding = 1, scalar) readonly buffer B { S from[8]; };
			void main() { S s = from[ME % 8]; s.b.y++; s.c *= 3; to[ME] = s; to[ME].m[ME % 2].z = 1.0; to[ME].f[ME % 3] >>= 1;
				atomicMin(total, s.count); }`,
		"uniforms": `layout(binding = 0) buffer A { int o[]; };
			layout(binding = 1) uniform B { int8_t a, b; u16vec2 c[5]; i64vec3 d; int16_t e; };
			void main() { o[ME] = int(a) * int(b) + int(c[ME % 5][ME % 2]) + int(d[ME % 3] >> 20) + int(e); }`,
	} {
		t.Run(name, func(t *testing.T) { wantSameBytes(t, source, "int8", "int64") })
	}
}

func TestWhatHasNoFormIn32BitsIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"layout(binding = 0) buffer A { uint64_t n; }; void main() { atomicAdd(n, 1ul); }":                                 "OpAtomicIAdd on integers of other than 32 bits",
		"layout(binding = 0) buffer A { uint64_t n; }; void main() { n = subgroupAdd(n); }":                                "OpGroupNonUniformIAdd",
		"layout(constant_id = 0) const int64_t K = 1; layout(binding = 0) buffer A { int64_t n; }; void main() { n = K; }": "unless it is frozen",
	} {
		if _, err := compileWidths(t, source, "int64"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", source, err, want)
		}
	}
}

func TestComputedConstantsUnderOtherOptions(t *testing.T) {
	const constant = widthsHeader + "layout(constant_id = 0) const int K = 3; const int64_t W = int64_t(K) * 2l;\n"
	options := goshade.Options{Lower: []string{"int64"}, DebugInfo: goshade.DebugInfoWithoutSource}
	result, err := goshade.Compile(t.Context(), "a.comp", []byte(constant+"layout(binding = 0) buffer A { int o[64]; }; void main() { o[ME] = int(W); }"), &options)
	if err != nil {
		t.Fatal(err)
	}
	var got []int32
	ran, err := run.CPU().Run(t.Context(), run.Job{Module: result.Module, Bind: map[string]any{"o": make([]int32, 64)}})
	if err != nil || ran.Read("o", &got) != nil || got[0] != 6 {
		t.Errorf("got %v and %v, want 6", got, err)
	}

	options = goshade.Options{Lower: []string{"int64"}, Library: true}
	_, err = goshade.Compile(t.Context(), "a.comp", []byte(constant+"int64_t g = W; int next() { return int(g++); }"), &options)
	if err == nil || !strings.Contains(err.Error(), "unless that is frozen") {
		t.Errorf("a library cannot store a computed initializer, but got %v", err)
	}
}

func TestSmallFloatsAndPackedData(t *testing.T) {
	compile := func(source string) error {
		options := goshade.Options{TargetEnv: "vulkan1.3", Lower: []string{"int8", "int64"}}
		_, err := goshade.Compile(t.Context(), "a.comp", []byte(widthsHeader+source), &options)
		return err
	}
	if err := compile("#extension GL_EXT_float_e4m3 : require\nshared int64_t n; shared floate4m3_t x; void main() { x = floate4m3_t(n); n = int64_t(x); }"); err != nil {
		t.Error(err)
	}
	const want = "cannot lower OpConstantDataKHR"
	if err := compile("#extension GL_EXT_abort : require\nvoid main() { abortEXT(\"stop\"); }"); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestABufferOfWordsIsStillAliased(t *testing.T) {
	module, err := compileWidths(t, "layout(binding = 0) buffer A { uint8_t n; }; void main() { n = uint8_t(1); }")
	if err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile(`OpDecorate (\S+) Binding 0`).ReplaceAllString(module.Disassemble(nil), "$0 OpDecorate $1 Aliased")
	if got := asm.Disassemble(lowerBy(t, asm.MustParse(text), "int8"), asm.Style{}); !strings.Contains(got, "Aliased") {
		t.Error(got)
	}
}
