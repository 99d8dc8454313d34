package run_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
)

const checkedHeader = `#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 96) in;
layout(buffer_reference) buffer Link { int far[]; };
layout(binding = 0) buffer Data { Link link; int counter; int data[]; };
layout(binding = 1, r32i) uniform iimage1D line;
layout(binding = 2, r8) uniform image2D sheets[2];
shared int tile[96];
shared int sum;
void main() {
int id = int(gl_GlobalInvocationID.x), own = int(gl_LocalInvocationIndex);
#line 1
`

// Each body has a fault as it stands. It has none when "<wrong|right>" takes its second form.
var faults = []struct {
	name       string
	check      run.Check
	invocation int
	line       int
	message    string
	body       string
}{
	{"runtime array", run.Bounds, 191, 1, "index 192 is out of bounds for data, whose length is 192", "if (id > 190) data[id <+ 1|>] = 1;"},
	{"local array", run.Bounds, 0, 2, "index -1 is out of bounds for a, whose length is 3", "int a[3] = int[](1, 2, 3);\ndata[id] = a[id % 3 <- 1|>];"},
	{"vector", run.Bounds, 4, 1, "index 4 is out of bounds", "data[id] = ivec4(id)[id % <5|4>];"},
	{"shared array", run.Bounds, 96, 1, "for tile, whose length is 96", "tile[<id|own>] = 1;"},
	{"reference", run.Bounds, 2, 1, "index 2 is out of bounds for far", "if (id < <3|2>) link.far[id] = 1;"},
	{"unwritten output", run.Unwritten, 5, 3, "a never-written value of x reaches Data", "int x<| = 0>;\nif (id != 5) x = 1;\ndata[id] = x + 1;"},
	{"unwritten branch", run.Unwritten, 0, 2, "of v reaches a branch", "ivec2 v; v.x = id;\nif (v.<y|x> > 0) data[id] = 1;"},
	{"unwritten index", run.Unwritten, 0, 2, "of i reaches an index of data", "int i<| = id>;\ndata[i] = 1;"},
	{"unwritten element", run.Unwritten, 1, 2, "of a reaches Data", "int a[2]; a[id % 2] = 1;\ndata[id] = a[<0|id % 2>];"},
	{"unwritten shared", run.Unwritten, 90, 2, "of tile reaches Data", "if (own < <90|96>) tile[own] = 1;\nbarrier(); data[id] = tile[own];"},
	{"stale in a loop", run.Unwritten, 0, 1, "of x reaches Data", "int x; for (int i = 0; i < 2; i++) { data[id] = <x|i == 0 ? 0 : x>; x = i; }"},
	{"texel outside", run.Unwritten, 4, 1, "a texel from outside its image", "data[id] = imageLoad(line, id <|% 4>).x;"},
	{"inactive lane", run.Unwritten, 0, 2, "an inactive invocation", "int left = subgroupShuffleUp(id, 1);\nif (<true|gl_SubgroupInvocationID != 0>) data[id] = left;"},
	{"division", run.Division, 7, 1, "integer division by zero", "<|if (id != 7)> data[id] = 10 / (id - 7);"},
	{"remainder", run.Division, 0, 1, "integer division by zero", "data[id] = int(10u % uint(id <|+ 1>));"},
	{"barrier in a branch", run.Barrier, 0, 1, "not reached by invocation (70, 0, 0)", "if (<own < 70|gl_WorkGroupID.x == 0>) barrier();"},
	{"barrier after a return", run.Barrier, 0, 2, "not reached by invocation (3, 0, 0)", "<if (own == 3) return;|>\nbarrier();"},
	{"shared race", run.Race, 0, 2, "read of tile at byte 4 races with the write by invocation (1, 0, 0) at check.comp:1", "tile[own] = id; <|barrier();>\ndata[id] = tile[own ^ 1];"},
	{"write after read", run.Race, 0, 2, "write of tile at byte 0 races with the read", "tile[own] = id; barrier(); data[id] = tile[own ^ 1]; <|barrier();>\ntile[own] = 0;"},
	{"subgroup race", run.Race, 0, 2, "read of tile", "tile[own] = id; subgroupBarrier();\ndata[id] = tile[own ^ <32|1>];"},
	{"atomic after a write", run.Race, 1, 2, "atomic write of sum", "if (own == 0) sum = 0; <|barrier();>\natomicAdd(sum, 1);"},
	{"buffer race", run.Race, 0, 1, "write of Data at byte 8 races with the read", "<counter += 1|atomicAdd(counter, 1)>;"},
	{"race between groups", run.Race, -1, 1, "races with the write", "barrier(); data[<own|id>] = 1; barrier();"},
	{"image race", run.Race, 3, 1, "write of line at texel (1, 0, 0) races with the write by invocation (2, 0, 0)", "if (id > 0 && id < 4) imageStore(line, id </ 2|>, ivec4(1));"},
	{"neighbouring texel", run.Race, 0, 2, "read of sheets[1] at texel (1, 0, 0) races with the write by invocation (1, 0, 0) at check.comp:1",
		"if (id == own) imageStore(sheets[1], ivec2(own, 0), vec4(1)); <|barrier();>\nif (id == own) data[id] = int(imageLoad(sheets[1], ivec2(own ^ 1, 0)).x);"},
	{"image picked at run time", run.Race, -1, 1, "write of sheets[0] at texel (0, 1, 0) races with the write", "imageStore(sheets[id / <192|96>], ivec2(own, 1), vec4(1));"},
	{"image atomic after a read", run.Race, 0, 2, "atomic write of line at texel (2, 0, 0) races with the read by invocation (5, 0, 0)",
		"if (id == 5) data[id] = imageLoad(line, <2|3>).x;\nimageAtomicAdd(line, id == 0 ? 2 : 0, 1);"},
}

// variant picks one side of each "<wrong|right>".
func variant(body string, right bool) string {
	for {
		bar := strings.Index(body, "|")
		if bar < 0 {
			return body
		}
		start := strings.LastIndex(strings.ReplaceAll(body[:bar], " < ", "   "), "<")
		end := bar + strings.Index(body[bar:], ">")
		chosen := body[start+1 : bar]
		if right {
			chosen = body[bar+1 : end]
		}
		body = body[:start] + chosen + body[end+1:]
	}
}

func TestEachCheckTripsAndItsCorrectedTwinDoesNot(t *testing.T) {
	for _, test := range faults {
		t.Run(test.name, func(t *testing.T) {
			job := run.Job{Groups: [3]int{2}, Bind: values{"data": make([]int32, 192), "link": []int{0, 0}, "line": run.Image{Width: 4}}}
			job.Bind["sheets"] = []run.Image{{Width: 96, Height: 2}, {Width: 96, Height: 2}}
			job.Module = compile(t, "check.comp", checkedHeader+variant(test.body, true)+"\n}")
			mustRun(t, run.CPU(), job)

			job.Module = compile(t, "check.comp", checkedHeader+variant(test.body, false)+"\n}")
			_, err := run.CPU().Run(t.Context(), job)
			fault, ok := errors.AsType[*run.Fault](err)
			if !ok || fault.Check != test.check || fault.File != "check.comp" || fault.Line != test.line || !strings.Contains(fault.Message, test.message) ||
				test.invocation >= 0 && fault.Invocation != [3]int{test.invocation} {
				t.Errorf("got %v (%#v)", err, fault)
			}
			if test.check != run.Race { // or Go's own race detector would object
				job.Unchecked, job.Groups = true, [3]int{1}
				mustRun(t, run.CPU(), job)
			}
		})
	}
}

func TestUndefinedResultFailsOnlyIfItIsUsed(t *testing.T) {
	const header = "layout(binding = 0) buffer B { float x; int n; float result; }; layout(binding = 1, r8ui) uniform uimage2D bytes; int e;\n"
	for expression, inputs := range map[string][2]float64{ // the first is just inside the domain
		"n % 3": {0, -1}, "7 % n": {1, -1}, "(-2147483647 - 1) / n": {-2, -1}, "1 << n": {31, 32}, "8u >> n": {0, -1},
		"bitfieldExtract(5, n, 8)": {24, 25}, "bitfieldInsert(ivec2(5), ivec2(1), 1, n).y": {31, -1},
		"uint(x)": {-0.9, -1}, "int(x)": {-1 << 31, 1 << 31}, "int(double(x) - 0.5lf)": {-1 << 31, -1<<31 - 256}, "int(x / x)": {1, 0},
		"mod(1.0, x)": {1, 0}, "sqrt(x)": {0, -1}, "inversesqrt(x)": {1, 0}, "log(x)": {1, 0}, "log2(x)": {1, -1},
		"asin(x)": {-1, -1.5}, "acos(x)": {1, 1.5}, "acosh(x)": {1, 0.5}, "atanh(x)": {0.5, 1}, "atan(x, 0.0)": {1, 0},
		"pow(x, 2.0)": {0, -7}, "pow(0.0, x)": {1, 0}, "ldexp(0.5, n)": {128, 129}, "frexp(1.0 / x, e)": {1, 0},
		"clamp(n, n, 3)": {3, 4}, "clamp(0.5, x, 1.0)": {1, 2}, "smoothstep(x, 1.0, 0.5)": {0, 1}, "max(x / x, 0.0)": {1, 0},
		"normalize(vec2(x)).y": {1, 0}, "inverse(mat2(x))[1][1]": {1, 0}, "packUnorm2x16(vec2(0, x / x))": {1, 0},
	} {
		used := compile(t, "a.comp", header+"void main() {\nfloat f = float("+expression+");\nresult = f; }")
		unused := compile(t, "a.comp", header+"void main() { float f = float("+expression+"); result = mix(f, 1.0, x == x) + float(int(f) & (n - n)); }")
		with := func(v float64) values { return values{"x": v, "n": int32(max(min(v, 1000), -1000))} }
		mustRun(t, run.CPU(), run.Job{Module: used, Bind: with(inputs[0])})
		mustRun(t, run.CPU(), run.Job{Module: unused, Bind: with(inputs[1])})
		_, err := run.CPU().Run(t.Context(), run.Job{Module: used, Bind: with(inputs[1])})
		if f, ok := errors.AsType[*run.Fault](err); !ok || f.Check != run.Undefined || f.Line != 4 || !strings.Contains(f.Message, "at a.comp:3") {
			t.Errorf("%s of %v: got %v", expression, inputs[1], err)
		}
	}
	narrow := compile(t, "a.comp", header+"void main() { imageStore(bytes, ivec2(0), uvec4(n)); }")
	if _, err := run.CPU().Run(t.Context(), run.Job{Module: narrow, Bind: values{"n": 256, "bytes": run.Image{}}}); err == nil || !strings.Contains(err.Error(), "256 does not fit in bytes") {
		t.Error(err)
	}
}

func TestDerivativeNeedsItsNeighbours(t *testing.T) {
	const header = "layout(binding = 0) uniform sampler2D s; layout(location = 0) in vec2 uv; layout(location = 0) out float o;\nvoid main() { if (gl_FragCoord.x < 1.0) discard; o = "
	for expression, fails := range map[string]bool{"dFdx(uv.x)": true, "dFdyFine(uv.y)": false, "texture(s, uv).x": true, "textureLod(s, uv, 1.0).x": false, "textureSize(s, 2).x": true} {
		_, err := run.CPU().Run(t.Context(), run.Job{Module: compile(t, "a.frag", header+expression+"; }"), Width: 2, Height: 2, Bind: values{"s": run.Image{Width: 2, Levels: 2}}})
		if f, ok := errors.AsType[*run.Fault](err); ok != fails || ok && f.Check != run.Undefined || !ok && err != nil {
			t.Errorf("%s: got %v", expression, err)
		}
	}
}

func TestModesAreObeyedOrRefused(t *testing.T) {
	const body = "layout(binding = 0) buffer B { float x; }; void main() { x = 1.0 / x; }"
	for mode, refused := range map[string]bool{"[4468], 4463, 32": true, "[4465], 4460, 32": true, "[4465], 4460, 64": false, "[4464], 4459, 32": false} {
		module := compile(t, "a.comp", "#extension GL_EXT_spirv_intrinsics : require\nspirv_execution_mode(capabilities = "+mode+");\n"+body)
		if _, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: values{"x": 3}}); errors.Is(err, errors.ErrUnsupported) != refused || !refused && err != nil {
			t.Errorf("%s: got %v", mode, err)
		}
	}
	const source = "#version 450\nlayout(pixel_center_integer) in vec4 gl_FragCoord; layout(location = 0) out vec2 o; void main() { o = vec2(gl_FragCoord.y, dFdy(gl_FragCoord.y)); }"
	compiled, err := goshade.Compile(t.Context(), "a.frag", []byte(source), &goshade.Options{TargetEnv: "opengl"})
	if err != nil {
		t.Fatal(err)
	}
	if got := read[[2][2]int](t, mustRun(t, run.CPU(), run.Job{Module: compiled.Module, Height: 2}), "o"); got != [2][2]int{{1, 1}, {0, 1}} {
		t.Errorf("OpenGL's y and its slope are %v from the top", got)
	}
}

func TestOnlyTheLastValueOfAnOutputMustBeDefined(t *testing.T) {
	const source = "layout(location = 0) out vec2 color;\nvoid main() { vec2 v; v.x = 1.0;\ncolor = v;\nif (gl_FragCoord.x < 2.0) color.y = 0.0; }"
	const partly = "layout(location = 0) out vec4 color; void main() { vec4 was = color; was.xy = vec2(1); color = was; }"
	mustRun(t, run.CPU(), run.Job{Module: compile(t, "check.frag", partly)})
	job := run.Job{Module: compile(t, "check.frag", source), Width: 2}
	mustRun(t, run.CPU(), job)
	job.Width = 3
	if _, err := run.CPU().Run(t.Context(), job); err == nil || err.Error() != "check.frag:3: pixel (2, 0): a never-written value of v reaches color" {
		t.Error(err)
	}
}
