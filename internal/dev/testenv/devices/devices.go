// Package devices runs a test on the interpreter and on Vulkan. It is apart from package testenv
// so that other tests need not link the devices.
package devices

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
)

// Each runs a subtest for each kind of device.
func Each(t *testing.T, test func(*testing.T, *run.Device)) {
	t.Run("cpu", func(t *testing.T) { test(t, run.CPU()) })
	t.Run("vulkan", func(t *testing.T) {
		testenv.Lavapipe(t)
		device, err := vulkan.Open("")
		if err != nil {
			testenv.Missing(t, "a Vulkan device: "+err.Error())
		}
		defer device.Close()
		test(t, device)
	})
}

// Validate runs the tests that match a pattern again, under the validation layer with its synchronization checks.
func Validate(t *testing.T, pattern string) {
	testenv.Lavapipe(t)
	command := exec.Command(os.Args[0], "-test.v", "-test.run="+pattern)
	command.Env = append(os.Environ(), "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG=layer",
		"VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
	output, err := command.CombinedOutput()
	if !strings.Contains(string(output), `instance layer "VK_LAYER_KHRONOS_validation"`) {
		testenv.Missing(t, "Khronos's validation layer")
	}
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	for line := range strings.Lines(string(output)) {
		if strings.Contains(line, "Validation Error") || strings.Contains(line, "Validation Warning") {
			t.Error(line)
		}
	}
}
