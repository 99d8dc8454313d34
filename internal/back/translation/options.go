// Package translation holds what every back end is given and gives back: the target, the
// options, the text, and the map that tells a host where everything went.
package translation

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/translate/host"
)

// Language is a family of targets that one back end prints.
type Language uint8

// The languages.
const (
	VulkanGLSL Language = iota + 1
	GLSL                // for OpenGL
	ESSL                // for OpenGL ES and WebGL
	HLSL
	MSL
	WGSL
)

// Target is a value of --to.
type Target struct {
	Name     string
	Language Language
	Version  int // as in the name: 330 for glsl330, 50 for hlsl50; zero if the name has none
}

// Options say how to translate. The zero value keeps the module's slots and coordinates.
type Options struct {
	Target Target

	// Entry names the entry point. It may be empty if the module has only one.
	Entry string
	// RenameEntry is the entry point's name in the text, in place of main or main0.
	RenameEntry string

	// Remap gives some resources their slots. It overrides Slots.
	Remap []host.Remap
	Slots SlotOrder

	// FlipY negates the position's y.
	FlipY bool
	// DepthRange converts the position's z.
	DepthRange legalize.DepthRange

	// DrawBases has HLSL add the draw's base vertex and first instance to its indexes, from the extra data.
	DrawBases bool

	// CrossHost suits a host that was written for SPIRV-Cross: it gets that program's macros for
	// specialization constants, its uniforms for a draw's bases in GLSL, and its index for Metal's buffer of sizes.
	CrossHost bool

	// Lines asks for #line directives, or comments where the language has none.
	Lines bool
}

// SlotOrder is a rule that gives every resource a slot.
type SlotOrder uint8

// The orders.
const (
	ByBinding SlotOrder = iota // as near to the module's sets and bindings as the target allows
	SDL                        // what SDL3's GPU API expects
)

// Remapped returns the last entry of Remap for a set and binding, or nil.
func (o *Options) Remapped(set, binding uint32) *host.Remap {
	return o.findRemap(func(r *host.Remap) bool { return !r.PushConstants && r.Set == set && r.Binding == binding })
}

// RemappedPushConstants returns the last entry of Remap for push constants, or nil.
func (o *Options) RemappedPushConstants() *host.Remap {
	return o.findRemap(func(r *host.Remap) bool { return r.PushConstants })
}

func (o *Options) findRemap(matches func(*host.Remap) bool) *host.Remap {
	for i := len(o.Remap) - 1; i >= 0; i-- {
		if matches(&o.Remap[i]) {
			return &o.Remap[i]
		}
	}
	return nil
}
