// Package device says what a module needs from a Vulkan device, and which instruction is the reason.
package device

import (
	"errors"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Need is something that a device must have, or have enabled.
type Need struct {
	// AnyOf lists names as features.VulkanFor does. The first is the usual one. It is empty if no device will do.
	AnyOf []string
	What  string // as in "the capability Int8"
	Cause ir.ID  // zero if it is the module as a whole
}

// Capabilities returns those that a module declares.
func Capabilities(m *ir.Module) (list []grammar.Capability) {
	for _, id := range m.Sections[ir.Capabilities] {
		if m.Op(id) == grammar.OpCapability {
			list = append(list, grammar.Capability(m.Arg(id, 0)))
		}
	}
	return list
}

// Extensions returns the extensions of SPIR-V that a module declares.
func Extensions(m *ir.Module) (list []string) {
	for _, id := range m.Sections[ir.Extensions] {
		if m.Op(id) == grammar.OpExtension {
			list = append(list, m.Text(id, 0))
		}
	}
	return list
}

// VulkanExtensions returns the device extensions that a module's extensions stand for, in order and
// each once. A newer version of Vulkan may include some of them.
func VulkanExtensions(m *ir.Module) (list []string) {
	for _, name := range Extensions(m) {
		anyOf := features.VulkanForName(name)
		if at := slices.IndexFunc(anyOf, func(each string) bool { return !isVersion(each) }); at >= 0 {
			list = append(list, anyOf[at])
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

func isVersion(name string) bool { return strings.HasPrefix(name, "VK_VERSION_") }

// Needs returns what a module needs that is optional even in the newest Vulkan, each thing once.
// Of an invalid module it looks only at what is declared.
func Needs(m *ir.Module) []Need {
	var (
		needs  []Need
		causes map[grammar.Capability]ir.ID
	)
	if validate.Module(m, validate.Permissive(target.Any)) == nil {
		needs, causes = slices.Concat(instructionNeeds(m), ruleNeeds(m)), features.Causes(m)
	}
	var covered []string // the extensions that come with a capability
	for _, c := range Capabilities(m) {
		if e := grammar.KindCapability.Enumerant(uint32(c)); e != nil {
			covered = append(covered, e.Extensions...)
		}
		need := Need{features.VulkanFor(c), "the capability " + c.String(), causes[c]}
		// Where instructions have told which of the alternatives applies, the others are no use.
		refines := func(exact Need) bool { return len(need.AnyOf) > 1 && slices.Contains(need.AnyOf, exact.AnyOf[0]) }
		if !isImplied(c) && isOptional(need.AnyOf) && !slices.ContainsFunc(needs, func(n Need) bool { return len(n.AnyOf) > 0 && refines(n) }) {
			needs = append(needs, need)
		}
	}
	for _, name := range Extensions(m) {
		if anyOf := features.VulkanForName(name); isOptional(anyOf) && !slices.Contains(covered, name) {
			needs = append(needs, Need{anyOf, "the extension " + name, firstUse(m, name)})
		}
	}
	var distinct []Need
	for _, need := range needs {
		if len(need.AnyOf) == 0 || !slices.ContainsFunc(distinct, func(other Need) bool { return slices.Equal(other.AnyOf, need.AnyOf) }) {
			distinct = append(distinct, need)
		}
	}
	return distinct
}

// isImplied reports whether a capability asks nothing of a device, or nothing beyond what instructionNeeds finds.
func isImplied(c grammar.Capability) bool {
	switch c {
	case grammar.CapabilityLinkage, // a library never reaches one
		grammar.CapabilityGroupNonUniform, grammar.CapabilityMeshShadingEXT, grammar.CapabilityShaderClockKHR:
		return true
	}
	return false
}

// isOptional is false for what some version of Vulkan has with no feature to enable.
func isOptional(anyOf []string) bool { return len(anyOf) == 0 || !isVersion(anyOf[0]) }

// firstUse returns the first instruction that the grammar ties to an extension, or zero.
func firstUse(m *ir.Module, extension string) ir.ID {
	for id := range m.All() {
		if op := m.Op(id); slices.Contains(op.Info().Extensions, extension) || op == grammar.OpExtInst && m.Text(m.Target(id), 0) == extension {
			return id
		}
	}
	return 0
}

// relaxations are the features that only lift a rule of the validator. One that implies another stands before it.
var relaxations = [...]struct {
	anyOf []string
	what  string
	set   func(o *validate.Options, on bool)
}{
	{[]string{"scalarBlockLayout"}, "a block in scalar layout", func(o *validate.Options, on bool) { o.ScalarBlockLayout = on }},
	{[]string{"uniformBufferStandardLayout", "scalarBlockLayout"}, "a uniform block in std430 layout",
		func(o *validate.Options, on bool) { o.UniformBufferStandardLayout = on }},
	{[]string{"workgroupMemoryExplicitLayoutScalarBlockLayout"}, "a shared block in scalar layout",
		func(o *validate.Options, on bool) { o.WorkgroupScalarBlockLayout = on }},
	{[]string{"maintenance8"}, "a texel offset that is not constant", func(o *validate.Options, on bool) { o.AllowOffsetTextureOperand = on }},
	{[]string{"maintenance9"}, "a bit operation on other than 32 bits", func(o *validate.Options, on bool) { o.AllowAnyWidthBitwise = on }},
}

// ruleNeeds asks the validator which relaxations the module cannot do without.
func ruleNeeds(m *ir.Module) (needs []Need) {
	var validator validate.Validator
	options := validate.Permissive(target.Env{API: target.Vulkan, Version: 14, SPIRV: grammar.Latest})
	for _, on := range [...]bool{false, true} {
		for _, r := range &relaxations {
			r.set(&options, on)
		}
		if isValid := validator.Validate(m, options) == nil; isValid != on {
			return nil // it needs none, or is invalid for another reason
		}
	}
	for _, r := range &relaxations {
		r.set(&options, false)
		if broken, found := errors.AsType[*validate.Error](validator.Validate(m, options)); found {
			needs = append(needs, Need{r.anyOf, r.what, broken.ID})
			r.set(&options, true)
		}
	}
	return needs
}

// Blame returns the instruction to show for a cause: itself if it has a source position, or else the
// first that has one and depends on it. It returns zero if there is none.
func Blame(m *ir.Module, cause ir.ID) ir.ID {
	if cause == 0 || m.Pos(cause) != 0 {
		return cause
	}
	depends := make([]bool, m.Len())
	depends[cause] = true
	switch ir.SectionOf(m.Op(cause)) {
	case ir.Annotations, ir.ExecutionModes:
		depends[m.Arg(cause, 0)] = true
	case ir.EntryPoints:
		depends[m.Arg(cause, 1)] = true
	}
	for id := range m.All() {
		if op := m.Op(id); ir.SectionOf(op) != ir.Globals || m.IsDebugInfo(id) {
			continue
		}
		depends[id] = depends[id] || depends[m.Type(id)]
		for _, operand := range m.Refs(id) {
			depends[id] = depends[id] || depends[operand]
		}
		if depends[id] && m.Pos(id) != 0 {
			return id
		}
	}
	return 0
}
