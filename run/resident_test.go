package run_test

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func prepare(t *testing.T, device *run.Device, source string) *run.Kernel {
	t.Helper()
	return must(device.Prepare(t.Context(), compile(t, "a.comp", source), nil))
}

const addKernel = `layout(binding = 0) readonly buffer From { uint from[]; }; layout(binding = 1) buffer To { uint to[]; };
layout(push_constant) uniform P { uint times; };
void main() { uint i = gl_GlobalInvocationID.x; to[i] += times * from[(i + 1) % from.length()]; }`

func TestResidentDispatchesSeeEachOthersWrites(t *testing.T) {
	devices.Each(t, func(t *testing.T, device *run.Device) {
		ctx, add := t.Context(), prepare(t, device, addKernel)
		a, b := must(run.NewBuffer(ctx, device, []uint32{1, 2, 3})), must(run.NewZeroBuffer[uint32](ctx, device, 3))
		step := func(from any, to *run.Buffer[uint32], times int) run.Dispatch {
			return run.Dispatch{Kernel: add, Groups: [3]int{3}, Bind: values{"from": from, "To": to, "times": times}}
		}
		err := errors.Join(
			device.Submit(ctx, step(a, b, 10), step(b, a, 1)),
			a.WriteAt(ctx, []uint32{0}, 1),
			device.Submit(ctx, step(a, b, 2), step([]int{100}, b, 1)))
		if got := must(b.Read(ctx)); err != nil || !slices.Equal(got, []uint32{120, 176, 172}) {
			t.Errorf("got %v, %v", got, err)
		}
		result := mustRun(t, device, run.Job{Module: compile(t, "a.comp", addKernel), Bind: values{"from": b, "to": []int{4}, "times": 1}})
		if got := read[[]int](t, result, "to"); !slices.Equal(got, []int{180}) {
			t.Errorf("Run gives %v", got)
		}
		wantError(t, result.Read("from", new([]int)), "stays on the device")
	})
}

func TestResidentCountsAndUniformsComeFromEarlierDispatches(t *testing.T) {
	devices.Each(t, func(t *testing.T, device *run.Device) {
		ctx := t.Context()
		plan := prepare(t, device, "layout(binding = 0) buffer C { uvec4 counts[2]; }; void main() { counts = uvec4[](uvec4(7, 3, 2, 1), uvec4(0, 1, 1, 0)); }")
		tally := prepare(t, device, `layout(binding = 0) uniform C { uint weight; }; layout(binding = 1) buffer S { uint sum; };
			void main() { atomicAdd(sum, weight * gl_NumWorkGroups.x); }`)
		counts, sum := must(run.NewZeroBuffer[uint32](ctx, device, 8)), must(run.NewZeroBuffer[uint32](ctx, device, 1))
		bind := values{"weight": counts, "sum": sum}
		err := device.Submit(ctx, run.Dispatch{Kernel: plan, Bind: values{"C": counts}},
			run.Dispatch{Kernel: tally, Bind: bind, Indirect: counts, IndirectAt: 1}, run.Dispatch{Kernel: tally, Bind: bind, Indirect: counts, IndirectAt: 4})
		if got := must(sum.Read(ctx)); err != nil || got[0] != 7*3*6 {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestResidentTextureIsWrittenThenSampled(t *testing.T) {
	devices.Each(t, func(t *testing.T, device *run.Device) {
		ctx := t.Context()
		double := prepare(t, device, `layout(binding = 0, r32f) uniform image2D m;
			void main() { ivec2 p = ivec2(gl_GlobalInvocationID); imageStore(m, p, 2.0 * imageLoad(m, p)); }`)
		sample := prepare(t, device, `#extension GL_EXT_nonuniform_qualifier : require
			layout(binding = 0) uniform sampler2D s[]; layout(binding = 1) buffer B { vec2 o; };
			void main() { o = vec2(textureLod(s[int(o.x)], vec2(0.5, 0.25), 0).r, textureLod(s[0], vec2(0), 1).r); }`)
		texture := must(run.NewTexture[float32](ctx, device, run.TextureOptions{Width: 2, Height: 2, Levels: 2}))
		out := must(run.NewZeroBuffer[[2]float32](ctx, device, 1))
		err := errors.Join(texture.Write(ctx, []float32{1, 2, 3, 4}), device.Submit(ctx,
			run.Dispatch{Kernel: double, Groups: double.Groups(2, 2), Bind: values{"m": texture}},
			run.Dispatch{Kernel: sample, Bind: values{"s": []*run.Texture[float32]{texture}, "o": out}}))
		if texels, o := must(texture.Read(ctx)), must(out.Read(ctx)); err != nil || !slices.Equal(texels, []float32{2, 4, 6, 8}) || o[0] != [2]float32{3, 2.5} {
			t.Errorf("got %v and %v, %v", texels, o, err)
		}
		bytes := must(run.NewTexture[color.NRGBA](ctx, device, run.TextureOptions{Width: 1, Height: 1}))
		volume := must(run.NewTexture[float32](ctx, device, run.TextureOptions{Width: 1, Depth: 1}))
		for want, value := range map[string]any{"rgba8 does not suit": bytes, "the texture is 3D": volume, "a Buffer cannot be bound": out, "bind a Buffer or a Texture": run.Image{}} {
			wantError(t, device.Submit(ctx, run.Dispatch{Kernel: double, Bind: values{"m": value}}), want)
		}
		_, err = run.NewTexture[uint32](ctx, device, run.TextureOptions{Width: 1, Format: "r32f"})
		wantError(t, err, "is not a texel of the format r32f")
		wantError(t, texture.Write(ctx, make([]float32, 3)), "has 4 texels")
	})
}

func TestResidentMisuseIsRefusedBeforeAnythingRuns(t *testing.T) {
	type unpadded struct{ Position, Velocity [3]float32 }
	type padded struct {
		Position [3]float32
		_        float32
		Velocity [3]float32
		_        float32
	}
	devices.Each(t, func(t *testing.T, device *run.Device) {
		ctx, add := t.Context(), prepare(t, device, addKernel)
		sum, closed := must(run.NewZeroBuffer[uint32](ctx, device, 1)), must(run.NewZeroBuffer[uint32](ctx, device, 1))
		good := run.Dispatch{Kernel: add, Bind: values{"from": []int{1}, "to": sum, "times": 1}}
		closed.Close()
		for want, to := range map[string]any{
			"dispatch 1: to: the buffer is closed": closed, "is nil": (*run.Buffer[uint32])(nil), "bind a Buffer or a Texture": []int{0},
			"has 0 bytes, but needs at least 4":                             must(run.NewZeroBuffer[uint32](ctx, device, 0)),
			"a float32 does not have the shader's layout, which has a uint": must(run.NewZeroBuffer[float32](ctx, device, 1)),
		} {
			wantError(t, device.Submit(ctx, good, run.Dispatch{Kernel: add, Bind: values{"from": sum, "to": to, "times": 1}}), want)
		}
		wantError(t, device.Submit(ctx, good, run.Dispatch{Kernel: add, Bind: good.Bind, Indirect: sum}), "within an indirect buffer of 1")
		if got := must(sum.Read(ctx)); got[0] != 0 {
			t.Errorf("%d dispatches ran", got[0])
		}
		move := prepare(t, device, "struct P { vec3 position, velocity; }; layout(binding = 0) buffer B { P p[]; }; void main() { p[0].position += p[0].velocity; }")
		wantError(t, device.Submit(ctx, run.Dispatch{Kernel: move, Bind: values{"p": must(run.NewZeroBuffer[unpadded](ctx, device, 2))}}), "takes 24 bytes, but the shader's elements are 32 apart")
		wantError(t, device.Submit(ctx, run.Dispatch{Kernel: add, Bind: values{"from": sum, "to": must(run.NewZeroBuffer[paddedFloat](ctx, device, 1)), "times": 1}}), "takes 16 bytes, but the shader's elements are 4 apart")
		if err := device.Submit(ctx, run.Dispatch{Kernel: move, Bind: values{"p": must(run.NewZeroBuffer[padded](ctx, device, 1))}}); err != nil {
			t.Error(err)
		}
		_, err := run.NewZeroBuffer[struct{ N int }](ctx, device, 1)
		wantError(t, err, "cannot hold the type int")
		wantError(t, sum.ReadAt(ctx, make([]uint32, 1), 1), "do not lie within")
		add.Close()
		wantError(t, device.Submit(ctx, good), "the kernel is closed")
	})
}

func TestBufferOfAnotherDeviceIsRefused(t *testing.T) {
	foreign := must(run.NewZeroBuffer[uint32](t.Context(), run.CPU(), 1))
	_, err := lavapipe(t).Run(t.Context(), run.Job{Module: compile(t, "a.comp", addKernel), Bind: values{"from": foreign, "to": 0, "times": 0}})
	wantError(t, err, "from: the buffer belongs to another device, goshade interpreter")
}

func TestRaceThroughTwoBindingsOfOneBufferIsFound(t *testing.T) {
	ctx, device := t.Context(), run.CPU()
	add, both := prepare(t, device, addKernel), must(run.NewZeroBuffer[uint32](ctx, device, 2))
	err := device.Submit(ctx, run.Dispatch{Kernel: add, Groups: [3]int{2}, Bind: values{"from": both, "to": both, "times": 1}})
	if f, ok := errors.AsType[*run.Fault](err); !ok || f.Check != run.Race {
		t.Error(err)
	}
}
