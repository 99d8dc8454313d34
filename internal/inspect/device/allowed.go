package device

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Allowed is the optional features that a module may use. The zero value allows none.
type Allowed struct{ names []string }

// Add allows a feature, a property or an extension of Vulkan. A capability or an extension of
// SPIR-V stands for all that would enable it.
func (a *Allowed) Add(name string) error {
	if anyOf := features.VulkanForName(name); anyOf != nil {
		a.names = append(a.names, anyOf...)
		return nil
	}
	known := strings.HasPrefix(name, "VK_") // a device's own list may have any extension in it
	for feature := range features.VulkanFeatures {
		known = known || feature == name
	}
	if !known {
		return fmt.Errorf("unknown Vulkan feature '%s'%s", name, diag.Suggest(name, features.VulkanFeatures))
	}
	a.names = append(a.names, name)
	return nil
}

// Lacks returns the needs of a valid module that are not allowed, and that the version of Vulkan does not meet.
func (a *Allowed) Lacks(m *ir.Module, env target.Env) []Need {
	meets := func(name string) bool {
		return slices.Contains(a.names, name) || isVersion(name) && name <= fmt.Sprintf("VK_VERSION_%d_%d", env.Version/10, env.Version%10)
	}
	return slices.DeleteFunc(Needs(m), func(need Need) bool { return slices.ContainsFunc(need.AnyOf, meets) })
}
