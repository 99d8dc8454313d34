package main

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goshade/goshade/gpu"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

func randomKeys() []uint32 {
	random, keys := rand.New(rand.NewPCG(1, 2)), make([]uint32, 70*runLength-5)
	for i := range keys {
		keys[i] = random.Uint32()
	}
	return keys
}

func TestSortsNatively(t *testing.T) {
	keys := randomKeys()
	io := &PassIO{From: slices.Clone(keys), To: make([]uint32, len(keys)), Places: make([]uint32, 70*digits)}
	each := gpu.Grid{Groups: gpu.UVec3{X: 2}, Size: gpu.UVec3{X: groupSize}}
	for ; io.Shift < 32; io.Shift += digitBits {
		if err := errors.Join(gpu.Dispatch(each, Count, io), gpu.DispatchShared(gpu.Grid{Size: gpu.UVec3{X: digits}}, Scan, io), gpu.Dispatch(each, Scatter, io)); err != nil {
			t.Fatal(err)
		}
		io.From, io.To = io.To, io.From
	}
	if slices.Sort(keys); !slices.Equal(io.From, keys) {
		t.Error("the keys are not sorted")
	}
}

func TestSortsOnDevices(t *testing.T) {
	devices.Each(t, func(t *testing.T, device *run.Device) {
		keys := randomKeys()
		got, err := sort(t.Context(), device, keys)
		if slices.Sort(keys); err != nil || !slices.Equal(got, keys) {
			t.Errorf("the keys are not sorted; error %v", err)
		}
	})
}

func TestCleanUnderTheValidationLayer(t *testing.T) { devices.Validate(t, "TestSortsOnDevices/vulkan") }
