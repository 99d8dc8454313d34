package features

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	extNonSemanticInfo = "SPV_KHR_non_semantic_info"
	extAMDBallot       = "SPV_AMD_shader_ballot"
	extAMDHalfFloat    = "SPV_AMD_gpu_shader_half_float"
	extAMDInt16        = "SPV_AMD_gpu_shader_int16"
)

func (d *Deriver) needExtension(name string) {
	if !slices.Contains(d.extensions, name) {
		d.extensions = append(d.extensions, name)
	}
}

// settleExtensions comes after the module has all its capabilities.
func (d *Deriver) settleExtensions() {
	m := d.m
	for _, id := range m.Sections[ir.Imports] {
		if set := m.ExtSet(id); set != nil && strings.HasPrefix(set.Name, "SPV_") {
			d.needExtension(set.Name)
		} else if m.Version < grammar.V1_6 && hasPrefix(m.Args(id), "NonSemantic.") {
			d.needExtension(extNonSemanticInfo)
		}
	}
	if !d.kernel && d.needed.has(grammar.CapabilityGroups) {
		d.needExtension(extAMDBallot)
	}
	for _, id := range m.Sections[ir.Capabilities] {
		if e := describe(grammar.Capability(m.Arg(id, 0))); e != nil && m.Op(id) == grammar.OpCapability && d.lacksVersion(&e.Needs) {
			d.open = append(d.open, &e.Needs)
		}
	}
	for _, needs := range d.open {
		// The capability for each width of float atomic brings its own extension.
		if d.lacksVersion(needs) && len(needs.Extensions) == 1 && !slices.Contains(needs.Capabilities, grammar.CapabilityAtomicFloat16VectorNV) {
			d.needExtension(needs.Extensions[0])
		}
	}
	for _, needs := range d.open {
		if d.lacksVersion(needs) && len(needs.Extensions) > 1 {
			d.chooseExtension(needs)
		}
	}
}

func (d *Deriver) chooseExtension(needs *grammar.Needs) {
	if slices.Contains(needs.Capabilities, grammar.CapabilityStencilExportEXT) { // AMD's modes, which need both
		for _, name := range needs.Extensions {
			d.needExtension(name)
		}
	}
	d.needExtension(slices.MinFunc(needs.Extensions, func(a, b string) int { return d.extensionCost(a) - d.extensionCost(b) }))
}

// extensionCost orders alternatives, the best first.
func (d *Deriver) extensionCost(name string) int {
	for cost, holds := range [...]bool{
		slices.Contains(d.extensions, name),
		d.declaresExtension(name),
		slices.Contains(d.Prefer, name),
		strings.HasPrefix(name, "SPV_KHR_"),
		strings.HasPrefix(name, "SPV_EXT_"),
	} {
		if holds {
			return cost
		}
	}
	return 5
}

func (d *Deriver) declaresExtension(name string) bool {
	for _, id := range d.m.Sections[ir.Extensions] {
		words := d.m.Args(id)
		if d.m.Op(id) == grammar.OpConditionalExtensionINTEL && len(words) > 0 {
			words = words[1:]
		}
		if hasPrefix(words, name) && textByte(words, len(name)) == 0 {
			return true
		}
	}
	return false
}

func (d *Deriver) addExtensions() {
	for _, name := range d.extensions {
		if !d.declaresExtension(name) {
			d.words = ir.AppendText(d.words[:0], name)
			d.m.Add(grammar.OpExtension, 0, d.words...)
		}
	}
}

// hasPrefix looks at a literal string without making a Go string of it.
func hasPrefix(words []ir.Word, prefix string) bool {
	for i := range len(prefix) {
		if textByte(words, i) != prefix[i] {
			return false
		}
	}
	return true
}

func textByte(words []ir.Word, i int) byte {
	if i/4 >= len(words) {
		return 0
	}
	return byte(words[i/4] >> (8 * (i % 4)))
}
