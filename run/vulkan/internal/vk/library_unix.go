//go:build (linux || darwin) && !android && !ios && (amd64 || arm64)

package vk

import (
	"cmp"
	"runtime"

	"github.com/ebitengine/purego"
)

func findEntry() (entry uintptr, firstErr error) {
	names := []string{"libvulkan.so.1", "libvulkan.so"}
	if runtime.GOOS == "darwin" {
		names = []string{"libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib", "libMoltenVK.dylib"}
	}
	for _, name := range names {
		library, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if err == nil {
			return purego.Dlsym(library, "vkGetInstanceProcAddr")
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return 0, firstErr
}

func register(function any, address uintptr) { purego.RegisterFunc(function, address) }
