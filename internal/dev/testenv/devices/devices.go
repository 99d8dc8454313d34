// Package devices runs a test on the interpreter and on Vulkan. It is apart from package testenv
// so that other tests need not link the devices.
package devices

import (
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
