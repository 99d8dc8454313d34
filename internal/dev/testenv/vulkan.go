package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Lavapipe makes the software driver in $PEERS the only one that Vulkan finds, for the rest
// of the process and in those that it starts.
func Lavapipe(t testing.TB) {
	t.Helper()
	drivers, _ := filepath.Glob(filepath.Join(os.Getenv("PEERS"), "share", "vulkan", "icd.d", "lvp_icd*.json"))
	if os.Getenv("PEERS") == "" || len(drivers) == 0 {
		Missing(t, "lavapipe in $PEERS")
	}
	if os.Getenv("VK_ICD_FILENAMES") != drivers[0] {
		os.Setenv("VK_ICD_FILENAMES", drivers[0])
		os.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	}
}
