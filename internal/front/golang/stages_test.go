package golang_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/internal/front/golang/testdata/stages"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func compileStage(t *testing.T, entry string) *spirv.Module {
	t.Helper()
	result, err := gosource.CompilePackage(t.Context(), "testdata/stages", &gosource.Options{Entry: entry, TargetEnv: "vulkan1.2"})
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

func bytesOf[T any](values ...T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), uintptr(len(values))*unsafe.Sizeof(values[0]))
}

func TestBuffersHaveGoLayout(t *testing.T) {
	basis := gpu.Mat3{{X: 1, Y: 2}, {Y: 3, Z: 4}, {X: 5, Z: 6}}
	newIO := func() *stages.Buffers {
		return &stages.Buffers{
			Settings: stages.Settings{Scale: 2, Shift: gpu.V2(1, 3), Times: 3, Flip: true},
			Bodies:   []stages.Body{{Mass: 7, Turn: gpu.Identity4(), Path: [40]gpu.Vec2{1: {X: 4, Y: 5}}, Tag: 99, Wide: -3}, {}},
			Packed:   []stages.Packed{{}, {Basis: basis}}, Total: &gpu.Vec3{X: 1, Y: 2, Z: 3}, Fixed: &stages.Packed{Basis: gpu.Transpose(basis)},
		}
	}
	want, module := newIO(), compileStage(t, "Layouts")
	stages.Layouts(gpu.Compute{}, want)
	devices.Each(t, func(t *testing.T, device *run.Device) {
		io := newIO()
		result := execute(t, device, run.Job{Module: module, Spec: map[string]any{"Times": 3}, Bind: map[string]any{
			"1.0": bytesOf(io.Bodies...), "0.1": bytesOf(io.Packed...), "0.2": bytesOf(*io.Total), "0.3": bytesOf(io.Counts), "0.4": bytesOf(*io.Fixed),
			"Scale": io.Scale, "Shift": io.Shift,
		}})
		copy(bytesOf(io.Bodies...), read[[]byte](t, result, "1.0"))
		*io.Total, io.Counts = read[gpu.Vec3](t, result, "Total"), read[[2]uint32](t, result, "Counts")
		if !reflect.DeepEqual(io, want) {
			t.Errorf("got  %v %v\nwant %v %v", io, io.Total, want, want.Total)
		}
	})
}

func TestSharedMemoryStartsZeroed(t *testing.T) {
	want := &stages.Words{Out: make([]uint32, 24)}
	if err := gpu.DispatchShared(gpu.Grid{Groups: gpu.UVec3{X: 3}, Size: gpu.UV3(4, 2, 1)}, stages.Shared, want); err != nil {
		t.Fatal(err)
	}
	devices.Each(t, func(t *testing.T, device *run.Device) {
		result := execute(t, device, run.Job{Module: compileStage(t, "Shared"), Groups: [3]int{3}, Bind: map[string]any{"Out": make([]uint32, 24)}})
		wantEqual(t, read[[]uint32](t, result, "Out"), fmt.Sprint(want.Out))
	})
}

func TestNativeTexturesSampleAsADeviceDoes(t *testing.T) {
	var texels []gpu.Vec4
	var faces [6]gpu.Image2D
	volume := gpu.NewImage3D(2, 2, 2)
	for i := range int32(24) {
		texels = append(texels, gpu.V4(float32(i%4)/4, float32(i)/32, float32(i%3)/2, 1))
		if i%4 == 0 {
			faces[i/4] = gpu.NewImage2D(2, 2)
		}
		if faces[i/4].Store(gpu.IV2(i%2, i/2%2), texels[i]); i < 8 {
			volume.Store(gpu.IV3(i%2, i/2%2, i/4), texels[i])
		}
	}
	linear := gpu.Sampling{}
	native := &stages.Pictures{
		Out: make([]gpu.Vec4, 12), Flat: [2]gpu.Sampler2D{gpu.NewSampler2D(linear, faces[0]), gpu.NewSampler2D(gpu.Sampling{Nearest: true, Clamp: true}, faces[1])},
		Layers: gpu.NewSampler2DArray(linear, faces[:2]...), Volume: gpu.NewSampler3D(linear, volume), Cube: gpu.NewSamplerCube(linear, faces),
		Shadow: gpu.NewSampler2DShadow(linear, faces[0]), Canvas: gpu.NewImage2D(2, 2), Voxels: volume, Tally: gpu.NewUImage2D(2, 2),
	}
	stages.Sampling(gpu.Compute{Groups: gpu.UV3(1, 1, 1)}, native)
	image := func(first, layers int) run.Image {
		return run.Image{Texels: bytesOf(texels[4*first:][:4*layers]...), Width: 2, Height: 2, Layers: layers, Format: "rgba32f"}
	}
	nearest := image(1, 1)
	nearest.Sampler = run.Sampler{Filter: run.Nearest, WrapU: run.Clamp, WrapV: run.Clamp}
	devices.Each(t, func(t *testing.T, device *run.Device) {
		result := execute(t, device, run.Job{Module: compileStage(t, "Sampling"), Bind: map[string]any{
			"Out": make([]gpu.Vec4, 12), "Flat": []run.Image{image(0, 1), nearest}, "Layers": image(0, 2), "Volume": image(0, 2), "Cube": image(0, 6),
			"Shadow": run.Image{Texels: []float32{0, 0.25, 0.5, 0.75}, Width: 2, Height: 2},
			"Canvas": run.Image{Width: 2, Height: 2}, "Voxels": image(0, 2), "Tally": run.Image{Width: 2, Height: 2},
		}})
		for i, got := range read[[]gpu.Vec4](t, result, "Out") {
			if gpu.Distance(got, native.Out[i]) > 0.01 {
				t.Errorf("sample %d is %v, and natively %v", i, got, native.Out[i])
			}
		}
	})
}

func TestSubgroupsWorkTogether(t *testing.T) {
	module := compile(t, `type IO struct { Out [4][8]uint32 'gpu:"binding=0"' }
//gpu:instruction OpGroupNonUniformIMul Subgroup InclusiveScan x
func product(x uint32) uint32
//gpu:compute size=4
func K(c gpu.Compute, io *IO) {
	x := c.Lane + 1
	io.Out[c.Lane] = [8]uint32{
		gpu.SubgroupAdd(x) + gpu.SubgroupMul(x), gpu.SubgroupMin(x) + uint32(gpu.SubgroupMax(gpu.V2(0, float32(x))).Y),
		gpu.SubgroupAnd(x) + gpu.SubgroupOr(x) + gpu.SubgroupXor(x), gpu.SubgroupInclusiveAdd(x)*10 + gpu.SubgroupExclusiveAdd(x),
		gpu.SubgroupShuffle(x, 3-c.Lane) + gpu.SubgroupBroadcastFirst(x), gpu.SubgroupBallot(x > 2).X, product(x),
	}
	if gpu.SubgroupAny(x == 4) && !gpu.SubgroupAll(x == 4) && gpu.SubgroupElect() {
		io.Out[0][7] = c.Subgroups + c.Subgroup
	}
}`, &gosource.Options{TargetEnv: "vulkan1.1"})
	devices.Each(t, func(t *testing.T, device *run.Device) {
		result := execute(t, device, run.Job{Module: module, Bind: map[string]any{"Out": [4][8]uint32{}}})
		wantEqual(t, read[[4][8]uint32](t, result, "Out"), "[[34 5 11 10 5 12 1 1] [34 5 11 31 4 12 2 0] [34 5 11 63 3 12 6 0] [34 5 11 106 2 12 24 0]]")
	})
}

const graphics = `type In struct {
	Basis gpu.Mat2
	Index int32
	Far   gpu.Vec2 'gpu:"location=7"'
}
type Between struct {
	UV    gpu.Vec2 'gpu:"noperspective,centroid"'
	Index int32
	Inner struct{ Shade float32 'gpu:"flat"' } 'gpu:"location=5"'
}
type Size struct{ Size float32 'gpu:"builtin=PointSize"' }
type Depth struct{ Depth float32 'gpu:"builtin=FragDepth"' }

//gpu:vertex
func Vert(v gpu.Vertex, in In) (pos gpu.Vec4, out Between, size Size) {
	out.UV, out.Index, out.Inner.Shade = in.Basis.MulVec(in.Far), in.Index+int32(v.Index), float32(v.Instance)
	return gpu.Vec4{W: 1}, out, Size{2}
}

//gpu:fragment
func Frag(f gpu.Fragment, in Between) (gpu.Vec4, Depth) {
	slope := gpu.DFdx(f.Coord.XY().Scale(3)).X + gpu.DFdy(f.Coord.Y) + gpu.Fwidth(in.Inner.Shade)
	if f.Coord.X > 1 {
		f.Discard()
	}
	return gpu.V4(slope, float32(in.Index), in.Inner.Shade, 1), Depth{0.5}
}`

func TestFieldsGiveLocationsAndInterpolation(t *testing.T) {
	module := compile(t, graphics, nil)
	binary, _ := module.Encode()
	var decorations []string
	for line := range strings.Lines(string(testenv.RunPeer(t, binary, "spirv-dis", "-"))) {
		if _, rest, found := strings.Cut(line, "OpDecorate %"); found && !strings.Contains(rest, "BuiltIn") {
			decorations = append(decorations, strings.TrimSpace(rest))
		}
	}
	want := []string{
		"Basis Location 0", "Index Location 2", "Far Location 7",
		"UV Location 0", "UV NoPerspective", "UV Centroid", "Index_1 Location 1", "Index_1 Flat", "Shade Location 5", "Shade Flat",
		"UV_0 Location 0", "UV_0 NoPerspective", "UV_0 Centroid", "Index_2 Location 1", "Index_2 Flat", "Shade_0 Location 5", "Shade_0 Flat",
		"result0 Location 0",
	}
	if !slices.Equal(decorations, want) {
		t.Errorf("got %q", decorations)
	}
	testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.0", "-")
}

func TestGraphicsStagesRun(t *testing.T) {
	module := compile(t, graphics, nil)
	result := execute(t, run.CPU(), run.Job{Module: module, Entry: "Vert", Bind: map[string]any{
		"in.0": []gpu.Mat2{{{Y: 1}, {X: 2}}, {}}, "in.2": []int32{10, 20}, "in.7": []gpu.Vec2{{X: 3, Y: 4}, {}},
	}})
	wantEqual(t, read[[]gpu.Vec2](t, result, "out.0"), "[{8 3} {0 0}]")
	wantEqual(t, read[[]int32](t, result, "out.1"), "[10 21]")
	result = execute(t, run.CPU(), run.Job{Module: module, Entry: "Frag", Width: 2, Bind: map[string]any{"Index": 6, "Shade": 0.5}})
	wantEqual(t, read[[]gpu.Vec4](t, result, "out.0"), "[{4 6 0.5 1} {0 0 0 0}]")
}
