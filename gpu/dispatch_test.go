package gpu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade/gpu"
)

func TestDispatchRunsEachInvocationOnce(t *testing.T) {
	grid := gpu.Grid{Groups: gpu.UV3(3, 2, 2), Size: gpu.UV3(2, 3, 0)}
	var visits [2][6][6]uint32
	err := gpu.Dispatch(grid, func(c gpu.Compute, visits *[2][6][6]uint32) {
		if c.Global == c.Group.Mul(gpu.UV3(2, 3, 1)).Add(c.Local) && c.LocalIndex == c.Local.Y*2+c.Local.X && c.Groups == grid.Groups {
			gpu.AtomicAdd(&visits[c.Global.Z][c.Global.Y][c.Global.X], 1)
		}
	}, &visits)
	if text := fmt.Sprint(visits); err != nil || strings.Count(text, "1") != 72 {
		t.Errorf("visits %s, error %v", text, err)
	}
}

const side, width = 2, side<<1 + 1

//gpu:compute size=width,side // a comment
func countInvocations(c gpu.Compute, count *uint32) { gpu.AtomicAdd(count, 1) }

func TestDispatchFindsTheSizeOrRefuses(t *testing.T) {
	var count uint32
	if err := gpu.Dispatch(gpu.Grid{Groups: gpu.UVec3{X: 3}}, countInvocations, &count); err != nil || count != 3*width*side {
		t.Errorf("got %d invocations, want 30: %v", count, err)
	}
	err := gpu.Dispatch(gpu.Grid{}, func(c gpu.Compute, count *uint32) { countInvocations(c, count) }, &count)
	if err == nil || !strings.Contains(err.Error(), "set Grid.Size") || count != 30 {
		t.Errorf("a kernel with no directive gave %v", err)
	}
}

func TestDispatchReportsWhatADeviceLeavesUndefined(t *testing.T) {
	for want, kernel := range map[string]func(gpu.Compute, *[]uint32){
		"invocation {3 0 0} panicked: runtime error: index out of range": func(c gpu.Compute, s *[]uint32) {
			(*s)[c.Global.X] = 1
			c.Barrier()
		},
		"others waited at a barrier": func(c gpu.Compute, _ *[]uint32) {
			if c.Local.X > 0 {
				c.Barrier()
			}
		},
		"package github.com/goshade/goshade/run": func(gpu.Compute, *[]uint32) { gpu.DFdx(float32(1)) },
	} {
		if err := gpu.Dispatch(gpu.Grid{Size: gpu.UVec3{X: 4}}, kernel, &[]uint32{0, 0, 0}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFragmentFunctionsSayThatTheyHaveNoNativeMeaning(t *testing.T) {
	for name, f := range map[string]func(){
		"Discard": gpu.Fragment{}.Discard,
		"DFdx":    func() { gpu.DFdx(gpu.Vec2{}) },
		"DFdy":    func() { gpu.DFdy(gpu.Vec2{}) },
		"Fwidth":  func() { gpu.Fwidth(gpu.Vec2{}) },
	} {
		if cause := fmt.Sprint(panics(f)); !strings.Contains(cause, name+" has no native meaning") {
			t.Errorf("%s: got %s", name, cause)
		}
	}
}

func TestEachInvocationIsASubgroupOfItsOwn(t *testing.T) {
	const x = int32(6)
	check(t, []row{
		{"Elect", gpu.SubgroupElect(), true},
		{"All", [...]bool{gpu.SubgroupAll(false), gpu.SubgroupAll(true)}, [...]bool{false, true}},
		{"Any", [...]bool{gpu.SubgroupAny(false), gpu.SubgroupAny(true)}, [...]bool{false, true}},
		{"Ballot", [...]gpu.UVec4{gpu.SubgroupBallot(false), gpu.SubgroupBallot(true)}, [...]gpu.UVec4{{}, {X: 1}}},
		{"BroadcastFirst and Shuffle", gpu.IV2(gpu.SubgroupBroadcastFirst(x), gpu.SubgroupShuffle(x, 0)), gpu.IV2(x, x)},
		{"Add, Mul, Min and Max", gpu.IV4(gpu.SubgroupAdd(x), gpu.SubgroupMul(x), gpu.SubgroupMin(x), gpu.SubgroupMax(x)), gpu.IV4(x, x, x, x)},
		{"And, Or and Xor", gpu.IV3(gpu.SubgroupAnd(x), gpu.SubgroupOr(x), gpu.SubgroupXor(x)), gpu.IV3(x, x, x)},
		{"InclusiveAdd and ExclusiveAdd", gpu.IV2(gpu.SubgroupInclusiveAdd(x), gpu.SubgroupExclusiveAdd(x)), gpu.IV2(x, 0)},
	})
}
