package run_test

import (
	"sync"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
	"github.com/goshade/goshade/spirv"
)

type values = map[string]any

// compile takes a shader without its #version, and numbers its lines from one.
func compile(t testing.TB, name, source string) *spirv.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), name, []byte("#version 460\n#line 1\n"+source), &goshade.Options{TargetEnv: "vulkan1.2"})
	if err != nil {
		t.Fatal(err)
	}
	return result.Module
}

var shared struct {
	once   sync.Once
	device *run.Device
	info   []vulkan.Info
	err    error
}

func lavapipe(t testing.TB) *run.Device {
	t.Helper()
	testenv.Lavapipe(t)
	shared.once.Do(func() {
		if shared.info, shared.err = vulkan.Devices(); shared.err == nil {
			shared.device, shared.err = vulkan.Open("")
		}
	})
	if shared.err != nil {
		testenv.Missing(t, "a Vulkan device: "+shared.err.Error())
	}
	return shared.device
}

func mustRun(t testing.TB, device *run.Device, job run.Job) *run.Result {
	t.Helper()
	result, err := device.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func read[T any](t testing.TB, result *run.Result, name string) (value T) {
	t.Helper()
	if err := result.Read(name, &value); err != nil {
		t.Fatal(err)
	}
	return value
}
