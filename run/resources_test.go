package run_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func newMixIO() *mixIO {
	wide, small := gpu.NewImage2D(2, 1), gpu.NewImage2D(1, 1)
	wide.Store(gpu.IV2(1, 0), gpu.Vec4{X: 8})
	small.Store(gpu.IVec2{}, gpu.Vec4{X: 3})
	ramp := gpu.NewSampler2D(gpu.Sampling{Clamp: true}, wide, small)
	io := &mixIO{
		Tuning: Tuning{Gain: 0.5, Steps: 4}, Motes: []mote{{1, 2}, {3, 4}}, Total: new(uint32(1)), tint: gpu.Vec4{Y: 2},
		Ramps: [2]gpu.Sampler2D{ramp, ramp}, Canvas: gpu.NewImage2D(2, 1), Hits: gpu.NewUImage2D(1, 1), Bias: 10,
	}
	io.Canvas.Store(gpu.IVec2{}, gpu.Vec4{X: 100})
	return io
}

func (io *mixIO) outcome() string {
	return fmt.Sprint(io.Motes, *io.Total, io.Canvas.Load(gpu.IV2(0, 0)).X, io.Canvas.Load(gpu.IV2(1, 0)).X, io.Hits.Load(gpu.IVec2{}).X)
}

func TestResourcesBindAsTheyDoNatively(t *testing.T) {
	const want = "[{15 2} {21 4}] 11 116 6 2"
	native := newMixIO()
	if err := gpu.Dispatch(gpu.Grid{Size: gpu.UVec3{X: 2}}, mix, native); err != nil || native.outcome() != want {
		t.Fatalf("natively: %s, %v", native.outcome(), err)
	}
	module := must(gosource.Compile(t.Context(), "kernel.go", must(os.ReadFile("kernel_test.go")), nil)).Module
	devices.Each(t, func(t *testing.T, device *run.Device) {
		io := newMixIO()
		result := mustRun(t, device, run.Job{Module: module, Resources: io})
		if io.outcome() != want {
			t.Errorf("got %s, want %s", io.outcome(), want)
		}
		if text := string(must(result.MarshalJSON())); !strings.Contains(text, `"Total": 11`) || !strings.Contains(text, `"Motes": [{"Pos": 15`) {
			t.Errorf("the results print as %s", text)
		}
	})
	io := newMixIO()
	mustRun(t, run.CPU(), run.Job{Module: module, Resources: io, Spec: values{"Steps": 0}, Bind: values{"Bias": 1, "Total": 0}})
	if got := io.outcome(); got != "[{2 2} {4 4}] 1 116 6 2" {
		t.Errorf("with Bind and Spec, got %s", got)
	}
	io.Ramps[0] = gpu.Sampler2D{}
	_, err := run.CPU().Run(t.Context(), run.Job{Module: module, Resources: io})
	wantError(t, err, "Ramps[0]: it is empty")
	_, err = run.CPU().Run(t.Context(), run.Job{Module: module, Resources: *io})
	wantError(t, err, "must point to a struct")
}

func TestPushConstantsGoByNameInAnyOrder(t *testing.T) {
	module := compile(t, "a.comp", `layout(push_constant) uniform P { int Low, High; }; layout(binding = 0) buffer B { int v[]; };
		void main() { v[0] = High - Low; }`)
	io := struct {
		High int32   `gpu:"push"`
		Low  int32   `gpu:"push"`
		V    []int32 `gpu:"binding=0"`
	}{7, 2, []int32{0}}
	if mustRun(t, run.CPU(), run.Job{Module: module, Resources: &io}); io.V[0] != 5 {
		t.Errorf("got %d", io.V[0])
	}
}
