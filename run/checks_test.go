package run_test

import (
	"errors"
	"strings"
	"testing"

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
