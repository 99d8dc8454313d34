// Package translate turns a SPIR-V module into source text for another graphics API: GLSL for
// Vulkan or OpenGL, ESSL for OpenGL ES and WebGL, HLSL, MSL or WGSL.
//
// The text means what the module does, and keeps its buffer layouts to the byte. What a target
// cannot express is an error.
package translate

import (
	"context"
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate/host"
)

// Options controls [To]. The zero value keeps the module's slots and coordinates.
type Options struct {
	// Entry names the entry point, and may be empty if the module has only one.
	// A suffix, as in "main:frag", tells apart those of one name.
	Entry string
	// RenameEntry is the entry point's name in the text. The default is main, or main0 in MSL.
	RenameEntry string

	// SDLSlots numbers the resources as SDL3's GPU API expects.
	SDLSlots bool
	// Remap gives some resources their slots, and overrides SDLSlots.
	Remap []host.Remap

	// FlipY negates the y of the position that the shader gives.
	FlipY bool
	// DepthRange converts its z.
	DepthRange DepthRange

	// DrawBases is for HLSL, whose vertex and instance indexes start at zero in every draw. It adds the
	// draw's base vertex and first instance, as Vulkan does; the host supplies them as the map's Extras say.
	DrawBases bool

	// Lines adds #line directives, or comments in WGSL, where the module knows its source lines.
	Lines bool
}

// DepthRange is the range of clip-space depth to convert to.
type DepthRange uint8

// The conversions.
const (
	KeepDepth     = DepthRange(legalize.KeepDepth)
	MinusOneToOne = DepthRange(legalize.MinusOneToOne) // from Vulkan's range, for OpenGL
	ZeroToOne     = DepthRange(legalize.ZeroToOne)     // from OpenGL's range, for the other APIs
)

// Result is a translation.
type Result struct {
	Text string
	Map  host.Map
	// Warnings lists what the text leaves to the driver: precise arithmetic, in the versions of GLSL that lack it.
	Warnings []*UnsupportedError
}

// UnsupportedError says that the target cannot express something that the module uses.
type UnsupportedError struct {
	File    string
	Line    int    // zero if unknown
	Message string // the feature, and the first version or target that has it
}

func (e *UnsupportedError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Targets lists the names that [To] takes.
func Targets() []string { return back.TargetNames() }

// To translates one entry point of a module, which it does not change. Options may be nil.
//
// It refuses an invalid module with a [*spirv.ValidationError], and what the target cannot
// express with an [*UnsupportedError].
func To(ctx context.Context, target string, module *spirv.Module, options *Options) (*Result, error) {
	settings, err := settle(target, options)
	if err != nil {
		return nil, err
	}
	lenient := spirv.ValidateOptions{ScalarBlockLayout: true, AllowLocalSizeID: true, AllowOffsetTextureOperand: true, AllowAnyWidthBitwise: true}
	if err := module.Validate(&lenient); err != nil {
		return nil, err
	}
	result, err := driver.Translate(ctx, (*ir.Handle)(module).Module().Clone(), settings)
	if refusal, ok := errors.AsType[*legalize.Unsupported](err); ok {
		return nil, public(refusal)
	}
	if err != nil {
		return nil, err
	}
	translated := &Result{Text: string(result.Text), Map: result.Map}
	for _, warning := range result.Warnings {
		translated.Warnings = append(translated.Warnings, public(warning))
	}
	return translated, nil
}

func public(e *legalize.Unsupported) *UnsupportedError {
	return &UnsupportedError{e.Location.File, e.Location.Line, e.Message()}
}

func settle(target string, o *Options) (settings translation.Options, err error) {
	if o == nil {
		o = &Options{}
	}
	if o.DepthRange > ZeroToOne {
		return settings, fmt.Errorf("unknown depth range %d", o.DepthRange)
	}
	settings = translation.Options{
		Entry: o.Entry, RenameEntry: o.RenameEntry, Remap: o.Remap, FlipY: o.FlipY, DepthRange: legalize.DepthRange(o.DepthRange),
		DrawBases: o.DrawBases, Lines: o.Lines,
	}
	if o.SDLSlots {
		settings.Slots = translation.SDL
	}
	settings.Target, err = back.FindTarget(target)
	return settings, err
}
