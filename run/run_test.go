package run_test

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
	"github.com/goshade/goshade/spirv"
)

const particles = `struct Particle { vec3 position; float inverse_mass; bool alive; };
layout(binding = 0) buffer State { uint count; Particle particles[]; } state;
layout(binding = 1) uniform Forces { vec3 wind; };
layout(binding = 2) uniform sampler2D field;
layout(constant_id = 4) const uint STEP = 1;
void main() {
    atomicAdd(state.count, STEP);
    state.particles[gl_GlobalInvocationID.x].position += wind * textureLod(field, vec2(0.5), 0).r;
}`

type vec3 struct{ X, Y, Z float32 }

type particle struct {
	At          vec3 `shader:"position"`
	InverseMass float64
	Alive       bool
	Note        string `shader:"-"`
}

func particleJob(t testing.TB) run.Job {
	white := image.NewGray(image.Rect(3, 3, 4, 4))
	white.SetGray(3, 3, color.Gray{Y: 255})
	return run.Job{
		Module: compile(t, "particles.comp", particles), Groups: [3]int{2},
		Bind: values{"state.particles": []particle{{At: vec3{1, 2, 3}, InverseMass: 0.5, Alive: true}, {}}, "0.1": [3]float32{1, 0, -1}, "field": white},
	}
}

func TestGoValuesGoInAndOutWithoutPaddingAndAreNotChanged(t *testing.T) {
	job := particleJob(t)
	result := mustRun(t, run.CPU(), job)
	type state struct {
		Count     int
		Particles []particle
	}
	want := state{2, []particle{{At: vec3{2, 2, 2}, InverseMass: 0.5, Alive: true}, {At: vec3{1, 0, -1}}}}
	job.Groups = [3]int{1}
	if _, err := run.CPU().Run(t.Context(), job); err != nil || !reflect.DeepEqual(job.Bind, particleJob(t).Bind) {
		t.Errorf("the bound values changed, or: %v", err)
	}
	if got := read[state](t, result, "State"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if raw := read[[]byte](t, result, "0.0"); len(raw) != 16+2*32 || raw[0] != 2 {
		t.Errorf("the raw bytes are %v", raw)
	}
	for into, want := range map[any]string{new([]int): "cannot be read into", new(string): "cannot be read into", 5: "through a pointer"} {
		if err := result.Read("state", into); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("reading into %T: %v", into, err)
		}
	}
}

func TestBadJobsAreExplained(t *testing.T) {
	type node struct{ Next any }
	loop := &node{}
	loop.Next = &loop.Next
	for want, change := range map[string]func(j *run.Job){
		"Forces (0.1) is not bound; it needs 12 bytes":                          func(j *run.Job) { delete(j.Bind, "0.1") },
		"state (0.0) is not bound; it needs at least 16 bytes, and 32 for each": func(j *run.Job) { delete(j.Bind, "state.particles") },
		"Forces (0.1) has 8 bytes, but needs 12 bytes":                          func(j *run.Job) { j.Bind["0.1"] = make([]byte, 8) },
		`there is no variable "feild"; did you mean field?`:                     func(j *run.Job) { j.Bind["feild"] = nil },
		"0.1 and Forces name the same thing":                                    func(j *run.Job) { j.Bind["Forces"] = nil },
		"0.1.wind: expected 3 values, but got 2":                                func(j *run.Job) { j.Bind["0.1"] = []int{1, 2} },
		"count: -1 does not fit in a uint of 32 bits":                           func(j *run.Job) { j.Bind["count"] = -1 },
		"count: 1.5 does not fit":                                               func(j *run.Job) { j.Bind["count"] = json.RawMessage("1.5") },
		"count: expected a number, but got nothing":                             func(j *run.Job) { j.Bind["count"] = json.RawMessage("null") },
		"count: bad JSON":                                                 func(j *run.Job) { j.Bind["count"] = json.RawMessage("1 2") },
		"count: it points to itself":                                      func(j *run.Job) { j.Bind["count"] = loop.Next },
		`state.particles[0]: there is no member "mass"`:                   func(j *run.Job) { j.Bind["state.particles"] = []values{{"mass": 1}} },
		"field: it has 1 texels of format rgba32f, but needs 4":           func(j *run.Job) { j.Bind["field"] = run.Image{Width: 4, Texels: []int{1, 2, 3, 4}} },
		"field: the format r32ui does not suit the shader":                func(j *run.Job) { j.Bind["field"] = run.Image{Format: "r32ui"} },
		`there is no wrap "clamped"`:                                      func(j *run.Job) { j.Bind["field"] = run.Image{Sampler: run.Sampler{WrapU: "clamped"}} },
		"field: it would take 1 GiB or more":                              func(j *run.Job) { j.Bind["field"] = run.Image{Width: 1 << 30, Height: 1 << 30} },
		`there is no specialization constant "STEPS"; did you mean STEP?`: func(j *run.Job) { j.Spec = values{"STEPS": 1} },
		`no entry point "other", only main`:                               func(j *run.Job) { j.Entry = "other" },
		"the job gives a size in pixels":                                  func(j *run.Job) { j.Width = 4 },
		"cannot be a number of workgroups":                                func(j *run.Job) { j.Groups = [3]int{math.MaxInt32, 2} },
		"the job has no module":                                           func(j *run.Job) { j.Module = nil },
	} {
		job := particleJob(t)
		change(&job)
		if _, err := run.CPU().Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := run.CPU().Run(t.Context(), run.Job{Module: new(spirv.Module)}); !errors.As(err, new(*spirv.ValidationError)) {
		t.Errorf("an empty module gives %v", err)
	}
}

func TestWhatTheInterpreterLacksIsNamedBeforeAnythingRuns(t *testing.T) {
	var log strings.Builder
	_, err := run.CPU().Run(t.Context(), run.Job{Log: &log, Module: compile(t, "clock.comp", `#extension GL_EXT_debug_printf : require
		#extension GL_ARB_shader_clock : require
		void main() { debugPrintfEXT("started"); debugPrintfEXT("%u", clock2x32ARB().x); }`)})
	if !errors.Is(err, errors.ErrUnsupported) || err.Error() != "the interpreter lacks OpReadClockKHR (at clock.comp:3)" || log.Len() > 0 {
		t.Errorf("got %v, and the log %q", err, &log)
	}
}

func TestImageUsedAsAnotherKindIsAFault(t *testing.T) {
	j := run.Job{Bind: map[string]any{"0.0": run.Image{}, "o": 0}, Module: compile(t, "alias.comp", `
		layout(binding = 0) uniform sampler2D flat_;
		layout(binding = 0) uniform samplerCube cube;
		layout(binding = 1) buffer B { float o; };
		void main() { o = textureLod(flat_, vec2(0), 0).r + textureLod(cube, vec3(0, 0, -1), 0).r; }`)}
	_, err := run.CPU().Run(t.Context(), j)
	if f, ok := errors.AsType[*run.Fault](err); !ok || f.Check != run.Bounds || !strings.Contains(f.Message, "bound as a 2D image, but is used as a Cube one") {
		t.Errorf("got %v", err)
	}
	j.Unchecked = true
	if _, err := run.CPU().Run(t.Context(), j); err != nil {
		t.Error(err)
	}
}

func TestPrintfFollowsC(t *testing.T) {
	var log strings.Builder
	mustRun(t, run.CPU(), run.Job{Log: &log, Groups: [3]int{2}, Module: compile(t, "print.comp", `#extension GL_EXT_debug_printf : require
		void main() { uint id = gl_WorkGroupID.x; debugPrintfEXT("%u: %d %04x %.1v2f %g 100%%", id, -int(id), 255, vec2(id, 0.25), 1.0 / 3.0); }`)})
	if want := "0: 0 00ff 0.0, 0.2 0.333333 100%\n1: -1 00ff 1.0, 0.2 0.333333 100%\n"; log.String() != want {
		t.Errorf("got %q, want %q", &log, want)
	}
}

func TestEndlessLoopReportsProgressAndEndsWithTheContext(t *testing.T) {
	stopped := errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer time.AfterFunc(time.Minute, func() { cancel(errors.New("no progress was reported")) }).Stop()
	_, err := run.CPU().Run(ctx, run.Job{
		Module: compile(t, "spin.comp", "layout(binding = 0) buffer B { int flag; }; void main() { while (flag == 0) {} }"), Bind: values{"flag": 0},
		Progress: func(done, total int) {
			if done == 0 && total == 1 {
				cancel(stopped)
			}
		},
	})
	if !errors.Is(err, stopped) {
		t.Error(err)
	}
}

func TestPictureKeepsEveryByteOfATexture(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 9, 11))
	for i := range want.Pix {
		want.Pix[i] = uint8(i * 7)
	}
	module := compile(t, "copy.frag", "layout(binding = 0) uniform sampler2D source; layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;"+
		"void main() { color = texture(source, uv); }")
	got, err := mustRun(t, run.CPU(), run.Job{Module: module, Width: 9, Height: 11, Bind: values{"source": want}}).Picture("")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLooseUniformsTakeTheirInitialValues(t *testing.T) {
	const source = `#version 120
		uniform vec2 a = vec2(1, 2); uniform float b = 3, c;
		void main() { gl_FragColor = vec4(a, b, c); }`
	compiled, err := goshade.Compile(t.Context(), "old.frag", []byte(source), &goshade.Options{Dialect: goshade.Relaxed, Optimize: goshade.ForSpeed})
	if err != nil {
		t.Fatal(err)
	}
	module := compiled.Module
	for want, bind := range map[[4]float32]values{{1, 2, 3, 0}: nil, {1, 2, 9, 0}: {"b": 9}} {
		if got := read[[4]float32](t, mustRun(t, run.CPU(), run.Job{Module: module, Bind: bind}), "out.0"); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func runConcurrently(t *testing.T, device *run.Device) {
	module := compile(t, "add.comp", "layout(binding = 0) buffer B { int sum; }; void main() { atomicAdd(sum, 1); }")
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			var sum int
			result, err := device.Run(t.Context(), run.Job{Module: module, Groups: [3]int{100}, Bind: values{"sum": i}})
			if err != nil || result.Read("sum", &sum) != nil || sum != 100+i {
				t.Errorf("got %d, %v", sum, err)
			}
		})
	}
	group.Wait()
}

func TestConcurrentJobsShareAModule(t *testing.T) { runConcurrently(t, run.CPU()) }

func TestClosedDeviceRefusesJobs(t *testing.T) {
	lavapipe(t)
	device, err := vulkan.Open("LLVMpipe")
	if err != nil {
		t.Fatal(err)
	}
	runConcurrently(t, device)
	if err := errors.Join(device.Close(), device.Close()); err != nil {
		t.Error(err)
	}
	if _, err := device.Run(t.Context(), particleJob(t)); err == nil || !strings.Contains(err.Error(), "closed") {
		t.Error(err)
	}
}

func TestVulkanNamesTheLimitThatAJobExceeds(t *testing.T) {
	for want, job := range map[string]run.Job{
		"maxComputeWorkGroupInvocations": {Module: compile(t, "a.comp", "layout(local_size_x = 128, local_size_y = 128) in; void main() {}")},
		"maxComputeWorkGroupCount":       {Module: compile(t, "a.comp", "void main() {}"), Groups: [3]int{1, 1 << 30}},
		"maxComputeSharedMemorySize":     {Module: compile(t, "a.comp", "shared int a[1 << 20]; void main() { a[0] = 1; }")},
		"maxFragmentInputComponents":     {Module: compile(t, "a.frag", "layout(location = 90) in vec2 a; layout(location = 0) out vec2 b; void main() { b = a; }")},
		"only by the interpreter":        {Module: compile(t, "a.vert", "void main() {}")},
	} {
		if _, err := lavapipe(t).Run(t.Context(), job); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzBindJSON(f *testing.F) {
	f.Add(`{"count": 1, "particles": [{"position": [1, 2, "NaN"], "alive": true}]}`, `{"width": 2, "levels": 2, "format": "r8", "texels": [0, 1]}`)
	job := particleJob(f)
	f.Fuzz(func(t *testing.T, state, field string) {
		if strings.Contains(strings.Map(func(r rune) rune { return map[bool]rune{true: '0', false: r}[r >= '0' && r <= '9'] }, field), "000") {
			t.Skip("a large image is only slow")
		}
		job.Groups, job.Bind = [3]int{}, values{"state": json.RawMessage(state), "wind": nil, "field": json.RawMessage(field)}
		if _, err := run.CPU().Run(t.Context(), job); err != nil && strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
	})
}
