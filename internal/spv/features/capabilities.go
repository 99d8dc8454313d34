package features

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// capabilitySet has room for every capability of the grammar, and ignores higher numbers.
type capabilitySet [128]uint64

func (s *capabilitySet) has(c grammar.Capability) bool {
	return c/64 < grammar.Capability(len(s)) && s[c/64]&(1<<(c%64)) != 0
}

func (s *capabilitySet) add(c grammar.Capability) {
	if c/64 < grammar.Capability(len(s)) {
		s[c/64] |= 1 << (c % 64)
	}
}

func (s *capabilitySet) addWithImplied(c grammar.Capability) {
	if s.has(c) {
		return
	}
	s.add(c)
	// What the grammar lists for primitive culling are alternatives.
	if e := describe(c); e != nil && c != grammar.CapabilityRayTraversalPrimitiveCullingKHR {
		for _, implied := range e.Capabilities {
			s.addWithImplied(implied)
		}
	}
}

func describe(c grammar.Capability) *grammar.Enumerant {
	return grammar.KindCapability.Enumerant(uint32(c))
}

func (d *Deriver) readDeclared() {
	d.declared = capabilitySet{}
	for _, id := range d.m.Sections[ir.Capabilities] {
		if args := d.m.Args(id); len(args) > 0 {
			d.declared.addWithImplied(grammar.Capability(args[len(args)-1])) // after any condition
		}
	}
}

func (d *Deriver) need(c grammar.Capability) {
	if !d.needed.has(c) {
		d.needed.add(c)
		d.order = append(d.order, c)
		if d.causes != nil {
			d.causes[c] = d.at
		}
	}
}

// needUnless needs c, or else the alternative if the module declares that and not c.
func (d *Deriver) needUnless(c, alternative grammar.Capability) {
	if d.declared.has(alternative) && !d.declared.has(c) {
		c = alternative
	}
	d.need(c)
}

// require takes note of what the grammar says an instruction or an enumerant needs.
func (d *Deriver) require(needs *grammar.Needs) {
	if len(needs.Capabilities) == 1 {
		d.need(needs.Capabilities[0])
	}
	if (len(needs.Capabilities) > 1 || d.lacksVersion(needs)) && !slices.Contains(d.open, needs) {
		d.open, d.openAt = append(d.open, needs), append(d.openAt, d.at)
	}
}

// lacksVersion reports whether only an extension can provide the thing in this module.
func (d *Deriver) lacksVersion(needs *grammar.Needs) bool {
	return len(needs.Extensions) > 0 && needs.Since > d.m.Version
}

func (d *Deriver) settleCapabilities() {
	d.settleMemoryModel()
	d.settleNarrowTypes()
	for _, needs := range d.open {
		if list := needs.Capabilities; needsAll(list) {
			d.need(list[0])
			d.need(list[1])
		}
	}
	for i, needs := range d.open {
		d.at = d.openAt[i]
		if list := needs.Capabilities; len(list) > 1 && !slices.ContainsFunc(list, d.needed.has) {
			d.need(slices.MinFunc(list, func(a, b grammar.Capability) int { return d.cost(a) - d.cost(b) }))
		}
	}
}

// needsAll tells the few lists of the grammar that are not alternatives.
func needsAll(list []grammar.Capability) bool {
	return len(list) == 2 && list[0] == grammar.CapabilitySubgroupAvcMotionEstimationINTEL
}

// cost orders alternatives, the best first.
func (d *Deriver) cost(c grammar.Capability) int {
	const (
		declared = iota
		core
		multiVendor
		vendor
		otherStage
		impossible
	)
	e := describe(c)
	forKernels := c == grammar.CapabilityKernel || c == grammar.CapabilityAddresses || slices.Contains(e.Capabilities, grammar.CapabilityKernel)
	forShaders := c == grammar.CapabilityShader || slices.Contains(e.Capabilities, grammar.CapabilityShader)
	switch {
	case d.declared.has(c):
		return declared
	case d.kernel && forShaders || !d.kernel && forKernels || e.Since > d.m.Version && len(e.Extensions) == 0:
		return impossible
	case c == grammar.CapabilityRayTracingKHR && d.stages&rayStage == 0:
		return otherStage
	case e.Since <= d.m.Version:
		return core
	case strings.HasSuffix(e.Name, "KHR") || strings.HasSuffix(e.Name, "EXT") || e.Since != grammar.Never:
		return multiVendor
	}
	return vendor
}

func (d *Deriver) addCapabilities() {
	for _, c := range d.order {
		if !d.declared.has(c) && (c != grammar.CapabilityMatrix || d.kernel) { // Shader implies Matrix
			d.m.Add(grammar.OpCapability, 0, ir.Word(c))
		}
	}
}
