//go:build amd64 || arm64

package vk

import (
	"syscall"

	"github.com/ebitengine/purego"
)

func findEntry() (uintptr, error) {
	library, err := syscall.LoadLibrary("vulkan-1.dll")
	if err != nil {
		return 0, err
	}
	return syscall.GetProcAddress(library, "vkGetInstanceProcAddr")
}

func register(function any, address uintptr) { purego.RegisterFunc(function, address) }
