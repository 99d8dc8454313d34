package features

import (
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

//go:generate go run ./gen $VULKAN_REGISTRY

// vulkanRow names a capability or an extension of SPIR-V, and what enables it, with spaces between the alternatives.
type vulkanRow struct{ name, anyOf string }

// VulkanFor returns what lets a Vulkan device take a capability, or nil if nothing does. Any one
// of the names will do. Each is a feature or a property (shaderInt8), a subgroup operation
// (VK_SUBGROUP_FEATURE_VOTE_BIT), an extension (VK_KHR_shader_clock) or a version (VK_VERSION_1_2).
func VulkanFor(c grammar.Capability) []string {
	if anyOf := VulkanForName(c.String()); anyOf != nil {
		return anyOf
	}
	for _, row := range &vulkanTable { // under another of its names
		if e := grammar.KindCapability.Named(row.name); e != nil && e.Value == uint32(c) {
			return strings.Fields(row.anyOf)
		}
	}
	return nil
}

// VulkanForName is VulkanFor for the name of a capability, or of an extension of SPIR-V.
func VulkanForName(name string) []string {
	for _, row := range &vulkanTable {
		if row.name == name {
			return strings.Fields(row.anyOf)
		}
	}
	return nil
}

// VulkanFeatures yields the name of every feature that Vulkan has, and of the properties that VulkanFor returns.
func VulkanFeatures(yield func(string) bool) {
	for name := range strings.FieldsSeq(vulkanFeatures) {
		if !yield(name) {
			return
		}
	}
	for _, row := range &vulkanTable {
		for name := range strings.FieldsSeq(row.anyOf) {
			if !yield(name) {
				return
			}
		}
	}
}

// Causes maps the capabilities that a module's instructions need to the first instruction that
// needs each. That is zero for one that only the module as a whole does.
func Causes(m *ir.Module) map[grammar.Capability]ir.ID {
	d := Deriver{causes: map[grammar.Capability]ir.ID{}}
	d.scan(m.Clone()) // which completes the interfaces
	d.settleCapabilities()
	return d.causes
}
