//go:build !((linux || darwin || windows) && !android && !ios && (amd64 || arm64))

package vk

import "errors"

func findEntry() (uintptr, error) {
	return 0, errors.New("goshade reaches Vulkan only on Linux, macOS and Windows, on amd64 and arm64")
}

// register is never reached, because findEntry fails.
func register(any, uintptr) {}
